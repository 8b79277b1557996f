"""A spec means the same however it is typed or saved."""
import re
import textwrap
import unittest
from pathlib import Path

from scratch import ScratchCase

HERE = Path(__file__).resolve().parent
LAMP = (HERE / "lamp.yaml").read_text()

SAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte order mark": lambda text: "\ufeff" + text,
    "no last line end": str.rstrip,
    "document markers": lambda text: "%YAML 1.2\n---\n" + text + "...\n",
    "a marker after the end": lambda text: text + "---\n# nothing\n",
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "trailing tabs": lambda text: text.replace("\n", "\t\n"),
    "a comment after a tab": lambda text: text.replace("states:\n", "states:\n\t# dark first\n"),
    "all indented": lambda text: textwrap.indent(text, "    "),
    "wider indentation": lambda text: text.replace("\n  ", "\n     "),
    "wide characters before a key": lambda text: "# 🚪 ようこそ\n" + text,
    "standard tags": lambda text: text.replace("to: off", "to: !!str off"),
    "empty sections": lambda text: text + "inputs:\ntimers: []\nenums: {}\nchecks: null\nqueries: ~\n",
    "one event without brackets": lambda text: text.replace("[press]", "press"),
    "a space before the unit": lambda text: text.replace("= 2s", "= 2 s"),
    "a leading zero": lambda text: text.replace("* 10", "* 010"),
    "comments in a block": lambda text: text.replace("presses += 1", "# count it\n      presses += 1 # one; more"),
    "a statement over two lines": lambda text: text.replace("* 10", "*\n        (10\n        )"),
}


def scenarios_of(text):
    return [textwrap.dedent(lines) for lines in re.findall(r": \|\n((?:    .*\n)+)", text.split("\ntests:")[1])]


class Forms(ScratchCase):
    def assert_same(self, typed, plain):
        scenarios = scenarios_of(plain)
        self.assertTrue(scenarios)
        for scenario in scenarios:
            self.assertEqual(self.trace(plain, scenario), self.trace(typed, scenario))
        tested = self.pawl("test", "spec.yaml")
        self.assertIn(f"{len(scenarios)} passed", tested.stdout, tested.stderr)

    def test_each_spec_behaves_as_its_plain_twin(self):
        twins = sorted(HERE.glob("*_plain.yaml"))
        self.assertEqual(len(twins), 5)
        for plain in twins:
            with self.subTest(plain.name):
                self.assert_same(plain.with_name(plain.name.replace("_plain", "")).read_bytes(),
                                 plain.read_text(encoding="utf-8"))

    def test_each_way_of_saving_changes_nothing(self):
        for way, save in SAVED.items():
            with self.subTest(way):
                self.assertNotEqual(save(LAMP), LAMP)
                self.assert_same(save(LAMP), LAMP)

    def test_commas_inside_text_keep_their_spaces(self):
        spec = "machine: m\nactions: {say: {a: text, b: text, c: u8}}\nstates: {s: {enter: say('a,b ,  (c', 'd', 1)}}"
        self.assertIn('call say("a,b ,  (c", "d", 1)', self.trace(spec, ""))

    def test_text_as_a_last_argument_between_braces(self):
        spec = "machine: m\nactions: {say: {n: u8, line: text}}\nstates:\n  s:\n    enter:%s\n"
        for calls in ['say(1, "boom")', "say(1, 'a_b, é: {c} #d' )", 'say(1, ""); say(2, "\\")"); say(3, "_")',
                      "say(1, select(true, 'x', 'y'))"]:
            with self.subTest(calls):
                expected = self.trace(spec % f" |\n      {calls}", "")
                self.assertIn("call say(1, ", expected)
                self.assertEqual(self.trace(spec % f" [{calls}]", ""), expected)

    def test_a_comment_in_folded_lines_ends_with_its_line(self):
        spec = "machine: m\nvars: {a: u8}\nstates:\n  s:\n    enter: >\n      a = 1; # first\n      a += 2\n"
        self.assertIn("value a=3", self.trace(spec, "show"))

    def test_other_encodings_are_named(self):
        for encoding, line, words in [("utf-16", 1, "UTF-16"), ("utf-16-be", 1, "UTF-16"), ("cp1252", 2, "0xe9")]:
            with self.subTest(encoding):
                [error] = self.errors("machine: m\ndoc: Fermée\nstates: {a: {}}\n".encode(encoding))
                self.assertEqual((error["code"], error["line"]), ("encoding", line))
                self.assertIn(words, error["message"])


if __name__ == "__main__":
    unittest.main()
