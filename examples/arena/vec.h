/* Points and directions, measured in tiles. y points down. */
#ifndef ARENA_VEC_H
#define ARENA_VEC_H

#include <math.h>

#define TURN 6.2831853f

typedef struct Vec {
    float x, y;
} Vec;

static inline Vec add(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y}; }
static inline Vec subtract(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y}; }
static inline Vec scale(Vec v, float factor) { return (Vec){v.x * factor, v.y * factor}; }
static inline Vec along(Vec from, Vec direction, float amount) { return add(from, scale(direction, amount)); }
static inline float length(Vec v) { return sqrtf(v.x * v.x + v.y * v.y); }
static inline float distance(Vec a, Vec b) { return length(subtract(a, b)); }
static inline Vec unit(Vec v) { return length(v) > 0 ? scale(v, 1 / length(v)) : v; }
static inline Vec toward(Vec from, Vec to) { return unit(subtract(to, from)); }
static inline Vec heading(float angle) { return (Vec){cosf(angle), sinf(angle)}; }

static inline Vec rotate(Vec v, float angle) {
    Vec by = heading(angle);
    return (Vec){v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x};
}

#endif
