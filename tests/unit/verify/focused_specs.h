/* Random specs of narrow kinds, for the arguments that a spec with a little of everything seldom calls for. */
#ifndef PAWL_TESTS_FOCUSED_SPECS_H
#define PAWL_TESTS_FOCUSED_SPECS_H

#include "random_spec.h"

static void write_checks(Writer *writer, const Phrase *goals, int count, const char *excuse) {
    static const char *const kinds[] = {"always", "reachable", "recoverable", "recoverable", "recoverable"};
    write_text(writer, "checks: {");
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        text_printf(&writer->text, "\n  c%d: {%s: '%s", i, kinds[i], i ? "(" : "not (");
        write_phrase(writer, goals, count);
        write_text(writer, ")'");
        /* With the place that has no way out excused, it is about the places that can lead only there. */
        if (excuse && i >= 3) text_printf(&writer->text, ", unless: %s", excuse);
        write_text(writer, "}, ");
    }
    write_text(writer, "}}\n");
}

/* Counters that go up and down a step or a few at a time. */
static const char *counter_spec(Arena *arena, int seed) {
    static const Phrase causes[] = {{0, "on: a"}, {0, "on: b"}, {0, "on: c"}, {CLOCK, "after: #ms + 1ms"}};
    static const Phrase guards[] = {
        {0, "n < $ + 14"}, {0, "n > $"}, {0, "n != $ + $"}, {WIDE, "other < n"}, {WIDE, "n - other < # + 2"},
    };
    static const Phrase changes[] = {
        {0, "n += 1"}, {0, "n += 1"},    {0, "n -= 1"},        {0, "n -= 1"},        {0, "n += #"},
        {0, "n -= #"}, {0, "n = $ + $"}, {WIDE, "other += 1"}, {WIDE, "other -= 1"}, {WIDE, "n += 1; other -= 1"},
    };
    static const Phrase goals[] = {
        {0, "n == $ + $"}, {0, "n >= $ + 14"}, {0, "n <= #"}, {0, "in(@) and n == $"}, {WIDE, "n == other + #"},
    };
    Writer writer = writer_new(arena, seed);
    writer.features = below(&writer, 4) ? CLOCK : WIDE;
    writer.count = 1 + below(&writer, writer.features & WIDE ? 2 : 3);
    write_text(&writer, "{machine: m, vars: {n: 0..34 = $, other: 0..17}, events: [a, b, c], states: {");
    for (int i = 0; i < writer.count; i++) {
        text_printf(&writer.text, "\n  s%d: {transitions: [", i);
        for (int left = 2 + below(&writer, 2); left; left--) {
            write_text(&writer, "{");
            WRITE_ONE_OF(&writer, causes);
            if (!below(&writer, 3)) {
                write_text(&writer, ", if: ");
                WRITE_ONE_OF(&writer, guards);
            }
            write_text(&writer, ", do: ");
            WRITE_ONE_OF(&writer, changes);
            write_text(&writer, ", to: @}, ");
        }
        write_text(&writer, "]}, ");
    }
    write_text(&writer, "}, ");
    write_checks(&writer, goals, COUNT_OF(goals), NULL);
    return text_string(&writer.text);
}

/* Regions of two states each, whose periods drift apart or keep in step. */
static const char *timer_spec(Arena *arena, int seed) {
    static const Phrase extras[] = {
        {0, ""},
        {0, ""},
        {0, "{every: #ms + 1ms, if: in(@), do: 'start(clock, #ms + 2ms)'}, "},
        {0, "{every: #ms + 1ms, do: 'start(clock, #ms + 2ms)'}, "},
        {0, "{on: a, do: stop(clock)}, "},
        {0, "{on: a, do: 'start(clock, select(in(@), #ms + 1ms, #ms + 3ms))'}, "},
    };
    static const Phrase guards[] = {
        {0, ""}, {0, ""}, {0, ""}, {0, ""}, {0, "if: in(@), "}, {0, "if: not running(clock), "}};
    static const Phrase goals[] = {{0, "in(@)"}, {0, "in(@) and in(@)"}, {0, "not running(clock)"}};
    Writer writer = writer_new(arena, seed);
    writer.count = below(&writer, 3) ? 4 : 6;
    write_text(&writer, "{machine: m, timers: [clock], events: [a], parallel: true, states: {");
    for (int i = 0; i < writer.count; i++) {
        if (i % 2 == 0) text_printf(&writer.text, "\n  r%d: {states: {", i);
        text_printf(&writer.text, "s%d: {transitions: [", i);
        WRITE_ONE_OF(&writer, extras);
        if (!below(&writer, 4)) text_printf(&writer.text, "{every: %dms, to: s%d}, ", 2 + below(&writer, 6), i);
        write_text(&writer, "{");
        WRITE_ONE_OF(&writer, guards);
        text_printf(&writer.text, "after: %dms, to: s%d}]}, %s", 1 + below(&writer, 7), i ^ 1, i % 2 ? "}}, " : "");
    }
    write_text(&writer, "}, ");
    write_checks(&writer, goals, COUNT_OF(goals), NULL);
    return text_string(&writer.text);
}

