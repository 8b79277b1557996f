#include "interp/save.h"

#include "interp/instance.h"

typedef struct Saving {
    const Instance *instance;
    const SaveSchema *schema;
    pawl_writer out;
} Saving;

Archive *archive_new(Instance *instance) {
    Arena *arena = instance->arena;
    Archive archive = {instance, save_schema(arena, instance->model),
                       .chosen = NEW_ARRAY(arena, const State *, instance->model->states.count)};
    return arena_copy(arena, &archive, sizeof archive);
}

static void save_value(Saving *saving, uint32_t key, Type type, Value value) {
    pawl_writer *out = &saving->out;
    if (type.kind == TYPE_F32)
        pawl_save_f32(out, key, value.real);
    else if (type.kind == TYPE_TEXT)
        pawl_save_text(out, key, value.text);
    else if (type.kind == TYPE_ENUM)
        pawl_save_record(out, PAWL_SAVED_ENUM, key, saved_enum_keys(saving->schema, type.enumeration)[value.integer]);
    else if (value.integer < 0)
        pawl_save_signed(out, key, (int32_t)value.integer);
    else if (type.kind != TYPE_PTR)
        pawl_save_record(out, saved_kind(type), key, (uint32_t)value.integer);
}

static void save_variables(Saving *saving, Variables variables) {
    EACH (const Variable, variable, variables)
        for (int i = 0; i < variable->length; i++)
            save_value(saving, entry_key(saving->schema, variable, i), variable->type,
                       instance_variable(saving->instance, variable)[i]);
}

static void save_timer(Saving *saving, uint32_t key, const Timer *timer, int64_t now) {
    if (timer->phase == TIMER_IDLE) return;
    pawl_ticks left = timer->phase == TIMER_RUNNING ? (pawl_ticks)(timer->deadline.integer - now) : PAWL_NEVER;
    pawl_save_record(&saving->out, PAWL_SAVED_TIMER, key, left);
}

static void save_kept_time(Saving *saving, uint32_t key, const Record *record) {
    for (int i = 0; i < record->states.count; i++) {
        const SavedState *saved = &saving->schema->states[record->states.items[i].state->index];
        int64_t elapsed = -record->states.items[i].entered_at.integer;
        if (saved->is_measured)
            pawl_save_record(&saving->out, PAWL_SAVED_ELAPSED, pawl_key_within(key, saved->key),
                             (uint32_t)(elapsed < MAX_TICKS ? elapsed : MAX_TICKS));
    }
    const Timer *kept = record->timers.items;
    for (int i = 0; i < record->states.count; i++)
        EACH (const StateTimer, timer, record->states.items[i].state->timers)
            save_timer(saving, pawl_key_within(key, saving->schema->timers[timer->index]), kept++, 0);
}

static void save_history(Saving *saving, const State *history) {
    const SavedState *saved = saving->schema->states;
    const Record *record = &data_of(saving->instance, history)->record;
    uint32_t key = saved[history->index].key;
    if (!record->states.count) return;
    bool has_no_choice = !history->deep && history->parent->kind == STATE_PARALLEL;
    if (has_no_choice) pawl_save_record(&saving->out, PAWL_SAVED_HISTORY, key, saved[history->parent->index].key);
    for (int i = 0; i < record->states.count && !has_no_choice; i++) {
        const State *state = record->states.items[i].state;
        if (!history->deep || state->kind == STATE_LEAF)
            pawl_save_record(&saving->out, PAWL_SAVED_HISTORY, key, saved[state->index].key);
    }
    if (history->keep_time) save_kept_time(saving, key, record);
}

static void save_chart(Saving *saving) {
    const Instance *instance = saving->instance;
    const SaveSchema *schema = saving->schema;
    EACH (const State, state, instance->active)
        if (state->kind == STATE_LEAF)
            pawl_save_record(&saving->out, PAWL_SAVED_STATE, schema->states[state->index].key, 0);
    EACH (const State, state, instance->model->states)
        if (is_saved_history(state)) save_history(saving, state);
    EACH (const State, state, instance->active)
        if (schema->states[state->index].is_measured)
            pawl_save_record(&saving->out, PAWL_SAVED_ELAPSED, schema->states[state->index].key,
                             (uint32_t)instance_elapsed(instance, state));
    for (int i = 0; i < instance->model->named_timers.count; i++)
        if (instance->named_timers[i].phase == TIMER_RUNNING)
            save_timer(saving, schema->named_timers[i], &instance->named_timers[i], instance->now);
    EACH (const State, state, instance->active)
        EACH (const StateTimer, timer, state->timers)
            save_timer(saving, schema->timers[timer->index], &instance->timers[timer->index], instance->now);
}

static void save_held(Saving *saving, HeldEvent held) {
    const SavedEvent *saved = &saving->schema->events[held.event->index];
    pawl_save_held(&saving->out, saved->key, held.left == NEVER ? PAWL_NEVER : (pawl_ticks)held.left, 0);
    for (int i = 0; i < held.event->fields.count; i++)
        save_value(saving, saved->fields[i], held.event->fields.items[i]->type, held.fields[i]);
}

static void save_chooser(Saving *saving, const Chooser *chooser) {
    const ChooserMemory *memory = &saving->instance->choosers[chooser->index];
    pawl_writer *out = &saving->out;
    for (int i = 0; i < chooser->options.count; i++) {
        uint32_t key = saving->schema->options[chooser->index][i];
        if (chooser->kind == CHOOSE_SHUFFLE) pawl_save_count(out, PAWL_SAVED_TAKEN, key, memory->used[i]);
        if (chooser->kind == CHOOSE_CYCLE) pawl_save_count(out, PAWL_SAVED_NEXT, key, i > 0 && memory->last == i);
        if (chooser->kind != CHOOSE_RANDOM) continue;
        pawl_save_count(out, PAWL_SAVED_MISSES, key, (uint32_t)memory->misses[i]);
        if (memory->last == i + 1) pawl_save_count(out, PAWL_SAVED_STREAK, key, (uint32_t)memory->streak);
    }
}

static size_t save_into(const Archive *archive, void *buffer, size_t size) {
    const Instance *instance = archive->instance;
    Saving saving = {instance, .schema = archive->schema};
    pawl_save_begin(&saving.out, buffer, size);
    save_variables(&saving, instance->model->inputs);
    save_variables(&saving, instance->model->vars);
    if (instance->running) {
        save_chart(&saving);
        if (saving.schema->draws) pawl_save_record(&saving.out, PAWL_SAVED_RANDOM, 0, instance->random_state);
        for (int i = 0; i < instance->pending.count; i++) save_held(&saving, instance_held(instance, i));
        EACH (const Chooser, chooser, instance->model->choosers) save_chooser(&saving, chooser);
    }
    return pawl_save_end(&saving.out, &saving.schema->title);
}

void archive_save(const Archive *archive, Text *bytes) {
    while ((bytes->length = save_into(archive, bytes->bytes, bytes->capacity)) == 0) {
        bytes->capacity = 2 * bytes->capacity + PAWL_SAVE_HEAD;
        bytes->bytes = arena_alloc(bytes->arena, bytes->capacity);
    }
}
