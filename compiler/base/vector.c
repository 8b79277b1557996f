#include "base/vector.h"

#include <string.h>

void *vector_grow(Arena *arena, void *items, int count, int *capacity, size_t item_size) {
    if (count < *capacity) return items;
    *capacity = count ? count * 2 : 2;
    void *grown = arena_alloc(arena, (size_t)*capacity * item_size);
    return count ? memcpy(grown, items, (size_t)count * item_size) : grown;
}
