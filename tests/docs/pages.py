"""Finds the code blocks, links and headings of a Markdown page."""
import re
import textwrap
from typing import NamedTuple

BLOCK = re.compile(r"^(?P<comments>(?: *<!--.*-->\n)*) *(?P<fence>`{3,})(?P<language>\S*)\n"
                   r"(?P<text>(?:.*\n)*?) *(?P=fence)$", re.M)


class Block(NamedTuple):
    line: int
    language: str
    text: str
    directives: dict


def blocks(page):
    for found in BLOCK.finditer(page):
        directives = dict(re.findall(r"<!-- *(\w+): *(.*?) *-->", found["comments"]))
        line = page.count("\n", 0, found.start("fence")) + 1
        yield Block(line, found["language"], textwrap.dedent(found["text"]), directives)


def links(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page))
    return re.findall(r"\]\(([^)\s]+)\)", prose) + re.findall(r'(?:src|href)="([^"]+)"', prose)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}
