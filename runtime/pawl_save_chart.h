/* Saves and loads a machine's states, timers and histories, by the tables that are generated for it.

   A state is known by its position: its place in written order, the root being 1. Each region has a field with the
   position of its deepest active state, or 0. A history has a copy of some of those fields. */
#ifndef PAWL_SAVE_CHART_H
#define PAWL_SAVE_CHART_H

#include "pawl_save.h"

typedef struct pawl_chart_state {
    uint32_t key;
    unsigned parent, last, region; /* `last` is its last descendant, or itself */
    unsigned rest;                 /* what its region's field is after a default entry; 0 for a history */
} pawl_chart_state;

enum pawl_chart_clock_kind {
    PAWL_CHART_ELAPSED,
    PAWL_CHART_NAMED,
    PAWL_CHART_FOR,
    PAWL_CHART_AFTER,  /* that may have fired while its state stays */
    PAWL_CHART_RUNNING /* for as long as its state is active */
};

/* A period above PAWL_MAX_TICKS stands for an expression, which the generated code evaluates. */
#define PAWL_CHART_FORMULA(number) (PAWL_MAX_TICKS + 1U + (number))

/* A timer, or a state's `elapsed`. */
typedef struct pawl_chart_clock {
    uint32_t key;
    unsigned kind, state, slot;
    pawl_ticks period;
} pawl_chart_clock;

enum { PAWL_CHART_DEEP = 1, PAWL_CHART_KEEPS_TIME = 2 };

typedef struct pawl_chart_history {
    uint32_t key;
    unsigned flags, parent;
    unsigned first_field, field_count, first_region; /* all fields but the first are of the regions from that one on */
    int kept_timers, kept_ages;                      /* from a slot to its copy */
} pawl_chart_history;

typedef struct pawl_chart {
    pawl_save_title title;
    const pawl_chart_state *states;
    const pawl_chart_clock *clocks;
    const pawl_chart_history *histories;
    unsigned state_count, clock_count, history_count, region_count;
    size_t field_size;
    size_t fields, records, timers, ages, kept; /* where the instance has them */
} pawl_chart;

static inline pawl_chart pawl_read_chart(const pawl_chart *stored) {
    pawl_chart chart;
    PAWL_READ_ALL(chart, *stored);
    return chart;
}

#define PAWL_STATE_ROW(chart, position, member) PAWL_READ_INT((chart)->states[(position)-1].member)

static inline bool pawl_is_parallel(const pawl_chart *chart, unsigned state) {
    return PAWL_STATE_ROW(chart, state, rest) == state && PAWL_STATE_ROW(chart, state, last) != state;
}

static inline bool pawl_is_within(const pawl_chart *chart, unsigned inner, unsigned outer) {
    return inner >= outer && inner <= PAWL_STATE_ROW(chart, outer, last);
}

/* 0 if there is none, or it has become a history. */
PAWL_SHARED unsigned pawl_state_by_key(const pawl_chart *chart, uint32_t key) {
    for (unsigned i = 0; i < chart->state_count; i++)
        if (PAWL_READ32(chart->states[i].key) == key) return PAWL_READ_INT(chart->states[i].rest) ? i + 1 : 0;
    return 0;
}

/* Some states inside `top`: those that are active, or those that a history has recorded. */
typedef struct pawl_view {
    const pawl_chart *chart;
    const void *fields;
    unsigned top, field_count, first_region;
    bool is_deep;
} pawl_view;

static inline pawl_view pawl_active_view(const pawl_chart *chart, const void *fields) {
    pawl_view view = {chart, fields, 1, chart->region_count, 1, true};
    return view;
}

static inline size_t pawl_record_offset(const pawl_chart *chart, const pawl_chart_history *history) {
    return chart->records + PAWL_READ_INT(history->first_field) * chart->field_size;
}

static inline pawl_view pawl_history_view(const pawl_chart *chart, const pawl_chart_history *history, const void *m) {
    pawl_view view = {chart,
                      (const char *)m + pawl_record_offset(chart, history),
                      PAWL_READ_INT(history->parent),
                      PAWL_READ_INT(history->field_count),
                      PAWL_READ_INT(history->first_region),
                      (PAWL_READ_INT(history->flags) & PAWL_CHART_DEEP) != 0};
    return view;
}

