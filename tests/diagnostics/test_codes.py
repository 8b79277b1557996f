"""The compiler's source, docs/diagnostics.md and `--allow` agree on the codes."""
import re
import unittest
from pathlib import Path

from checking import run_pawl

ROOT = Path(__file__).resolve().parents[2]
# A code comes just before its message, in a call that reports or in a diagnostic that is written out.
REPORT = re.compile(r'(?:\breport_(error|warning)\((?:[^;{]|\{0\})*?|\.code = )"([a-z]+(?:-[a-z0-9]+)*)",\s*[".]')
SOURCE = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("compiler/**/*.c"))
SOUND = "machine: m\nstates: {idle: {}}\n"


def codes_in_source():
    found = {"error": set(), "warning": set()}
    for severity, code in REPORT.findall(SOURCE):
        found[severity or "error"].add(code)
    return found


def codes_in_manual(heading):
    page = (ROOT / "docs/diagnostics.md").read_text(encoding="utf-8")
    sections = [part for part in re.split(r"^## ", page, flags=re.M) if part.startswith(heading)]
    return set(re.findall(r"^(?:\| |### )`([a-z0-9-]+)`", "".join(sections), flags=re.M))


class Codes(unittest.TestCase):
    def test_the_manual_has_every_error(self):
        self.assertEqual(codes_in_source()["error"] - codes_in_manual("Errors"), set())

    def test_every_error_in_the_manual_exists(self):
        self.assertEqual([code for code in codes_in_manual("Errors") if f'"{code}"' not in SOURCE], [])

    def test_the_manual_has_every_warning(self):
        self.assertEqual(codes_in_manual("Warnings"), codes_in_source()["warning"])

    def test_every_warning_and_no_error_can_be_allowed(self):
        codes = codes_in_source()
        for code in codes["warning"] | codes["error"]:
            with self.subTest(code):
                status = run_pawl({"spec.yaml": SOUND}, "check", "--allow", code).returncode
                self.assertEqual(status, 0 if code in codes["warning"] else 2)


if __name__ == "__main__":
    unittest.main()
