/* Growing arrays in an arena. All zero is an empty one. */
#ifndef PAWL_BASE_VECTOR_H
#define PAWL_BASE_VECTOR_H

#include "base/arena.h"

// NOLINTBEGIN(bugprone-macro-parentheses): types and declared names cannot stand in parentheses
#define VECTOR(Type)                                                                                                   \
    struct {                                                                                                           \
        Type *items;                                                                                                   \
        int count, capacity;                                                                                           \
    }

/* Walks a vector of pointers, none of them NULL: `EACH(const State, child, state->children) { ... }`. */
#define EACH(Type, item, vector)                                                                                       \
    for (Type * item, *const *item##_next = (Type *const *)(vector).items;                                             \
         item##_next && item##_next < (Type *const *)(vector).items + (vector).count && (item = *item##_next);         \
         item##_next++)
// NOLINTEND(bugprone-macro-parentheses)

/* `vector` is named several times, and the item must not change or count it. Do not push to a vector in its EACH. */
#define PUSH(arena, vector, ...)                                                                                       \
    ((vector).items = vector_grow(arena, (vector).items, (vector).count, &(vector).capacity, sizeof *(vector).items),  \
     (vector).items[(vector).count] = (__VA_ARGS__), (void)(vector).count++)

#define LAST(vector) ((vector).items[(vector).count - 1])
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

typedef VECTOR(const char *) Strings;
typedef VECTOR(int) Ints;

/* Returns the items, moved if need be so that one more fits. */
void *vector_grow(Arena *arena, void *items, int count, int *capacity, size_t item_size);

#endif
