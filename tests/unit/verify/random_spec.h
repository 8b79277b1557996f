/* Small random specs with a check of each kind. Some do not pass the model's checks. */
#ifndef PAWL_TESTS_RANDOM_SPEC_H
#define PAWL_TESTS_RANDOM_SPEC_H

#include <string.h>

#include "base/text.h"
#include "random.h"

/* No expression tells an `elapsed` of this from a greater one. */
enum { OLDEST = 7, MOST_STATES = 9 };

/* A spec has only some of these, so that a search of all its states stays small. */
enum {
    FLAG = 1,
    LEVEL = 2,
    SPEED = 4,
    COUNT = 8,
    WIDE = 16,
    CLOCK = 32,
    AGE = 64,
    QUERY = 128,
    FIELD = 256,
    BITS = 512,
    PACE = 1024 /* only beside SPEED */
};

typedef struct Phrase {
    unsigned needs;
    const char *text; /* `#` is a small number, `$` a larger one, and `@` a state */
} Phrase;

static const Phrase conditions[] = {
    {0, "in(@)"},
    {0, "in(@)"},
    {0, "not in(@)"},
    {0, "p > #"},
    {FLAG, "flag"},
    {FLAG, "not flag"},
    {LEVEL, "level > $"},
    {LEVEL, "level == $"},
    {LEVEL, "level % 3 == 1"},
    {LEVEL | WIDE, "level < wide"},
    {LEVEL | WIDE, "level + wide == $"},
    {SPEED, "speed < #.5"},
    {SPEED, "speed * 2 >= #"},
    {SPEED, "speed != speed"},
    {SPEED, "1 / speed < 0"},
    {SPEED, "abs(speed) == #"},
    {PACE, "speed < pace"},
    {PACE, "speed <= pace - #.5"},
    {PACE, "speed >= pace + #"},
    {PACE, "speed - pace == #"},
    {COUNT, "count == #"},
    {COUNT, "count < #"},
    {WIDE, "wide >= $"},
    {WIDE, "wide == $"},
    {WIDE, "wide * 3 < $"},
    {WIDE | COUNT, "wide * count > $"},
    {CLOCK, "running(clock)"},
    {CLOCK, "not running(clock)"},
    {AGE, "elapsed >= #ms"},
    {AGE, "elapsed(@) < #ms"},
    {AGE, "elapsed(@) == #ms"},
    {QUERY, "ask()"},
    {QUERY, "not ask()"},
    {BITS, "bits & 4 != 0"},
    {BITS, "bits & 5 == 1"},
};

static const Phrase statements[] = {
    {0, "act()"},
    {0, "act()"},
    {0, "raise(b)"},
    {0, "drop(a)"},
    {COUNT, "count += 1"},
    {COUNT, "count -= 1"},
    {COUNT, "count = 0"},
    {COUNT, "count = random(0, 2)"},
    {WIDE, "wide += #"},
    {WIDE, "wide -= #"},
    {WIDE, "wide = $"},
    {WIDE, "wide = random(#, $)"},
    {WIDE, "wide = wide * 2 + 1"},
    {WIDE | LEVEL, "wide = level"},
    {WIDE | LEVEL, "wide -= level"},
    {WIDE | AGE, "wide = 4 * ticks(min(elapsed, 5ms))"},
    {CLOCK, "start(clock, #ms)"},
    {CLOCK, "start(clock, #ms + 2ms)"},
    {CLOCK, "stop(clock)"},
    {CLOCK | COUNT, "count = ticks(remaining(clock)) / 2"},
    {COUNT | SPEED, "count = int(speed)"},
};

static const Phrase triggers[] = {
    {0, "on: a"},
    {0, "on: a"},
    {0, "on: b"},
    {0, "on: b"},
    {0, "after: #ms"},
    {0, "after: p * 1ms + 2ms"},
    {0, "every: #ms + 1ms"},
    {0, "after: 'random(1ms, #ms)'"},
    {0, "on: done"},
    {FLAG, "after: 'select(flag, #ms, #ms)'"},
    {FLAG, "on: flag.rise"},
    {FLAG, "on: flag.fall"},
    {CLOCK, "on: clock.expired"},
    {COUNT, "after: count * 1ms"},
    {WIDE, "after: wide * 1ms"},
    {FIELD, "on: hit"},
};

