/* A hash table from strings to pointers. It has no order, so no output may depend on walking it. */
#ifndef PAWL_BASE_MAP_H
#define PAWL_BASE_MAP_H

#include <stdint.h>

#include "base/arena.h"

/* All zero is an empty map. */
typedef struct Map {
    struct MapEntry *entries;
    uint32_t *hashes; /* of the entries, so that a search seldom has to fetch a key */
    int count, capacity;
} Map;

/* NULL when the key is absent. */
void *map_get(const Map *map, const char *key);
/* Adds or replaces. The key is not copied. */
void map_put(Arena *arena, Map *map, const char *key, const void *value);

#endif