/* Which field is of the state's region. A shallow history lacks all but the first. */
PAWL_SHARED unsigned pawl_field_of(const pawl_view *view, unsigned state) {
    unsigned region = PAWL_STATE_ROW(view->chart, state, region);
    return region < view->first_region ? 0 : 1 + region - view->first_region;
}

PAWL_SHARED unsigned pawl_field(const pawl_view *view, unsigned field) {
    size_t size = view->chart->field_size;
    return field < view->field_count ? (unsigned)pawl_fetch_sized((const char *)view->fields + field * size, size) : 0;
}

/* `fields` are the view's own. */
PAWL_SHARED void pawl_set_field(const pawl_view *view, void *fields, unsigned field, unsigned state) {
    size_t size = view->chart->field_size;
    if (field < view->field_count) pawl_store_sized((char *)fields + field * size, size, state);
}

PAWL_SHARED bool pawl_view_has(const pawl_view *view, unsigned state) {
    const pawl_chart *chart = view->chart;
    if (!pawl_is_within(chart, state, view->top)) return false;
    if (!view->is_deep && PAWL_STATE_ROW(chart, state, parent) != view->top) return false;
    if (!view->is_deep && pawl_is_parallel(chart, view->top)) return true;
    return pawl_is_within(chart, pawl_field(view, pawl_field_of(view, state)), state);
}

static inline size_t pawl_clock_offset(const pawl_chart *chart, const pawl_chart_clock *clock) {
    bool is_age = PAWL_READ_INT(clock->kind) == PAWL_CHART_ELAPSED;
    return (is_age ? chart->ages : chart->timers) + PAWL_READ_INT(clock->slot) * sizeof(pawl_ticks);
}

/* False if the history keeps no copy of the clock. */
static inline bool pawl_kept_offset(const pawl_view *view, const pawl_chart_history *history,
                                    const pawl_chart_clock *clock, size_t *offset) {
    unsigned kind = PAWL_READ_INT(clock->kind), state = PAWL_READ_INT(clock->state);
    if (kind == PAWL_CHART_FOR || state == view->top || !pawl_view_has(view, state)) return false;
    int shift =
        (int)(kind == PAWL_CHART_ELAPSED ? PAWL_READ_INT(history->kept_ages) : PAWL_READ_INT(history->kept_timers));
    *offset = view->chart->kept + (PAWL_READ_INT(clock->slot) + (unsigned)shift) * sizeof(pawl_ticks);
    return true;
}

static inline pawl_ticks pawl_ticks_at(const void *m, size_t offset) {
    return *(const pawl_ticks *)(const void *)((const char *)m + offset);
}

static inline pawl_ticks *pawl_ticks_place(void *m, size_t offset) {
    return (pawl_ticks *)(void *)((char *)m + offset);
}

/* Saving */

/* The state that a field stands for in a save, or 0: a leaf, or for a shallow history the child of its parent. */
static inline unsigned pawl_saved_state(const pawl_view *view, unsigned field) {
    unsigned state = pawl_field(view, field);
    if (view->is_deep) return state && !pawl_is_parallel(view->chart, state) ? state : 0;
    while (state > view->top && PAWL_STATE_ROW(view->chart, state, parent) != view->top)
        state = PAWL_STATE_ROW(view->chart, state, parent);
    return state;
}

static inline void pawl_save_history(pawl_writer *out, const pawl_chart *chart, const pawl_chart_history *history,
                                     const void *m) {
    pawl_view view = pawl_history_view(chart, history, m);
    uint32_t key = PAWL_READ32(history->key);
    if (!pawl_field(&view, 0)) return;
    for (unsigned field = 0; field < view.field_count; field++) {
        unsigned state = pawl_saved_state(&view, field);
        if (state) pawl_save_record(out, PAWL_SAVED_HISTORY, key, PAWL_READ32(chart->states[state - 1].key));
    }
    if (!(PAWL_READ_INT(history->flags) & PAWL_CHART_KEEPS_TIME)) return;
    for (unsigned i = 0; i < chart->clock_count; i++) {
        const pawl_chart_clock *clock = &chart->clocks[i];
        size_t offset;
        if (!pawl_kept_offset(&view, history, clock, &offset) || pawl_ticks_at(m, offset) == PAWL_SPENT) continue;
        pawl_save_record(out, PAWL_READ_INT(clock->kind) == PAWL_CHART_ELAPSED ? PAWL_SAVED_ELAPSED : PAWL_SAVED_TIMER,
                         pawl_key_within(key, PAWL_READ32(clock->key)), pawl_ticks_at(m, offset));
    }
}

