"""Commands, options, help and exit statuses."""
import re
import shlex
import unittest
from pathlib import Path

from harness import LAMP, Case


class Usage(Case):
    def commands(self):
        listing = self.pawl("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
        return re.findall(r"^  (\w+)", listing, re.M)

    def test_version(self):
        self.assertRegex(self.pawl("--version").stdout, r"\Apawl \d+\.\d+\.\d+\n\Z")

    def test_no_command_is_wrong_usage(self):
        self.assertEqual(self.pawl(status=2).stderr, self.pawl("--help").stdout)

    def test_each_command_has_help_whose_examples_parse(self):
        self.assertLessEqual({"check", "run", "test"}, set(self.commands()))
        for command in self.commands():
            text = self.pawl(command, "--help").stdout
            self.assertTrue(text.startswith(f"Usage: pawl {command} "))
            self.assertEqual(text, self.pawl("help", command).stdout)
            self.assertNotIn("--probe", text)
            for example in re.findall(r"^  pawl ([^|>\n]*)", text, re.M):
                self.assertEqual(self.pawl(*shlex.split(example), "-h").stdout, text)

    def test_the_manual_has_every_command_and_option(self):
        page = (Path(__file__).resolve().parents[2] / "docs/command-line.md").read_text(encoding="utf-8")
        for command in self.commands():
            options = re.findall(r"^  (?:-\w, )?(--[\w-]+)", self.pawl(command, "--help").stdout, re.M)
            self.assertEqual([name for name in (f"`pawl {command}", *options) if name not in page], [])

    def test_wrong_usage_names_its_cause(self):
        for line, message in {
            "chek lamp.yaml": "did you mean `check`?",
            "lamp.yaml": "a command must come before `lamp.yaml`",
            "check": "needs SPEC",
            "check --werorr lamp.yaml": "did you mean `--werror`?",
            "check -x lamp.yaml": "has no option `-x`",
            "check --werror=1 lamp.yaml": "takes no value",
            "check lamp.yaml --allow": "needs a value",
            "check lamp.yaml --allow --werror": "needs a value",
            "check lamp.yaml --allow dead-ned": "did you mean `dead-end`?",
            "check lamp.yaml --diagnostics xml": "takes text or json, not `xml`",
            "run lamp.yaml a b": "`b` is one argument too many",
            "test --junit lamp.yaml lamp.yaml": "is named like a spec",
            "schema -o lamp.yaml": "is named like a spec",
            "graph lamp.yaml -o lamp.yaml": "is named like a spec",
            "compile lamp.yaml -o out --fix-params dim": "write `--fix-params=dim`",
            "check missing.yaml lamp.yaml": "cannot read `missing.yaml`: No such file",
            "check .": "cannot read `.`: Is a directory",
            "run lamp.yaml missing.txt": "cannot read `missing.txt`",
        }.items():
            with self.subTest(line):
                done = self.pawl(*line.split(), status=2)
                self.assertIn(message, done.stderr)
                self.assertEqual(done.stdout, "")
        self.assertEqual((self.folder / "lamp.yaml").read_text(), LAMP)

    def test_two_dashes_end_the_options(self):
        self.write("--werror", LAMP)
        self.assertEqual(self.pawl("run", "--", "--werror").stdout, "0 enter dark\n")

    def test_every_spec_is_checked_and_the_worst_status_wins(self):
        self.write("bad.yaml", LAMP.replace("to: lit", "to: lite"))
        self.assertEqual(self.pawl("check", "bad.yaml", "lamp.yaml", status=1).stdout, "")
        self.assertIn("bad.yaml:12", self.pawl("check", "missing.yaml", "bad.yaml", status=2).stderr)

    def test_a_failed_write_to_standard_output_is_an_error(self):
        with open("/dev/full", "w") as full:
            for words in (["--version"], ["run", "lamp.yaml"]):
                done = self.pawl(*words, stdin="repeat 999\nshow\nend", stdout=full, status=2)
                self.assertIn("cannot write to standard output", done.stderr)


if __name__ == "__main__":
    unittest.main()