/* States that time leads on from, unless a condition catches them in a window of their `elapsed`. */
static const char *window_spec(Arena *arena, int seed) {
    static const Phrase armings[] = {
        {0, "{on: a, do: armed = true}, "},
        {0, "{on: a, do: armed = not armed}, "},
        {0, "{on: a, if: elapsed > #ms, do: armed = true}, "},
        {0, "{every: #ms + 1ms, do: armed = not armed}, "},
    };
    static const Phrase windows[] = {
        {0, "armed and elapsed == #ms + 1ms"},
        {0, "armed and elapsed >= #ms and elapsed < #ms + 2ms"},
        {0, "not armed and elapsed > #ms + 2ms"},
    };
    static const Phrase ends[] = {{0, "if: elapsed >= #ms + 3ms"}, {0, "after: #ms + 3ms"}, {0, "if: armed, for: #ms"}};
    static const Phrase goals[] = {{0, "in(@)"}, {0, "in(@) and not armed"}, {0, "elapsed(@) >= #ms + 2ms"}};
    Writer writer = writer_new(arena, seed);
    writer.count = 2 + below(&writer, 2);
    write_text(&writer, "{machine: m, vars: {armed: bool}, events: [a], states: {");
    for (int i = 0; i < writer.count; i++) {
        text_printf(&writer.text, "\n  s%d: {enter: armed = false, transitions: [", i);
        WRITE_ONE_OF(&writer, armings);
        write_text(&writer, "{if: ");
        WRITE_ONE_OF(&writer, windows);
        write_text(&writer, below(&writer, 2) ? ", to: trap}, {" : ", to: @}, {");
        WRITE_ONE_OF(&writer, ends);
        text_printf(&writer.text, ", to: s%d}]}, ", (i + 1) % writer.count);
    }
    write_text(&writer, "trap: {transitions: [{on: a, if: elapsed < #ms, to: s0}]}}, ");
    write_checks(&writer, goals, COUNT_OF(goals), "in(trap)");
    return text_string(&writer.text);
}

/* Arithmetic on the fields of one event, whose outcome stays in a state and a var. */
static const char *arithmetic_spec(Arena *arena, int seed) {
    static const Phrase tests[] = {
        {LEVEL, "event.x * 3 < $ + $"},
        {LEVEL, "event.x / 4 == #"},
        {LEVEL, "event.x % 7 == #"},
        {LEVEL, "event.x + event.y == $ + $"},
        {LEVEL, "event.x - event.y >= $"},
        {LEVEL, "event.x * event.y > $ * $"},
        {LEVEL, "abs(event.x - $) <= #"},
        {LEVEL, "max(event.x, event.y) != $"},
        {LEVEL, "kept + event.x > event.y + $"},
        {SPEED, "event.x < #.5"},
        {SPEED, "event.x * 2 >= #"},
        {SPEED, "1 / event.x < 0"},
        {SPEED, "event.x == event.y"},
        {SPEED, "event.x != event.x"},
        {SPEED, "event.x <= event.y"},
        {SPEED, "event.x >= event.y + #"},
        {SPEED, "event.x <= event.y - #"},
        {SPEED, "event.x + -#.5 < event.y"},
        {SPEED, "event.x + event.y < event.x"},
    };
    static const Phrase results[] = {
        {LEVEL, "event.x"},
        {LEVEL, "event.x + event.y - $"},
        {LEVEL, "$ + event.x - event.y"},
        {LEVEL, "event.x * # + event.y / 2"},
        {LEVEL, "random(event.x, event.y)"},
        {SPEED, "int(event.x * 2)"},
        {SPEED, "select(event.x < event.y, 1, 2)"},
        {SPEED, "select(event.x > event.y, 1, 2)"},
        {SPEED, "select(event.x == event.y, 1, 2)"},
        {SPEED, "select(event.x <= event.y - 1, 1, select(event.x < event.y, 2, 3))"},
        {SPEED, "select(event.x >= event.y + 1, 1, select(event.x > event.y, 2, 3))"},
        {SPEED, "select(event.x - 1 < event.y, select(event.x > event.y, 2, 3), 1)"},
    };
    static const Phrase goals[] = {{0, "in(@) and kept == #"}, {0, "in(@) and kept >= $"}};
    Writer writer = writer_new(arena, seed);
    writer.features = below(&writer, 2) ? LEVEL : SPEED;
    writer.count = 4;
    const char *type = writer.features & LEVEL ? "0..17" : "f32";
    text_printf(&writer.text, "{machine: m, vars: {kept: 0..24 = %d}, events: {go: {x: %s, y: %s}},\n",
                below(&writer, 4), type, type);
    write_text(&writer, "states: {s0: {transitions: [");
    for (int i = 1; i < writer.count; i++) {
        write_text(&writer, "\n  {on: go, if: '");
        WRITE_ONE_OF(&writer, tests);
        write_text(&writer, below(&writer, 2) ? " and " : " and not ");
        WRITE_ONE_OF(&writer, tests);
        write_text(&writer, "', do: 'kept = ");
        WRITE_ONE_OF(&writer, results);
        text_printf(&writer.text, "', to: s%d}, ", i);
    }
    write_text(&writer, "]}, s1: {final: true}, s2: {final: true}, s3: {final: true}}, ");
    write_checks(&writer, goals, COUNT_OF(goals), NULL);
    return text_string(&writer.text);
}

