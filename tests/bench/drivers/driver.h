/* What the drivers share. */
#ifndef DRIVER_H
#define DRIVER_H
#include <stdint.h>
#include <stdlib.h>

/* Marsaglia's xorshift, so that every run sees the same inputs. */
static uint64_t random_bits(void) {
    static uint64_t s = 88172645463325252u;
    s ^= s << 13, s ^= s >> 7, s ^= s << 17;
    return s >> 20;
}

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) exit(2);
    return memory;
}
#endif
