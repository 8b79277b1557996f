"""What the firmware tests share: a scratch folder, and programs that must succeed in it."""
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOP = HERE.parents[1]
PAWL = str(Path(os.environ["PAWL"]).resolve())
FORMS = ("speed", "size")
STRICT = "-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror".split()


def compiler_for(board):
    """As $CC, it makes --native run the first scenario on that board."""
    return f"'{sys.executable}' '{HERE}/boards.py' {board}"


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="pawl-firmware-")))

    def execute(self, *words, stdin="", **environment):
        done = subprocess.run(words, input=stdin, cwd=self.folder, capture_output=True, text=True, timeout=250,
                              env={**os.environ, "PAWL": PAWL, "MAKEFLAGS": "", **environment})
        self.assertEqual(done.returncode, 0, f"{words}\n{done.stdout[-2000:]}{done.stderr[-4000:]}")
        return done.stdout

    def generate(self, *specs, form="speed"):
        self.execute(PAWL, "compile", *specs, "--runtime", "--optimize", form, "-o", ".")
