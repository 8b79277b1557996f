/* Random numbers from the runtime's generator, whose whole state is one word that a snapshot carries. */
#ifndef ARENA_CHANCE_H
#define ARENA_CHANCE_H

#include "pawl_rt.h"

static inline int chance_below(uint32_t *state, int count) { return (int)pawl_draw(state, (uint32_t)count - 1); }

static inline float chance_between(uint32_t *state, float low, float high) {
    enum { STEPS = 1 << 24 }; /* as many as a float holds exactly */
    return low + (high - low) * (float)chance_below(state, STEPS) / STEPS;
}

#endif
