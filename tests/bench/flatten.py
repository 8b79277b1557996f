"""Writes the baseline of large.yaml: the shape of baselines/nested.c, for 27 leaves."""
import os
import re


def below(leaf, depth):
    return [leaf[:length] for length in range(depth + 1, 5)]


def flat_switch(spec):
    found = re.findall(r"enter_(r\d*)\(\)\n.*\n.*transitions: (.*)", spec)
    rules = {state: re.findall(r"on: e(\d+), do: (\w+)\(\), to: (\w+)", row) for state, row in found}
    leaves = [state for state in rules if len(state) == 4]

    def case(leaf, source, event, action, target):
        kept = min(len(os.path.commonprefix([source, target])), len(target) - 1)
        end = target.ljust(4, "0")
        exits = [f"exit_{state}" for state in reversed(below(leaf, kept))]
        calls = [*exits, action, *(f"enter_{state}" for state in below(end, kept))]
        store = f"m->state = {leaves.index(end)}; " * (end != leaf)
        return f"case {event}: {''.join(f'{call}(t); ' for call in calls)}{store}return;"

    lines = ['#include "chart.h"', "void chart_start(machine *m, struct tally *t) { m->context = t;",
             *(f"enter_{state}(t);" for state in below(leaves[0], 0)), "m->state = 0; }",
             "void chart_send(machine *m, unsigned id) { struct tally *t = m->context; switch (m->state) {"]
    for number, leaf in enumerate(leaves):
        innermost = {int(rule[0]): case(leaf, source, *rule) for source in below(leaf, 0) for rule in rules[source]}
        lines += [f"case {number}: switch (id) {{", *(innermost[event] for event in sorted(innermost)), "} return;"]
    return "\n".join([*lines, "} }", ""])
