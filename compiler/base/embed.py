#!/usr/bin/env python3
"""Usage: embed.py NAME OUTPUT FILE...

Writes C that defines `const EmbeddedFile NAME[]`. The bytes are numbers, as C limits the length of a string literal.
"""
import json
import sys
from pathlib import Path

BYTES_PER_LINE = 24


def array(number: int, data: bytes) -> str:
    rows = (data[at:at + BYTES_PER_LINE] for at in range(0, len(data), BYTES_PER_LINE))
    body = "".join("    " + "".join(f"{byte}," for byte in row) + "\n" for row in rows)
    return f"static const unsigned char file_{number}[] = {{\n{body}    0}};\n"


def main(name: str, output: str, *inputs: str) -> None:
    paths = [Path(path) for path in inputs]
    arrays = "".join(array(number, path.read_bytes()) for number, path in enumerate(paths))
    rows = "".join(f"    {{{json.dumps(path.name)}, (const char *)file_{number}, sizeof file_{number} - 1}},\n"
                   for number, path in enumerate(paths))
    table = f"const EmbeddedFile {name}[] = {{\n{rows}    {{NULL, NULL, 0}},\n}};\n"
    Path(output).write_text(f'#include "base/embedded.h"\n\n{arrays}\n{table}', encoding="ascii")


if __name__ == "__main__":
    main(*sys.argv[1:])
