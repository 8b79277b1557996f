"""Instruction counts and Cortex-M0+ bytes stay within budgets.json. Nothing here is timed.

The budgets are those of Debian 12's compilers on x86-64. A key is a row and a column that bench.py prints.
"""
import json
import platform
import shutil
import tempfile
import unittest
from pathlib import Path

import charts
import frames
import scaling
from rig import HERE

BUDGETS = json.loads((HERE / "budgets.json").read_text())
counts_instructions = unittest.skipUnless(shutil.which("valgrind") and platform.machine() == "x86_64",
                                          "needs valgrind on x86-64")


class Budgets(unittest.TestCase):
    def check(self, part, measure, **options):
        rows = measure(Path(self.enterContext(tempfile.TemporaryDirectory())), **options)
        self.assertTrue(BUDGETS[part])
        for key, budget in BUDGETS[part].items():
            row, column = key.rsplit(".", 1)
            with self.subTest(key):
                self.assertLessEqual(rows[row][column], budget)
                self.assertEqual(rows[row][column] > 0, budget > 0, "nothing was measured")

    @counts_instructions
    def test_dispatch(self):
        self.check("dispatch", charts.dispatch, timed=False)

    @counts_instructions
    def test_loop(self):
        self.check("loop", frames.loop, timed=False)

    @counts_instructions
    def test_crowd(self):
        self.check("crowd-instructions", frames.crowd_instructions)

    @counts_instructions
    def test_the_compiler_is_linear(self):
        self.check("growth", scaling.growth)

    @unittest.skipUnless(shutil.which("arm-none-eabi-gcc"), "needs arm-none-eabi-gcc")
    def test_size(self):
        self.check("size", charts.size)


if __name__ == "__main__":
    unittest.main()
