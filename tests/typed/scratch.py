"""A test case with a scratch folder to write specs in, and to run pawl in."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PAWL = os.path.abspath(os.environ["PAWL"])
CARET = "‸"


def place_of_caret(text: str) -> tuple[int, int]:
    lines = text[:text.index(CARET)].split("\n")
    return len(lines), len(lines[-1]) + 1


class ScratchCase(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name: str, text: str | bytes) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.replace(CARET, "").encode())

    def pawl(self, *words: str, given: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run([PAWL, *words], cwd=self.folder, input=given, capture_output=True, encoding="utf-8",
                              check=False)

    def trace(self, text: str | bytes, scenario: str) -> str:
        self.write("spec.yaml", text)
        result = self.pawl("run", "spec.yaml", given=scenario)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def errors(self, text: str | bytes) -> list[dict]:
        self.write("spec.yaml", text)
        result = self.pawl("check", "--diagnostics", "json", "spec.yaml")
        self.assertEqual(result.returncode, 1, result.stderr)
        return [found for found in map(json.loads, result.stderr.splitlines()) if found["severity"] == "error"]

    def assert_refused(self, text: str, code: str, words: str) -> dict:
        """There is just one error, at the caret, with the words in its message or hint."""
        errors = self.errors(text)
        self.assertEqual([(error["line"], error["column"], error["code"]) for error in errors],
                         [(*place_of_caret(text), code)], errors)
        self.assertIn(words, f"{errors[0]['message']} {errors[0].get('hint')}")
        return errors[0]
