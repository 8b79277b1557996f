/* The bytes of a save: a head, records that are found by their key, and a checksum. For generated code; a host calls
   NAME_save and NAME_load. The manual's page on saves describes the format. */
#ifndef PAWL_SAVE_H
#define PAWL_SAVE_H

#include "pawl_math.h"

enum { PAWL_SAVE_VERSION = 1, PAWL_SAVE_HEAD = 19, PAWL_SAVE_RECORD = 9, PAWL_SAVE_TAIL = 4 };

/* What a record's value is. */
enum pawl_saved {
    PAWL_SAVED_BOOL = 1,
    PAWL_SAVED_INTEGER,
    PAWL_SAVED_F32,
    PAWL_SAVED_DURATION,
    PAWL_SAVED_ENUM,
    PAWL_SAVED_TEXT,
    PAWL_SAVED_STATE,
    PAWL_SAVED_HISTORY,
    PAWL_SAVED_TIMER,
    PAWL_SAVED_ELAPSED,
    PAWL_SAVED_RANDOM,
    PAWL_SAVED_HELD,
    PAWL_SAVED_MISSES,
    PAWL_SAVED_STREAK,
    PAWL_SAVED_TAKEN,
    PAWL_SAVED_NEXT,
    PAWL_SAVED_NEGATIVE = 0x80 /* added to PAWL_SAVED_INTEGER */
};

/* Whose save it is, and how many seconds its tick lasts. */
typedef struct pawl_save_title {
    uint32_t machine, numerator, denominator;
} pawl_save_title;

/* Keys and checksums are FNV-1a hashes. */
#define PAWL_HASH_START 0x811c9dc5U
#define PAWL_HASH_PRIME 0x01000193U
static inline uint32_t pawl_hash(uint32_t hash, uint8_t byte) { return (hash ^ byte) * PAWL_HASH_PRIME; }

static inline void pawl_store_word(uint8_t *at, uint32_t word) {
    at[0] = (uint8_t)word;
    at[1] = (uint8_t)(word >> 8);
    at[2] = (uint8_t)(word >> 16);
    at[3] = (uint8_t)(word >> 24);
}

