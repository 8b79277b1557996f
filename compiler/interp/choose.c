/* Choosers, and what they remember. */
#include "interp/instance.h"

/* 0 for one that is not open. */
static Value weight_of(Instance *instance, const Option *option) {
    if (!holds(instance, option->guard)) return whole(0);
    Type weight_type = {.kind = TYPE_INT, .range = {0, UINT16_MAX}};
    Value weight = clamped(instance, weight_type, evaluate(instance, option->weight));
    return is_less(instance, whole(0), weight) ? weight : whole(0);
}

static bool is_open(Value weight) { return weight.unknown || weight.integer; }

bool has_open_option(Instance *instance, const Chooser *chooser) {
    EACH (const Option, option, chooser->options)
        if (is_open(weight_of(instance, option))) return true;
    return false;
}

/* `weights` is NULL when the option's target was entered from elsewhere. */
static void remember(Instance *instance, const Chooser *chooser, int taken, const Value *weights) {
    ChooserMemory *memory = &instance->choosers[chooser->index];
    memory->counted_in = instance->step;
    if (chooser->kind == CHOOSE_SHUFFLE) {
        memory->used[taken] = true;
        return;
    }
    if (memory->last != taken + 1) memory->streak = 0;
    memory->last = taken + 1;
    if (memory->streak < chooser->options.items[taken]->max_streak) memory->streak++;
    for (int i = 0; i < chooser->options.count; i++)
        if ((!weights || is_open(weights[i])) && memory->misses[i] < chooser->options.items[i]->max_misses)
            memory->misses[i]++;
    memory->misses[taken] = 0;
}

static bool is_set_aside(const Chooser *chooser, const ChooserMemory *memory, int option) {
    if (chooser->kind == CHOOSE_SHUFFLE) return memory->used[option];
    int limit = chooser->options.items[option]->max_streak;
    return limit && memory->last == option + 1 && memory->streak >= limit;
}

static int pick_by_draw(Instance *instance, const Chooser *chooser, ChooserMemory *memory, const Value *weights) {
    int count = chooser->options.count;
    bool any_left = false;
    for (int i = 0; i < count; i++) any_left |= is_open(weights[i]) && !is_set_aside(chooser, memory, i);
    for (int i = 0; i < count && !any_left; i++) memory->used[i] = false;
    Value sum = whole(0);
    int last = 0;
    for (int i = 0; i < count; i++) {
        if (!is_open(weights[i]) || (any_left && is_set_aside(chooser, memory, i))) continue;
        sum = compute(instance, OP_ADD, TYPE_INT, sum, weights[i]);
        last = i;
    }
    Value drawn = draw(instance, shifted(instance, sum, -1));
    sum = whole(0);
    for (int i = 0; i < last; i++) {
        if (any_left && is_set_aside(chooser, memory, i)) continue;
        sum = compute(instance, OP_ADD, TYPE_INT, sum, weights[i]);
        if (is_less(instance, drawn, sum)) return i;
    }
    return last;
}

static int pick(Instance *instance, const Chooser *chooser, const Value *weights) {
    ChooserMemory *memory = &instance->choosers[chooser->index];
    int count = chooser->options.count;
    for (int i = 0; i < count && chooser->kind == CHOOSE_CYCLE; i++)
        if (is_open(weights[(memory->last + i) % count])) return (memory->last + i) % count;
    for (int i = 0; i < count && chooser->kind == CHOOSE_RANDOM; i++) {
        int limit = chooser->options.items[i]->max_misses;
        if (is_open(weights[i]) && limit && memory->misses[i] >= limit) return i;
    }
    return pick_by_draw(instance, chooser, memory, weights);
}

const Option *choose_option(Instance *instance, const Chooser *chooser) {
    instance->weights.count = 0;
    EACH (const Option, option, chooser->options) {
        Value weight = weight_of(instance, option);
        PUSH(instance->arena, instance->weights, weight);
    }
    int taken = pick(instance, chooser, instance->weights.items);
    remember(instance, chooser, taken, instance->weights.items);
    return chooser->options.items[taken];
}

void count_entry(Instance *instance, const State *state) {
    const StateData *data = data_of(instance, state);
    for (int i = 0; i < data->targeted_by.count; i++) {
        OptionPlace place = data->targeted_by.items[i];
        if (instance->choosers[place.chooser->index].counted_in != instance->step)
            remember(instance, place.chooser, place.option, NULL);
    }
}