/* Work that is paused, and goes on with the time that it had left, while a deadline draws near. */
static const char *stopwatch_spec(Arena *arena, int seed) {
    static const Phrase pauses[] = {
        {0, "{on: a, if: pauses < 1, do: pauses += 1, to: s2}"},
        {0, "{on: a, if: pauses < 2, do: pauses += 1, to: s2}"},
        {0, "{after: #ms + 2ms, if: pauses < 2, do: pauses += 1, to: s2}, {on: a, to: s2}"},
    };
    static const Phrase ends[] = {
        {0, "{after: #ms + 5ms, to: s1}"},
        {0, "{if: elapsed >= #ms + 3ms, to: s1}"},
        {0, "{after: #ms + 4ms, to: s1}, {every: 3ms, if: pauses == 2, to: s1}"},
    };
    static const Phrase resumes[] = {
        {0, "{after: #ms + 1ms, to: kept}"},
        {0, "{after: #ms + 1ms, to: kept}, {on: b, to: kept}"},
        {0, "{after: #ms + 1ms, to: kept}, {on: b, if: pauses < 2, do: pauses += 1, to: s2}"},
    };
    static const Phrase goals[] = {{0, "in(s3)"}, {0, "in(s1)"}, {0, "in(@) and pauses == #"}};
    Writer writer = writer_new(arena, seed);
    writer.count = 4;
    write_text(&writer, "{machine: m, vars: {pauses: 0..3}, events: [a, b], states: {\n  able: {transitions: [");
    WRITE_ONE_OF(&writer, pauses);
    write_text(&writer, "], states: {kept: {history: deep, keep_time: true}, s0: {transitions: [");
    WRITE_ONE_OF(&writer, ends);
    write_text(&writer, "]}}},\n  s2: {transitions: [");
    WRITE_ONE_OF(&writer, resumes);
    write_text(&writer, "]}, s1: {final: true}, s3: {final: true}}, transitions: [{after: $ms + 4ms, to: s3}], ");
    write_checks(&writer, goals, COUNT_OF(goals), NULL);
    return text_string(&writer.text);
}

/* An f32 that goes up and down between two thresholds. Some steps are lost to rounding, or die away. */
static const char *gauge_spec(Arena *arena, int seed) {
    static const Phrase causes[] = {{0, "on: a"}, {0, "every: #ms + 1ms"}};
    static const Phrase rises[] = {
        {0, "level += #.5"}, {0, "level += 0.75"}, {0, "level = min(level + #.25, $.0)"}, {0, "level = $.5 - level"}};
    static const Phrase falls[] = {
        {0, "level -= #.5"},
        {0, "level -= 0.25"},
        {0, "level = max(level - #.5, #.0)"},
        {0, "level -= 0.0000001"},
        {0, "level = max(level * 0.5, 0.25)"},
        {0, "level = level * 0.25 + #"},
    };
    static const Phrase goals[] = {{0, "in(@)"}, {0, "in(s0)"}, {0, "level > $.25"}, {0, "level < #.5"}};
    Writer writer = writer_new(arena, seed);
    writer.count = 2;
    write_text(&writer, "{machine: m, vars: {level: f32 = #}, events: [a], states: {\n");
    write_text(&writer, "  s0: {transitions: [{if: level >= $ + 4, to: s1}, {");
    WRITE_ONE_OF(&writer, causes);
    write_text(&writer, ", do: '");
    WRITE_ONE_OF(&writer, rises);
    write_text(&writer, "'}]},\n  s1: {transitions: [{if: level <= # - #, to: s0}, {");
    WRITE_ONE_OF(&writer, causes);
    write_text(&writer, ", do: '");
    WRITE_ONE_OF(&writer, falls);
    write_text(&writer, "'}]}}, ");
    write_checks(&writer, goals, COUNT_OF(goals), NULL);
    return text_string(&writer.text);
}

