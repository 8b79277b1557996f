/* Seeded numbers for the tests. */
#ifndef PAWL_TESTS_VERIFY_RANDOM_H
#define PAWL_TESTS_VERIFY_RANDOM_H

#include <stdint.h>

static inline int random_below(uint64_t *state, int limit) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (int)((*state >> 33) % (uint64_t)limit);
}

#endif
