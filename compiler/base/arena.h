/* Memory that is freed all at once. Every stage allocates from the arena that it is given. */
#ifndef PAWL_BASE_ARENA_H
#define PAWL_BASE_ARENA_H

#include <stddef.h>

/* All zero is an empty arena. */
typedef struct Arena {
    struct ArenaBlock *blocks;
    size_t size; /* bytes handed out */
} Arena;

/* Zeroed, aligned for any type, and never NULL: it aborts when the system has no memory left. */
void *arena_alloc(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
void arena_free(Arena *arena);

#define NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (size_t)(count)))

#endif