/* A timer that has fired, and must remember it, is saved as PAWL_NEVER. One that is off has no record. */
static inline void pawl_save_timer(pawl_writer *out, const pawl_chart_clock *clock, pawl_ticks left, pawl_ticks lag) {
    if (left == PAWL_NEVER && PAWL_READ_INT(clock->kind) < PAWL_CHART_AFTER) return;
    pawl_save_record(out, PAWL_SAVED_TIMER, PAWL_READ32(clock->key), left > PAWL_MAX_TICKS ? PAWL_NEVER : left - lag);
}

/* Of a running machine, whose slots are `lag` ticks behind. */
static inline void pawl_save_chart(pawl_writer *out, const pawl_chart *chart, const void *m, pawl_ticks lag,
                                   bool is_finished) {
    pawl_view view = pawl_active_view(chart, (const char *)m + chart->fields);
    for (unsigned field = 0; field < view.field_count; field++) {
        unsigned state = pawl_saved_state(&view, field);
        if (state) pawl_save_record(out, PAWL_SAVED_STATE, PAWL_READ32(chart->states[state - 1].key), 0);
    }
    for (unsigned i = 0; i < chart->history_count; i++) pawl_save_history(out, chart, &chart->histories[i], m);
    for (unsigned i = 0; i < chart->clock_count; i++) {
        const pawl_chart_clock *clock = &chart->clocks[i];
        if (!pawl_view_has(&view, PAWL_READ_INT(clock->state))) continue;
        pawl_ticks ticks = pawl_ticks_at(m, pawl_clock_offset(chart, clock));
        if (PAWL_READ_INT(clock->kind) == PAWL_CHART_ELAPSED)
            pawl_save_record(out, PAWL_SAVED_ELAPSED, PAWL_READ32(clock->key),
                             is_finished ? ticks : pawl_min_u32(ticks + lag, PAWL_MAX_TICKS));
        else if (!is_finished)
            pawl_save_timer(out, clock, ticks, lag);
    }
}

/* Loading */

/* Adds a state, and those around it. False, with nothing changed, if it cannot be active beside what is there. */
PAWL_SHARED bool pawl_view_add(const pawl_view *view, void *fields, unsigned state) {
    if (!pawl_is_within(view->chart, state, view->top)) return false;
    for (unsigned writes = 0; writes < 2; writes++) {
        for (unsigned at = state; at >= view->top; at = PAWL_STATE_ROW(view->chart, at, parent)) {
            if (at != state && !pawl_is_parallel(view->chart, at)) continue;
            unsigned field = pawl_field_of(view, at), held = pawl_field(view, field);
            if (pawl_is_within(view->chart, held, at)) continue;
            if (held && !pawl_is_within(view->chart, at, held)) return false;
            if (writes) pawl_set_field(view, fields, field, at);
        }
    }
    return true;
}

/* Goes on by default wherever a patch has added children or regions. */
PAWL_SHARED void pawl_view_complete(const pawl_view *view, void *fields) {
    const pawl_chart *chart = view->chart;
    for (unsigned field = 0; field < view->field_count; field++) {
        unsigned state = pawl_field(view, field);
        if (!state) continue;
        state = PAWL_STATE_ROW(chart, state, rest);
        pawl_set_field(view, fields, field, state);
        for (unsigned child = state + 1; pawl_is_within(chart, child, state);
             child = PAWL_STATE_ROW(chart, child, last) + 1)
            if (PAWL_STATE_ROW(chart, child, rest) && !pawl_field(view, pawl_field_of(view, child)))
                pawl_set_field(view, fields, pawl_field_of(view, child), child);
    }
}

