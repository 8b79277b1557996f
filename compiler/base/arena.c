#include "base/arena.h"

#include <setjmp.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __has_feature
#define HAS_FEATURE(name) __has_feature(name)
#else
#define HAS_FEATURE(name) 0
#endif

/* AddressSanitizer sees an overrun only where each allocation is a block of its own, with no padding. */
#if defined(__SANITIZE_ADDRESS__) || HAS_FEATURE(address_sanitizer)
enum { BLOCK_SIZE = 0, GRAIN = 1 };
#else
enum { BLOCK_SIZE = 64 * 1024, GRAIN = alignof(max_align_t) };
#endif

typedef struct ArenaBlock {
    struct ArenaBlock *next;
    size_t used, capacity;
    alignas(max_align_t) unsigned char bytes[];
} ArenaBlock;

typedef struct ArenaBudget {
    size_t most;
    jmp_buf spent;
} ArenaBudget;

static ArenaBlock *add_block(ArenaBlock **place, size_t capacity) {
    ArenaBlock *block = calloc(1, sizeof *block + capacity);
    if (!block) {
        fputs("pawl: out of memory\n", stderr);
        abort();
    }
    block->capacity = capacity;
    block->next = *place;
    *place = block;
    return block;
}

void *arena_alloc(Arena *arena, size_t size) {
    size = (size + GRAIN - 1) / GRAIN * GRAIN;
    if (arena->budget && arena->size + size > arena->budget->most) longjmp(arena->budget->spent, 1);
    ArenaBlock *block = arena->blocks;
    if (size > BLOCK_SIZE / 4) {
        /* It goes behind the open block, whose free room would be lost otherwise. */
        block = add_block(block ? &block->next : &arena->blocks, size);
    } else if (!block || block->capacity - block->used < size) {
        block = add_block(&arena->blocks, BLOCK_SIZE);
    }
    void *bytes = block->bytes + block->used;
    block->used += size;
    arena->size += size;
    return bytes;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

bool arena_work_within(Arena *arena, size_t most, void (*work)(void *context), void *context) {
    ArenaBudget budget = {.most = most};
    if (setjmp(budget.spent)) {
        arena->budget = NULL;
        return false;
    }
    arena->budget = &budget;
    work(context);
    arena->budget = NULL;
    return true;
}

void arena_free(Arena *arena) {
    while (arena->blocks) {
        ArenaBlock *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    arena->size = 0;
}
