"""Whole messages, as a person sees them: each messages/NAME.yaml gives messages/NAME.txt."""
import unittest
from pathlib import Path

from checking import run_pawl


class Messages(unittest.TestCase):
    maxDiff = None

    def test_messages(self):
        paths = sorted(Path(__file__).with_name("messages").glob("*.yaml"))
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(path.name):
                result = run_pawl({path.name: path.read_text(encoding="utf-8")}, "check")
                self.assertEqual(result.stderr, path.with_suffix(".txt").read_text(encoding="utf-8"))


if __name__ == "__main__":
    unittest.main()
