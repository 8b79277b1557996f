"""The manual page and the shell completions. Their paths are the arguments."""
import re
import sys
import unittest
from pathlib import Path

from harness import Case

MANUAL, BASH, ZSH = (str(Path(path).resolve()) for path in sys.argv[1:4])

COMPLETE_IN_BASH = """
source "$1"; shift
COMP_WORDS=(pawl "$@"); COMP_CWORD=$#; _pawl
printf '%s\\n' "${COMPREPLY[@]}"
"""
# Completion runs only in the line editor, so the line is typed into a shell on a terminal.
COMPLETE_IN_ZSH = """
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1:h} \\$fpath); autoload compinit; compinit -u -D; pawl() { print -r GOT\\ \\"\\$*.\\" }"
shift
for line; do zpty -w shell "pawl $line"$'\\t'; done
zpty -w shell exit
zpty -r shell
"""


class Reference(Case):
    def test_the_manual_page_has_every_option_and_no_warning(self):
        done = self.execute("groff", "-man", "-ww", "-Tascii", "-P-cbou", MANUAL)
        self.assertEqual(done.stderr, "")
        for command in re.findall(r"^  (\w+)  ", self.pawl("--help").stdout, re.M):
            section = done.stdout.split(f"pawl {command} [OPTIONS]")[1].split("[OPTIONS]")[0]
            for option in re.findall(r"^  (?:-\w, )?(--[\w-]+)", self.pawl(command, "--help").stdout, re.M):
                self.assertIn(option, section)

    def test_bash(self):
        self.write("my spec.yaml", "")
        for words, offered in {
            ("che",): "check",
            ("--v",): "--version",
            ("help", "ru"): "run",
            ("test", "--cov"): "--coverage",
            ("check", "--diagnostics", ""): "text\njson",
            ("check", "--diagnostics", "=", "j"): "json",
            ("check", "--werror", "my"): "my spec.yaml",
        }.items():
            self.assertEqual(self.execute("bash", "-c", COMPLETE_IN_BASH, "bash", BASH, *words).stdout, offered + "\n")

    def test_zsh(self):
        lines = {"che": "check", "help ru": "help run", "test --cov": "test --coverage",
                 "check --diagnostics j": "check --diagnostics json", "check --werror la": "check --werror lamp.yaml"}
        shown = self.execute("zsh", "-f", "-c", COMPLETE_IN_ZSH, "zsh", ZSH, *lines, env={"TERM": "dumb"}).stdout
        self.assertEqual(re.findall(r"GOT (.*)\.", shown), list(lines.values()))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