static inline uint32_t pawl_fetch_word(const uint8_t *at) {
    return (uint32_t)at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

PAWL_SHARED uint32_t pawl_hash_bytes(const uint8_t *bytes, size_t size) {
    uint32_t hash = PAWL_HASH_START;
    for (size_t i = 0; i < size; i++) hash = pawl_hash(hash, bytes[i]);
    return hash;
}

static inline uint32_t pawl_hash_text(const char *text) {
    uint32_t hash = PAWL_HASH_START;
    while (*text) hash = pawl_hash(hash, (uint8_t)*text++);
    return hash;
}

/* The key of a part: a table's entry, or a timer that a history keeps. */
static inline uint32_t pawl_key_within(uint32_t whole, uint32_t part) { return whole * PAWL_HASH_PRIME ^ part; }

/* Writing */

typedef struct pawl_writer {
    uint8_t *bytes;
    size_t size, length; /* no size once something has not fitted */
    uint32_t count;
} pawl_writer;

static inline void pawl_save_begin(pawl_writer *out, void *buffer, size_t size) {
    out->bytes = (uint8_t *)buffer;
    out->size = buffer ? size : 0;
    out->length = PAWL_SAVE_HEAD;
    out->count = 0;
}

PAWL_SHARED void pawl_save_record(pawl_writer *out, unsigned kind, uint32_t key, uint32_t value) {
    if (out->size < out->length || out->size - out->length < PAWL_SAVE_RECORD) {
        out->size = 0;
        return;
    }
    uint8_t *record = out->bytes + out->length;
    record[0] = (uint8_t)kind;
    pawl_store_word(record + 1, key);
    pawl_store_word(record + 5, value);
    out->length += PAWL_SAVE_RECORD;
    out->count++;
}

static inline size_t pawl_save_end(pawl_writer *out, const pawl_save_title *title) {
    if (out->size < out->length || out->size - out->length < PAWL_SAVE_TAIL) return 0;
    out->bytes[0] = 'P';
    out->bytes[1] = 'S';
    out->bytes[2] = PAWL_SAVE_VERSION;
    pawl_store_word(out->bytes + 3, title->machine);
    pawl_store_word(out->bytes + 7, title->numerator);
    pawl_store_word(out->bytes + 11, title->denominator);
    pawl_store_word(out->bytes + 15, out->count);
    pawl_store_word(out->bytes + out->length, pawl_hash_bytes(out->bytes, out->length));
    return out->length + PAWL_SAVE_TAIL;
}

static inline void pawl_save_signed(pawl_writer *out, uint32_t key, int32_t value) {
    pawl_save_record(out, value < 0 ? PAWL_SAVED_INTEGER | PAWL_SAVED_NEGATIVE : PAWL_SAVED_INTEGER, key,
                     (uint32_t)value);
}

/* Targets differ in the NaN that an operation gives, so all are saved as one. */
static inline void pawl_save_f32(pawl_writer *out, uint32_t key, float value) {
    uint32_t bits = pawl_float_bits(value);
    pawl_save_record(out, PAWL_SAVED_F32, key, (bits & 0x7fffffffU) > 0x7f800000U ? 0x7fc00000U : bits);
}

static inline void pawl_save_text(pawl_writer *out, uint32_t key, const char *text) {
    pawl_save_record(out, PAWL_SAVED_TEXT, key, pawl_hash_text(text ? text : ""));
}

/* What a chooser remembers of an option. A count of 0 has no record. */
static inline void pawl_save_count(pawl_writer *out, unsigned kind, uint32_t key, uint32_t count) {
    if (count) pawl_save_record(out, kind, key, count);
}

/* `lag` ticks have passed since the event had this life. */
static inline bool pawl_save_held(pawl_writer *out, uint32_t key, pawl_ticks life, pawl_ticks lag) {
    if (life <= lag) return false;
    pawl_save_record(out, PAWL_SAVED_HELD, key, life == PAWL_NEVER ? life : life - lag);
    return true;
}

/* Reading */

typedef struct pawl_reader {
    const uint8_t *records;
    size_t count, next;           /* a search begins at `next`, which is right at once while the spec is the same */
    uint32_t multiplier, divisor; /* from the save's ticks to the machine's */
    uint32_t key, value;          /* of the record that was found last */
    bool is_negative;
} pawl_reader;

static inline void pawl_load_tick(pawl_reader *in, const pawl_save_title *title, const uint8_t *bytes) {
    uint64_t multiplier = (uint64_t)pawl_fetch_word(bytes + 7) * title->denominator;
    uint64_t divisor = (uint64_t)pawl_fetch_word(bytes + 11) * title->numerator;
    while ((multiplier | divisor) >> 32) {
        multiplier >>= 1;
        divisor >>= 1;
    }
    in->multiplier = (uint32_t)multiplier;
    in->divisor = pawl_max_u32((uint32_t)divisor, 1);
}

/* False unless the buffer begins with a whole save of this machine. */
static inline bool pawl_load_begin(pawl_reader *in, const pawl_save_title *title, const void *buffer, size_t size) {
    const uint8_t *bytes = (const uint8_t *)buffer;
    if (!bytes || size < PAWL_SAVE_HEAD + PAWL_SAVE_TAIL) return false;
    if (bytes[0] != 'P' || bytes[1] != 'S' || bytes[2] != PAWL_SAVE_VERSION) return false;
    if (pawl_fetch_word(bytes + 3) != title->machine) return false;
    if (pawl_fetch_word(bytes + 15) > (size - PAWL_SAVE_HEAD - PAWL_SAVE_TAIL) / PAWL_SAVE_RECORD) return false;
    in->records = bytes + PAWL_SAVE_HEAD;
    in->count = (size_t)pawl_fetch_word(bytes + 15);
    in->next = 0;
    in->key = in->value = 0;
    in->is_negative = false;
    pawl_load_tick(in, title, bytes);
    size_t length = PAWL_SAVE_HEAD + in->count * PAWL_SAVE_RECORD;
    return pawl_fetch_word(bytes + length) == pawl_hash_bytes(bytes, length);
}

static inline bool pawl_load_at(pawl_reader *in, size_t at, unsigned kind) {
    const uint8_t *record = in->records + at * PAWL_SAVE_RECORD;
    if ((record[0] & (PAWL_SAVED_NEGATIVE - 1U)) != kind) return false;
    in->is_negative = record[0] >= PAWL_SAVED_NEGATIVE;
    in->key = pawl_fetch_word(record + 1);
    in->value = pawl_fetch_word(record + 5);
    return true;
}

PAWL_SHARED bool pawl_find(pawl_reader *in, unsigned kind, uint32_t key) {
    for (size_t left = in->count; left > 0; left--) {
        size_t at = in->next < in->count ? in->next : 0;
        in->next = at + 1;
        if (pawl_load_at(in, at, kind) && in->key == key) return true;
    }
    return false;
}

/* Walks the records of one kind in order. `at` begins as 0. */
PAWL_SHARED bool pawl_find_next(pawl_reader *in, unsigned kind, size_t *at) {
    while (*at < in->count)
        if (pawl_load_at(in, (*at)++, kind)) return true;
    return false;
}

/* As pawl_find_next, but an event counts only once, so that no save can overfill the queue. */
static inline bool pawl_find_held(pawl_reader *in, size_t *at) {
    while (pawl_find_next(in, PAWL_SAVED_HELD, at)) {
        uint32_t key = in->key;
        size_t first = 0;
        while (pawl_find_next(in, PAWL_SAVED_HELD, &first) && in->key != key) {
        }
        if (first == *at) return true;
    }
    return false;
}

/* Leaves the index of the enum's value in `value`. False too if the enum has lost that value. */
PAWL_SHARED bool pawl_find_enum(pawl_reader *in, uint32_t key, const uint32_t *values, unsigned count) {
    if (!pawl_find(in, PAWL_SAVED_ENUM, key)) return false;
    for (unsigned i = 0; i < count; i++) {
        if (PAWL_READ32(values[i]) != in->value) continue;
        in->value = i;
        return true;
    }
    return false;
}

/* Leaves the count in `value` too. */
static inline uint32_t pawl_find_count(pawl_reader *in, unsigned kind, uint32_t key, uint32_t most) {
    return in->value = pawl_find(in, kind, key) ? pawl_min_u32(in->value, most) : 0;
}

/* These give what was found last, clamped. */

static inline uint32_t pawl_found_unsigned(const pawl_reader *in, uint32_t least, uint32_t most) {
    return in->is_negative ? least : pawl_min_u32(pawl_max_u32(in->value, least), most);
}

static inline int32_t pawl_found_signed(const pawl_reader *in, int32_t least, int32_t most) {
    int32_t size = (int32_t)pawl_min_u32(in->is_negative ? ~in->value : in->value, 0x7fffffffU);
    return pawl_min_i32(pawl_max_i32(in->is_negative ? -size - 1 : size, least), most);
}

static inline float pawl_found_f32(const pawl_reader *in) {
    pawl_float_parts parts;
    parts.bits = in->value;
    return parts.value;
}

/* In the machine's ticks, to the nearest. */
PAWL_SHARED pawl_ticks pawl_found_ticks(const pawl_reader *in, pawl_ticks least) {
    uint64_t ticks = in->value;
    if (in->multiplier != in->divisor) ticks = (ticks * in->multiplier + in->divisor / 2) / in->divisor;
    return ticks > PAWL_MAX_TICKS ? PAWL_MAX_TICKS : pawl_max_u32((pawl_ticks)ticks, least);
}

static inline pawl_ticks pawl_found_life(const pawl_reader *in) {
    return in->value == PAWL_NEVER ? PAWL_NEVER : pawl_found_ticks(in, 1);
}

#endif
