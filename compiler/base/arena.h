/* Memory that is freed all at once. Every stage allocates from the arena that it is given. */
#ifndef PAWL_BASE_ARENA_H
#define PAWL_BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

/* All zero is an empty arena. */
typedef struct Arena {
    struct ArenaBlock *blocks;
    size_t size; /* bytes handed out */
    struct ArenaBudget *budget;
} Arena;

/* Zeroed, aligned for any type, and never NULL: it aborts when the system has no memory left. */
void *arena_alloc(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
void arena_free(Arena *arena);
/* Does the work, but abandons it and gives false once the arena's size would pass `most`. Whatever the work was
   changing must then be thrown away. */
bool arena_work_within(Arena *arena, size_t most, void (*work)(void *context), void *context);

#define NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (size_t)(count)))

#endif