/* Checks all that can refuse a save, and fills `fields`, which begin as 0, with its active states. */
static inline bool pawl_load_states(pawl_reader *in, const pawl_chart *chart, const void *buffer, size_t size,
                                    void *fields) {
    if (!pawl_load_begin(in, &chart->title, buffer, size)) return false;
    pawl_view view = pawl_active_view(chart, fields);
    for (size_t at = 0; pawl_find_next(in, PAWL_SAVED_STATE, &at);)
        if (!pawl_view_add(&view, fields, pawl_state_by_key(chart, in->key))) return false;
    pawl_view_complete(&view, fields);
    return true;
}

/* A clock as the instance holds it. PAWL_SPENT says of an `after` or an `every` that it starts afresh. */
PAWL_SHARED pawl_ticks pawl_load_clock(pawl_reader *in, unsigned kind, uint32_t key, pawl_ticks least) {
    if (kind == PAWL_CHART_ELAPSED) return pawl_find(in, PAWL_SAVED_ELAPSED, key) ? pawl_found_ticks(in, 0) : 0;
    if (!pawl_find(in, PAWL_SAVED_TIMER, key)) return kind < PAWL_CHART_AFTER ? PAWL_NEVER : PAWL_SPENT;
    if (in->value != PAWL_NEVER) return pawl_found_ticks(in, least);
    return kind == PAWL_CHART_NAMED || kind == PAWL_CHART_AFTER ? PAWL_NEVER : PAWL_SPENT;
}

static inline void pawl_load_history(pawl_reader *in, const pawl_chart *chart, const pawl_chart_history *history,
                                     void *m) {
    pawl_view view = pawl_history_view(chart, history, m);
    void *fields = (char *)m + pawl_record_offset(chart, history);
    uint32_t key = PAWL_READ32(history->key);
    for (size_t at = 0; pawl_find_next(in, PAWL_SAVED_HISTORY, &at);)
        if (in->key == key) pawl_view_add(&view, fields, pawl_state_by_key(chart, in->value));
    pawl_view_complete(&view, fields);
    if (!pawl_field(&view, 0) || !(PAWL_READ_INT(history->flags) & PAWL_CHART_KEEPS_TIME)) return;
    for (unsigned i = 0; i < chart->clock_count; i++) {
        const pawl_chart_clock *clock = &chart->clocks[i];
        size_t offset;
        if (pawl_kept_offset(&view, history, clock, &offset))
            *pawl_ticks_place(m, offset) =
                pawl_load_clock(in, PAWL_READ_INT(clock->kind), pawl_key_within(key, PAWL_READ32(clock->key)), 0);
    }
}

static inline void pawl_load_histories(pawl_reader *in, const pawl_chart *chart, void *m) {
    for (unsigned i = 0; i < chart->history_count; i++) pawl_load_history(in, chart, &chart->histories[i], m);
}

/* Loads the clocks of the active states from `*next` on. At a timer that starts afresh by an expression it stops,
   leaves the number of that in `in->value`, and returns the timer for the caller to set. At the end it returns NULL. */
static inline pawl_ticks *pawl_load_clocks(pawl_reader *in, const pawl_chart *chart, void *m, bool is_finished,
                                           unsigned *next) {
    pawl_view view = pawl_active_view(chart, (const char *)m + chart->fields);
    while (*next < chart->clock_count) {
        const pawl_chart_clock *clock = &chart->clocks[(*next)++];
        unsigned kind = PAWL_READ_INT(clock->kind);
        if ((is_finished && kind != PAWL_CHART_ELAPSED) || !pawl_view_has(&view, PAWL_READ_INT(clock->state))) continue;
        pawl_ticks *place = pawl_ticks_place(m, pawl_clock_offset(chart, clock));
        *place = pawl_load_clock(in, kind, PAWL_READ32(clock->key), 1);
        if (kind < PAWL_CHART_AFTER || *place != PAWL_SPENT) continue;
        *place = PAWL_READ32(clock->period);
        in->value = *place - PAWL_CHART_FORMULA(0);
        if (*place > PAWL_MAX_TICKS) return place;
    }
    return NULL;
}

#endif
