/* Finds the members of a crowd that are due. For generated code. */
#ifndef PAWL_CROWD_SCAN_H
#define PAWL_CROWD_SCAN_H

#include "pawl_crowd.h"

#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#define PAWL_ALWAYS_INLINE static inline __attribute__((always_inline))
#else
#define PAWL_ALWAYS_INLINE static inline
#endif

/* A member waits 2^31 ticks at most, so the sign of the difference holds across a wrap of the clock. */
static inline uint32_t pawl_crowd_is_due(pawl_ticks quiet, pawl_ticks now) { return (quiet - now) >> 31; }

/* pawl_crowd_scan gives pawl_crowd_is_due of 16 members, a bit each. The vector forms are written with the compiler's
   own types, since the intrinsics' headers are slow to read and bring in the C library. */
#if defined(__GNUC__) && (defined(__SSE2__) || defined(__ARM_NEON)) && !defined(PAWL_NO_SIMD)
typedef uint32_t pawl_u32x4 __attribute__((vector_size(16), aligned(4), may_alias));
typedef int pawl_i32x4 __attribute__((vector_size(16)));

static inline pawl_i32x4 pawl_crowd_left(const pawl_ticks *quiet, pawl_ticks now) {
    return (pawl_i32x4)(*(const pawl_u32x4 *)(const void *)quiet - now);
}

#ifdef __SSE2__
/* Packing saturates, and so keeps the signs. */
static inline uint32_t pawl_crowd_scan(const pawl_ticks *quiet, pawl_ticks now) {
    return (uint32_t)__builtin_ia32_pmovmskb128(__builtin_ia32_packsswb128(
        __builtin_ia32_packssdw128(pawl_crowd_left(quiet, now), pawl_crowd_left(quiet + 4, now)),
        __builtin_ia32_packssdw128(pawl_crowd_left(quiet + 8, now), pawl_crowd_left(quiet + 12, now))));
}
#else
/* NEON cannot gather signs, so each lane keeps a bit of its own. */
static inline uint32_t pawl_crowd_scan(const pawl_ticks *quiet, pawl_ticks now) {
    const pawl_i32x4 lanes = {1, 2, 4, 8};
    pawl_i32x4 bits =
        (pawl_crowd_left(quiet, now) >> 31 & lanes) | (pawl_crowd_left(quiet + 4, now) >> 31 & lanes << 4) |
        (pawl_crowd_left(quiet + 8, now) >> 31 & lanes << 8) | (pawl_crowd_left(quiet + 12, now) >> 31 & lanes << 12);
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]);
}
#endif

#else
static inline uint32_t pawl_crowd_scan4(const pawl_ticks *quiet, pawl_ticks now) {
    return pawl_crowd_is_due(quiet[0], now) + 2 * pawl_crowd_is_due(quiet[1], now) +
           4 * (pawl_crowd_is_due(quiet[2], now) + 2 * pawl_crowd_is_due(quiet[3], now));
}

static inline uint32_t pawl_crowd_scan(const pawl_ticks *quiet, pawl_ticks now) {
    return pawl_crowd_scan4(quiet, now) | pawl_crowd_scan4(quiet + 4, now) << 4 |
           pawl_crowd_scan4(quiet + 8, now) << 8 | pawl_crowd_scan4(quiet + 12, now) << 12;
}
#endif

/* `bits` is not 0. */
static inline uint32_t pawl_crowd_lowest(uint64_t bits) {
#if defined(__GNUC__) && !defined(PAWL_NO_SIMD)
    return (uint32_t)__builtin_ctzll(bits);
#else
    /* A de Bruijn sequence: each shift of it has other top bits. */
    static const uint8_t places[64] PAWL_ROM = {0,  1,  48, 2,  57, 49, 28, 3,  61, 58, 50, 42, 38, 29, 17, 4,
                                                62, 55, 59, 36, 53, 51, 43, 22, 45, 39, 33, 30, 24, 18, 12, 5,
                                                63, 47, 56, 27, 60, 41, 37, 16, 54, 35, 52, 21, 44, 32, 23, 11,
                                                46, 26, 40, 15, 34, 20, 31, 10, 25, 14, 19, 9,  13, 8,  7,  6};
    return PAWL_READ8(places[(bits & (0 - bits)) * 0x03f79d71b4cb0a89ULL >> 58]);
#endif
}

PAWL_ALWAYS_INLINE void pawl_crowd_prefetch(const void *address) {
#ifdef __GNUC__
    __builtin_prefetch(address, 1);
#else
    (void)address;
#endif
}

static inline void *pawl_crowd_machine(const pawl_crowd *crowd, pawl_crowd_id id) {
    return crowd->machines + (size_t)id * crowd->stride;
}

static inline uint64_t pawl_crowd_row_present(const pawl_crowd *crowd, uint32_t row) {
    const uint32_t *halves = crowd->present + (size_t)row * 2;
    return halves[0] | (uint64_t)halves[1] << 32;
}

