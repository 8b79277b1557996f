/* Sparks, rings and beams. They are only for the eye, and draw on random numbers of their own. */
#ifndef ARENA_EFFECTS_H
#define ARENA_EFFECTS_H

#include "vec.h"

#include <stdint.h>

typedef uint32_t Colour; /* 0xRRGGBB */
enum { WHITE = 0xffffff, GOLD = 0xffd166, FIRE = 0xff7b2e, RED = 0xff4d6d, GREEN = 0x6ee7a0, CYAN = 0x5ce1ff };
enum { VIOLET = 0xc084fc, GREY = 0x8b93ad, NIGHT = 0x0b0d17, MAX_PARTICLES = 600 };

typedef enum Figure { FIGURE_SPARK, FIGURE_GLOW, FIGURE_RING, FIGURE_BEAM } Figure;

typedef struct Particle {
    Figure figure;
    Colour colour;
    Vec at, velocity, beam_end;
    float size;
    int frames, age;
} Particle;

typedef struct Effects {
    Particle particles[MAX_PARTICLES];
    int oldest;
    uint32_t random;
    float shake;
} Effects;

void effects_add(Effects *effects, Particle particle);
void effects_burst(Effects *effects, Vec at, Colour colour, int sparks);
void effects_ring(Effects *effects, Vec at, Colour colour, float radius);
/* Plays what a weapon state's `effect` attribute names. */
void effects_play(Effects *effects, const char *name, Vec at);
void effects_step(Effects *effects, float seconds);

#endif