static const Phrase field_uses[] = {
    {0, "if: event.size > $"},
    {WIDE, "do: wide += event.size"},
    {WIDE, "do: wide -= event.size"},
    {WIDE, "do: wide = event.size"},
    {WIDE, "if: event.size * 2 == wide"},
    {CLOCK, "do: 'start(clock, event.size * 1ms)'"},
};

static const Phrase deferrals[] = {
    {0, "[a]"}, {0, "{b: #ms}"}, {FLAG, "{flag.rise: #ms}"}, {FIELD, "[hit]"}, {CLOCK, "[clock.expired]"},
};

typedef struct Writer {
    Text text;
    uint64_t random;
    unsigned features;
    int count;
    int parents[MOST_STATES]; /* -1 is the root */
    bool histories[MOST_STATES];
} Writer;

static Writer writer_new(Arena *arena, int seed) {
    return (Writer){.text.arena = arena, .random = (uint64_t)seed * 0x9e3779b97f4a7c15U};
}

static int below(Writer *writer, int limit) { return random_below(&writer->random, limit); }

static void write_text(Writer *writer, const char *text) {
    for (; *text; text++) {
        if (*text == '#' || *text == '$')
            text_printf(&writer->text, "%d", below(writer, *text == '#' ? 4 : 18));
        else if (*text == '@')
            text_printf(&writer->text, "s%d", below(writer, writer->count));
        else
            text_add_char(&writer->text, *text);
    }
}

static const char *write_phrase(Writer *writer, const Phrase *phrases, int count) {
    const Phrase *phrase = &phrases[below(writer, count)];
    while (phrase->needs & ~writer->features) phrase = &phrases[below(writer, count)];
    write_text(writer, phrase->text);
    return phrase->text;
}

#define WRITE_ONE_OF(writer, phrases) write_phrase(writer, phrases, COUNT_OF(phrases))

static void write_condition(Writer *writer, const char *key, int parts) {
    text_printf(&writer->text, "%s: '", key);
    for (int i = 0; i < parts; i++) {
        if (i) write_text(writer, below(writer, 2) ? " and " : " or ");
        WRITE_ONE_OF(writer, conditions);
    }
    write_text(writer, "', ");
}

static void write_statements(Writer *writer, const char *key) {
    bool guarded = !below(writer, 5);
    text_printf(&writer->text, "%s: %s", key, guarded ? "[{" : "");
    if (guarded) write_condition(writer, "if", 1);
    write_text(writer, guarded ? "then: '" : "'");
    WRITE_ONE_OF(writer, statements);
    write_text(writer, guarded ? "'}], " : "', ");
}

static void write_transition(Writer *writer) {
    write_text(writer, "{");
    int kind = below(writer, 10);
    if (kind < 3) {
        write_condition(writer, "if", 1 + below(writer, 2));
        write_text(writer, kind ? "to: @, " : "for: #ms, to: @, ");
    } else {
        bool hit = string_equal(WRITE_ONE_OF(writer, triggers), "on: hit");
        write_text(writer, ", ");
        if (hit) WRITE_ONE_OF(writer, field_uses);
        if (hit) write_text(writer, ", ");
        if (!hit && !below(writer, 3)) write_condition(writer, "if", 1);
        if (!hit && below(writer, 2)) write_statements(writer, "do");
        if (below(writer, 5)) write_text(writer, "to: @, ");
    }
    write_text(writer, below(writer, 8) ? "}, " : "override: true}, ");
}

static void write_chooser(Writer *writer) {
    static const char *const kinds[] = {
        "choose: random, options: [{to: @, weight: #}, {to: @, max_streak: 1}, {to: @, max_misses: 2, ",
        "choose: shuffle, options: [{to: @}, {to: @, ", "choose: cycle, options: [{to: @}, {to: @, "};
    write_text(writer, kinds[below(writer, COUNT_OF(kinds))]);
    write_condition(writer, "if", 1);
    write_text(writer, "}], ");
}

