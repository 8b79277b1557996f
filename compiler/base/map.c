#include "base/map.h"

#include <string.h>

typedef struct MapEntry {
    const char *key;
    const void *value;
} MapEntry;

/* FNV-1a, with the upper half folded in because tables use the low bits. */
uint64_t hash_bytes(const void *bytes, size_t size) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U;
    return hash ^ hash >> 32;
}

static MapEntry *find_entry(const Map *map, const char *key) {
    size_t mask = (size_t)map->capacity - 1;
    size_t at = (size_t)hash_bytes(key, strlen(key)) & mask;
    while (map->entries[at].key && strcmp(map->entries[at].key, key) != 0) at = (at + 1) & mask;
    return &map->entries[at];
}

static void grow(Arena *arena, Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 8;
    map->entries = NEW_ARRAY(arena, MapEntry, map->capacity);
    for (int i = 0; i < old.capacity; i++)
        if (old.entries[i].key) *find_entry(map, old.entries[i].key) = old.entries[i];
}

void *map_get(const Map *map, const char *key) { return map->count ? (void *)find_entry(map, key)->value : NULL; }

void map_put(Arena *arena, Map *map, const char *key, const void *value) {
    if (map->count * 2 >= map->capacity) grow(arena, map);
    MapEntry *entry = find_entry(map, key);
    if (!entry->key) map->count++;
    *entry = (MapEntry){key, value};
}