/* Rows that have due members, with room for the reads and writes past the end that spare branches. */
typedef struct pawl_crowd_rows {
    uint64_t bits[PAWL_CROWD_STRETCH / PAWL_CROWD_ROW + 1];
    pawl_crowd_id first[PAWL_CROWD_STRETCH / PAWL_CROWD_ROW];
} pawl_crowd_rows;

static inline uint64_t pawl_crowd_scan_row(const pawl_crowd *crowd, uint32_t row, pawl_ticks now) {
    const pawl_ticks *quiet = crowd->quiet + (size_t)row * PAWL_CROWD_ROW;
    uint32_t low = pawl_crowd_scan(quiet, now) | pawl_crowd_scan(quiet + 16, now) << 16;
    uint32_t high = pawl_crowd_scan(quiet + 32, now) | pawl_crowd_scan(quiet + 48, now) << 16;
    return (low | (uint64_t)high << 32) & pawl_crowd_row_present(crowd, row);
}

/* The least `quiet` of rows in which nothing is due. That of a vacant id can only make it too early. */
static inline pawl_ticks pawl_crowd_least(const pawl_crowd *crowd, uint32_t row, uint32_t end_row, pawl_ticks now) {
    int32_t least = 0x7fffffff;
    for (; row < end_row; row++) {
        const pawl_ticks *quiet = crowd->quiet + (size_t)row * PAWL_CROWD_ROW;
        for (unsigned i = 0; i < PAWL_CROWD_ROW; i++) {
            int32_t left = (int32_t)((quiet[i] - now) & PAWL_MAX_TICKS);
            least = left < least ? left : least;
        }
    }
    return now + (pawl_ticks)least;
}

static inline uint32_t *pawl_crowd_group(const pawl_crowd *crowd, uint32_t group) {
    return crowd->groups + (size_t)group * 2;
}

/* Adds a group's rows to the `count` that were found. If none is due, the group rests until one will be. */
static inline size_t pawl_crowd_scan_group(const pawl_crowd *crowd, uint32_t group, pawl_ticks now,
                                           pawl_crowd_rows *found, size_t count) {
    uint32_t *words = pawl_crowd_group(crowd, group);
    uint32_t first_row = group * (PAWL_CROWD_GROUP / PAWL_CROWD_ROW);
    uint32_t end_row = first_row + PAWL_CROWD_GROUP / PAWL_CROWD_ROW;
    size_t earlier = count;
    if (end_row > PAWL_CROWD_ROWS(crowd->capacity)) end_row = PAWL_CROWD_ROWS(crowd->capacity);
    for (uint32_t row = first_row; row < end_row; row++) {
        uint64_t bits = found->bits[count] = pawl_crowd_scan_row(crowd, row, now);
        found->first[count] = row * PAWL_CROWD_ROW;
        count += bits != 0;
    }
    words[0] = count != earlier;
    if (count == earlier) words[1] = pawl_crowd_least(crowd, first_row, end_row, now);
    return count;
}

/* How many of a row are due cannot be predicted, so one loop without a branch inside goes through all the rows. */
static inline pawl_crowd_id *pawl_crowd_list(pawl_crowd_rows *found, size_t count, pawl_crowd_id *end) {
    found->bits[count] = 0;
    uint64_t bits = found->bits[0];
    for (size_t i = 0; i < count;) {
        *end++ = found->first[i] + pawl_crowd_lowest(bits);
        bits &= bits - 1;
        uint64_t is_done = bits == 0;
        bits |= found->bits[i + 1] & (0 - is_done);
        i += (size_t)is_done;
    }
    return end;
}

/* Makes the next batch of a frame, in the order of ids, and tells whether there is one. */
static inline bool pawl_crowd_gather(pawl_crowd *crowd, pawl_ticks now) {
    const pawl_crowd fixed = *crowd; /* which no store to the list can change */
    const uint32_t groups = PAWL_CROWD_GROUPS(fixed.capacity);
    pawl_crowd_id *end = fixed.due;
    uint32_t group = fixed.next_group;
    while (group < groups && (size_t)(end - fixed.due) < PAWL_CROWD_BATCH) {
        pawl_crowd_rows found;
        size_t count = 0;
        for (unsigned room = PAWL_CROWD_STRETCH / PAWL_CROWD_GROUP; room && group < groups; group++) {
            const uint32_t *words = pawl_crowd_group(&fixed, group);
            if (!(words[0] | pawl_crowd_is_due(words[1], now))) continue;
            count = pawl_crowd_scan_group(&fixed, group, now, &found, count);
            room--;
        }
        end = pawl_crowd_list(&found, count, end);
    }
    /* The frame looks ahead without minding the end. */
    for (unsigned i = 0; i < PAWL_CROWD_AHEAD; i++) end[i] = 0;
    for (unsigned i = 0; i < PAWL_CROWD_AHEAD; i++) pawl_crowd_prefetch(pawl_crowd_machine(&fixed, fixed.due[i]));
    crowd->next_group = group;
    crowd->due_end = end;
    return end != fixed.due;
}

#endif