static void write_body(Writer *writer, int state, bool may_be_final) {
    int children = 0;
    for (int i = 0; i < writer->count; i++) children += writer->parents[i] == state;
    if (!children && may_be_final && !below(writer, 8)) {
        write_text(writer, "final: true");
        return;
    }
    bool parallel = children > 1 && !below(writer, 4);
    if (parallel) write_text(writer, "parallel: true, ");
    if (!children && !below(writer, 8)) write_chooser(writer);
    if (!below(writer, 3)) write_statements(writer, below(writer, 3) ? "enter" : "exit");
    if (!below(writer, 8)) {
        write_text(writer, "defer: ");
        WRITE_ONE_OF(writer, deferrals);
        write_text(writer, ", ");
    }
    write_text(writer, "transitions: [");
    for (int left = below(writer, 2) + !children + !below(writer, 4); left; left--) write_transition(writer);
    write_text(writer, children ? "], states: {" : "]");
    for (int i = 0; i < writer->count; i++) {
        if (writer->parents[i] != state) continue;
        text_printf(&writer->text, "\n  s%d: {", i);
        if (writer->histories[i])
            text_printf(&writer->text, "history: %s, keep_time: %s", below(writer, 2) ? "deep" : "shallow",
                        below(writer, 3) ? "true" : "false");
        else
            write_body(writer, i, !parallel);
        write_text(writer, "}, ");
    }
    if (children) write_text(writer, "}");
}

static void write_declarations(Writer *writer) {
    static const Phrase parts[] = {
        {0, "{machine: m, limits: {steps: 12, raised: 2}, params: {p: u8 = #}, presets: {other: {p: #}}, inputs: {"},
        {FLAG, "flag: bool, "},
        {LEVEL, "level: 0..17, "},
        {SPEED, "speed: f32, "},
        {PACE, "pace: f32, "},
        {BITS, "bits: 0..15, "},
        {0, "},\n vars: {count: 0..3, wide: 0..24 = $}, timers: [clock], actions: [act], events: {a: , b: , "},
        {FIELD, "hit: {size: 0..17}"},
        {0, "}, queries: {ask: {returns: bool}},\n "},
    };
    for (int i = 0; i < COUNT_OF(parts); i++)
        if (!(parts[i].needs & ~writer->features)) write_text(writer, parts[i].text);
}

static const char *random_spec(Arena *arena, int seed) {
    Writer writer = writer_new(arena, seed);
    for (int i = 0; i < 4; i++) writer.features |= 1U << below(&writer, 10);
    if (writer.features & (FIELD | LEVEL) && below(&writer, 2)) writer.features |= WIDE;
    if (writer.features & LEVEL) writer.features &= ~(unsigned)(SPEED | BITS);
    if (writer.features & SPEED) writer.features &= ~(unsigned)BITS;
    if (writer.features & SPEED && below(&writer, 2)) writer.features |= PACE;
    writer.count = 3 + below(&writer, MOST_STATES - 2);
    for (int i = 0; i < writer.count; i++) {
        int parent = i < 2 ? -1 : below(&writer, 3) - 1;
        if (i > 3 && !below(&writer, 4) && !writer.histories[2]) parent = 2;
        writer.parents[i] = parent;
        for (int j = 0; j < i && parent >= 0; j++)
            writer.histories[i] |= writer.parents[j] == parent && !below(&writer, 3);
    }
    write_declarations(&writer);
    write_body(&writer, -1, false);
    write_text(&writer, ",\n checks: {crossing: {never: {from: @, to: @}}, invariant: {");
    write_condition(&writer, "always", 3);
    write_text(&writer, "},\n  goal: {");
    write_condition(&writer, "reachable", 2);
    write_text(&writer, "}, home: {recoverable: in(@)}, way: {");
    write_condition(&writer, "recoverable", 1 + below(&writer, 2));
    write_condition(&writer, "unless", 1);
    write_text(&writer, "}}}\n");
    return text_string(&writer.text);
}

#endif
