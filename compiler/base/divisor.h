#ifndef PAWL_BASE_DIVISOR_H
#define PAWL_BASE_DIVISOR_H

#include <stdint.h>

/* The greatest, of two numbers that are not negative. */
static inline int64_t common_divisor(int64_t a, int64_t b) { return b ? common_divisor(b, a % b) : a; }

#endif
