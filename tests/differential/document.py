"""A spec as plain data: dicts, lists and strings, with expressions and statements kept as trees so they can shrink."""

import json
import re
from dataclasses import dataclass
from typing import Any, Iterator

Tree = Any
Mapping = dict[str, Tree]


@dataclass(frozen=True)
class Node:
    """An expression, a statement or a declaration: `form`, with each {} standing for one of `parts`."""

    kind: str
    form: str
    parts: tuple["Node", ...] = ()
    varies: bool = False

    def is_constant(self) -> bool:
        return not self.varies and all(part.is_constant() for part in self.parts)

    def inner_text(self) -> str:
        return self.form.format(*(part.inner_text() for part in self.parts))

    def __str__(self) -> str:
        text = self.inner_text()
        return text[1:-1] if self.form.startswith("(") else text


def children(tree: Tree) -> list[Tree]:
    if isinstance(tree, dict):
        return list(tree.values())
    if isinstance(tree, Node):
        return list(tree.parts)
    return tree if isinstance(tree, list) else []


def walk(tree: Tree) -> Iterator[Tree]:
    yield tree
    for child in children(tree):
        yield from walk(child)


def flow(tree: Tree) -> str:
    if isinstance(tree, dict):
        return "{" + ", ".join(f"{key}: {flow(value)}" for key, value in tree.items()) + "}"
    if isinstance(tree, list):
        return "[" + ", ".join(flow(item) for item in tree) + "]"
    text = str(tree)
    return text if re.fullmatch(r"\w[\w .+*/%<>=!&|^~()-]*", text) else json.dumps(text)


def to_yaml(mapping: Mapping, indent: str = "") -> str:
    lines = []
    for key, value in mapping.items():
        if isinstance(value, dict) and value:
            lines.append(f"{indent}{key}:\n" + to_yaml(value, indent + "  "))
        elif isinstance(value, list) and any(isinstance(item, dict) for item in value):
            lines.append(f"{indent}{key}:\n" + "".join(f"{indent}  - {flow(item)}\n" for item in value))
        else:
            lines.append(f"{indent}{key}: {flow(value)}\n")
    return "".join(lines)
