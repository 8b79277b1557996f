"""Cuts a failing case down, for as long as it fails in the same way."""

from dataclasses import replace
from typing import Callable, Iterator

from cases import Case, Step
from document import Node, Tree
from trial import Failure, judge, steps_of

SIMPLEST = {"bool": "true", "int": "1", "f32": "1.0"}
Keeps = Callable[[Tree], bool]


def runs(length: int) -> Iterator[tuple[int, int]]:
    """Runs of items to leave out, long ones first. Each size goes from the end, so that a cut moves no later run."""
    size = length
    while size:
        yield from ((max(0, end - size), end) for end in range(length, 0, -size))
        size //= 2


def thinned(items: list[Tree], keeps: Keeps) -> list[Tree]:
    for start, end in runs(len(items)):
        fewer = items[:start] + items[end:]
        if start < len(items) and keeps(fewer):
            items = fewer
    return items


def each_shrunk(items: list[Tree], keeps: Keeps) -> list[Tree]:
    items = list(items)
    for at in reversed(range(len(items))):
        items[at] = shrunk(items[at], lambda item: keeps([*items[:at], item, *items[at + 1:]]))
    return items


def shrunk(tree: Tree, keeps: Keeps) -> Tree:
    """`keeps` says whether the case still fails with something else in the place of the tree."""
    if isinstance(tree, dict):
        tree = dict(thinned(list(tree.items()), lambda pairs: keeps(dict(pairs))))
        return dict(zip(tree, each_shrunk(list(tree.values()), lambda values: keeps(dict(zip(tree, values))))))
    if isinstance(tree, list):
        return each_shrunk(thinned(tree, keeps), keeps)
    if isinstance(tree, Node) and tree.parts:
        simpler = [Node(tree.kind, SIMPLEST[tree.kind])] if tree.kind in SIMPLEST else []
        for other in simpler + [part for part in tree.parts if part.kind == tree.kind]:
            if keeps(other):
                return shrunk(other, keeps)
        parts = each_shrunk(list(tree.parts), lambda parts: keeps(replace(tree, parts=tuple(parts))))
        return replace(tree, parts=tuple(parts))
    return tree


class Shrinker:
    def __init__(self, case: Case, failure: Failure) -> None:
        self.case, self.failure = case, failure
        self.builds = [failure.build] if failure.build else []

    def accepts(self, case: Case) -> bool:
        failure = judge(case, self.builds)
        if not failure or failure.kind != self.failure.kind or bool(failure.build) != bool(self.builds):
            return False
        self.case, self.failure = case, failure
        return True

    def accepts_steps(self, steps: list[Step]) -> bool:
        return bool(steps) and steps[0].line.startswith("start") and self.accepts(replace(self.case, scenarios=[steps]))

    def drop_sanitizers(self) -> None:
        """They take most of the time of a build, and most faults show without them."""
        before = self.builds
        self.builds = [replace(build, sanitized=False) for build in before]
        if not self.accepts(self.case):
            self.builds = before

    def shrink_calls(self) -> None:
        for scenario in self.case.scenarios:
            if self.accepts_steps(scenario):
                break
        if self.builds:  # without these lines, the split run could differ for no fault of pawl's
            thinned(list(self.case.defaults), lambda lines: self.accepts(replace(self.case, defaults=tuple(lines))))
        first, *rest = steps_of(self.case)
        thinned(rest, lambda steps: self.accepts_steps([first, *steps]))
        for at, step in enumerate(steps_of(self.case)):
            steps = steps_of(self.case)
            thinned(list(step.before), lambda lines: self.accepts_steps(
                [*steps[:at], replace(step, before=tuple(lines)), *steps[at + 1:]]))


def shrink(case: Case, failure: Failure) -> tuple[Case, Failure]:
    shrinker = Shrinker(case, failure)
    shrinker.drop_sanitizers()
    before = None
    while shrinker.case != before:
        before = shrinker.case
        shrinker.shrink_calls()
        shrunk(shrinker.case.files, lambda files: shrinker.accepts(replace(shrinker.case, files=files)))
    return shrinker.case, shrinker.failure
