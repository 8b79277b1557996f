"""What must hold of any trace. Each function takes the lines of every step, and describes the first breach or gives
None."""

import re
from typing import Optional

from cases import Step

Trace = list[list[str]]


def by_step(output: str) -> Trace:
    """Every step is followed by a `show`, whose lines end it."""
    trace: Trace = [[]]
    shown = False
    for line in output.splitlines():
        word = line.split(" ")[1:2]
        if shown and word != ["value"]:
            trace.append([])
        shown = word in (["states"], ["value"])
        trace[-1].append(line)
    return trace


def first_difference(steps: list[Step], expected: Trace, found: Trace) -> Optional[str]:
    for number, step in enumerate(steps):
        wanted, got = expected[number], found[number] if number < len(found) else []
        if wanted != got:
            at = next((at for at, pair in enumerate(zip(wanted, got)) if pair[0] != pair[1]),
                      min(len(wanted), len(got)))
            window = slice(max(0, at - 3), at + 4)
            return (f"call {number + 1}, `{step.lines()[-1]}`:\n  expected " + " | ".join(wanted[window])
                    + "\n  found    " + " | ".join(got[window]))
    return None


def unpaired(steps: list[Step], trace: Trace) -> Optional[str]:
    active: set[str] = set()
    for step, lines in zip(steps, trace):
        if step.line.startswith("start"):
            active.clear()
        for line in lines:
            word, *rest = line.split(" ")[1:]
            if not follows(active, word, rest):
                return f"`{line}` in `{step.lines()[-1]}`, with {sorted(active)} active"
        if step.line == "stop" and active:
            return f"`stop` left {sorted(active)} active"
    return None


def follows(active: set[str], word: str, rest: list[str]) -> bool:
    """Applies a line to the active states, and says whether it could happen."""
    if word == "enter":
        parent = rest[0].rpartition(".")[0]
        possible = rest[0] not in active and (not parent or parent in active)
        active.add(rest[0])
        return possible
    if word == "exit":
        possible = rest[0] in active and not any(path.startswith(rest[0] + ".") for path in active)
        active.discard(rest[0])
        return possible
    if word == "states":
        return set(rest) - {""} == active - {path.rpartition(".")[0] for path in active}
    if word == "fault" and rest == ["loop"]:
        active.clear()
    return True


def joined(pieces: Trace) -> list[str]:
    """The lines of a wait's pieces, without what may depend on where it is cut: `late`, and when faults are told."""
    kept = [line for lines in pieces[:-1] for line in lines
            if line.split(" ")[1] not in ("returned", "states", "value")]
    lines = [line for line in kept + pieces[-1] if line.split(" ")[1] != "fault"]
    return [re.sub(r"^\d+ returned \w+|(?<= call lag)\(.*", "", line) for line in lines]


def split_differs(steps: list[Step], whole: Trace, split: Trace) -> Optional[str]:
    remaining = iter(split)
    regrouped = [joined([next(remaining) for _ in step.split()]) for step in steps]
    return first_difference(steps, [joined([lines]) for lines in whole], regrouped)
