#include "effects.h"

#include "chance.h"

#include <string.h>

void effects_add(Effects *effects, Particle particle) {
    effects->particles[effects->oldest] = particle;
    effects->oldest = (effects->oldest + 1) % MAX_PARTICLES;
}

void effects_burst(Effects *effects, Vec at, Colour colour, int sparks) {
    for (int i = 0; i < sparks; i++) {
        Particle spark = {FIGURE_SPARK, colour, at, .size = 0.09f, .frames = 14 + chance_below(&effects->random, 20)};
        Vec direction = heading(chance_between(&effects->random, 0, TURN));
        spark.velocity = scale(direction, chance_between(&effects->random, 2, 8 + (float)sparks / 5));
        effects_add(effects, spark);
    }
}

void effects_ring(Effects *effects, Vec at, Colour colour, float radius) {
    effects_add(effects, (Particle){FIGURE_RING, colour, at, .size = radius, .frames = 20});
}

void effects_play(Effects *effects, const char *name, Vec at) {
    static const struct {
        const char *name;
        Particle particle;
    } named[] = {
        {"glow", {FIGURE_RING, GOLD, .size = 0.5f, .frames = 12}},
        {"flash", {FIGURE_GLOW, GOLD, .size = 1.3f, .frames = 5}},
        {"smoke", {FIGURE_GLOW, GREY, .velocity = {0, -2}, .size = 0.45f, .frames = 25}},
    };
    for (size_t i = 0; i < sizeof named / sizeof *named; i++) {
        if (strcmp(name, named[i].name) != 0) continue;
        Particle particle = named[i].particle;
        particle.at = at;
        effects_add(effects, particle);
    }
}

void effects_step(Effects *effects, float seconds) {
    effects->shake = fmaxf(effects->shake * 0.9f - 0.002f, 0);
    for (Particle *particle = effects->particles; particle < effects->particles + MAX_PARTICLES; particle++) {
        if (particle->age == particle->frames) continue;
        particle->age++;
        particle->at = along(particle->at, particle->velocity, seconds);
        particle->velocity = scale(particle->velocity, 0.92f);
    }
}
