"""clean_c.py COUNT FOLDER...: whatever `pawl check` accepts, gcc compiles without a warning, in both forms.

The folders hold inputs of the target `spec`. Up to COUNT accepted ones are tried, in the order of the folders.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PAWL = os.environ["PAWL"]
GCC = "gcc -fsyntax-only -std=c99 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror".split()


def run(folder, *command):
    return subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True,
                          errors="replace")


def unpack(data, folder):
    first, *others = re.split(rb"(?<=\n)#file ", data)
    for other in others:
        name, _, body = other.partition(b"\n")
        if re.fullmatch(rb"\w[\w.]{0,99}", name):
            (folder / name.decode()).write_bytes(body)
    (folder / "fuzz.yaml").write_bytes(first)


def complaints(folder, fixes_params):
    for form in ("speed", "size"):
        options = ["--optimize", form, *["--fix-params"] * fixes_params]
        for command in ([PAWL, "compile", "fuzz.yaml", "-o", ".", "--runtime", *options], [*GCC, "fuzz.pawl.c"]):
            result = run(folder, *command)
            if result.returncode:
                yield f"{' '.join(options)}\n{result.stderr[:1500]}"
                break


def main(count, folders):
    accepted = failed = 0
    # A fuzzer that is running replaces files of its corpus.
    inputs = [(path, path.read_bytes()) for folder in folders for path in sorted(Path(folder).glob("*"))]
    for path, data in inputs:
        if accepted == count:
            break
        with tempfile.TemporaryDirectory() as scratch:
            unpack(data, Path(scratch))
            if run(scratch, PAWL, "check", "fuzz.yaml").returncode:
                continue
            accepted += 1
            found = list(complaints(scratch, accepted % 3 == 0))
        failed += bool(found)
        for complaint in found:
            print(path, complaint, flush=True)
    print(f"{accepted - failed} of {accepted} accepted specs compile without a warning")
    return 1 if failed or not accepted else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2:]))