/* A counter that refills between setbacks, and may be led into a trap or held short of the top on the way. */
static const char *refill_spec(Arena *arena, int seed) {
    static const Phrase refills[] = {
        {0, "{every: #ms + 1ms, if: not running(clock), do: n += # + 1}"},
        {0, "{every: #ms + 1ms, if: n < $ + 8, do: n += 1}"},
        {0, "{after: #ms + 1ms, do: n += # + 1, to: @}"},
        {0, "{on: b, do: n += 2, to: @}"},
        {0, "{after: #ms + 1ms, do: n -= #, to: @}"},
    };
    static const Phrase setbacks[] = {
        {0, "{on: a, do: 'n -= #; start(clock, #ms + 1ms)'}"},
        {0, "{on: a, do: n = $, to: @}"},
        {0, "{on: a, to: @}"},
        {0, "{if: n == $, to: trap}"},
        {0, "{if: n > $ + 3, to: trap}"},
    };
    static const Phrase goals[] = {{0, "n == 20"}, {0, "n >= $"}, {0, "in(@) and n > $"}, {0, "n <= #"}};
    Writer writer = writer_new(arena, seed);
    writer.count = 1 + below(&writer, 2);
    write_text(&writer, "{machine: m, vars: {n: 0..20 = $}, timers: [clock], events: [a, b], states: {");
    for (int i = 0; i < writer.count; i++) {
        text_printf(&writer.text, "\n  s%d: {transitions: [", i);
        WRITE_ONE_OF(&writer, setbacks);
        write_text(&writer, ", ");
        WRITE_ONE_OF(&writer, refills);
        write_text(&writer, "]}, ");
    }
    write_text(&writer, "trap: {final: true}}, ");
    write_checks(&writer, goals, COUNT_OF(goals), "in(trap)");
    return text_string(&writer.text);
}

/* Amounts that move between three vars. Some leak, at once or only at the end of a var's range. */
static const char *ledger_spec(Arena *arena, int seed) {
    static const Phrase moves[] = {
        {0, "on: a, if: x > 0, do: 'x -= 1; y += 1'"},
        {0, "on: b, if: y > 1, do: 'y -= 2; z += 2'"},
        {0, "on: a, do: 'n = min(z, $ - x); x += n; z -= n'"},
        {0, "on: b, do: 'n = min(x, #); x -= n; z += n'"},
        {0, "on: b, do: 'z += y; y = 0'"},
        {0, "after: #ms + 1ms, do: 'n = x / 2; x -= n; y += n'"},
        {0, "after: #ms + 1ms, if: z > #, do: 'z -= 2; x += 2'"},
        {0, "on: a, if: x > y + $, do: 'x -= 1; y += #'"},
        {0, "on: b, do: 'x -= 3; y += 3'"},
        {0, "on: a, do: 'y = $'"},
    };
    static const Phrase claims[] = {
        {0, "x + y + z == total"},      {0, "x + y + z == total"},
        {0, "x + y + z <= total + #"},  {0, "total - # <= z + y + x"},
        {0, "x * 2 + y <= 2 * total"},  {0, "x > 0 or y + z >= total - #"},
        {0, "x > # or y >= total - $"}, {0, "not in(@) or x + z <= total - #"},
        {0, "-x - y < # - z or in(@)"}, {0, "in(@) or y < $ or x <= $"},
    };
    Writer writer = writer_new(arena, seed);
    writer.count = 1 + below(&writer, 3);
    write_text(&writer, "{machine: m, params: {total: 0..40 = 1#}, events: [a, b],\n");
    if (below(&writer, 3))
        write_text(&writer, "vars: {x: 0..2# = total, y: 0..2#, z: 0..2#, n: 0..20}, states: {");
    else
        write_text(&writer, "vars: {x: 0..17 = total, y: 0..17 = $, z: '0..17 = random(0, 1)', n: 0..20}, states: {");
    for (int i = 0; i < writer.count; i++) {
        text_printf(&writer.text, "\n  s%d: {transitions: [", i);
        for (int left = 1 + below(&writer, 2); left; left--) {
            write_text(&writer, "{");
            WRITE_ONE_OF(&writer, moves);
            write_text(&writer, ", to: @}, ");
        }
        write_text(&writer, "]}, ");
    }
    write_text(&writer, "}, checks: {");
    for (int i = 0; i < 4; i++) {
        text_printf(&writer.text, "\n  c%d: {always: '", i);
        WRITE_ONE_OF(&writer, claims);
        write_text(&writer, "'}, ");
    }
    write_text(&writer, "}}\n");
    return text_string(&writer.text);
}

#endif
