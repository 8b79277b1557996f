"""How diagnostics are shown."""
import json
import re
import unittest

from harness import LAMP, Case

UNUSED = LAMP.replace("[press]", "[press]\nvars: {spare: u8}")


class Messages(Case):
    def scenario_error(self, text):
        self.write("s.txt", text)
        return self.pawl("run", "lamp.yaml", "s.txt", status=1).stderr

    def test_the_whole_form(self):
        self.assertEqual(self.scenario_error("poll\n  wiat 1s\n"),
                         "s.txt:2:3: error: there is no command `wiat` [unknown-name]\n"
                         "    2 |   wiat 1s\n"
                         "      |   ^~~~\n"
                         "      = hint: did you mean `wait`?\n")

    def test_a_note_has_its_own_place(self):
        self.assertIn("s.txt:1:1: note: the first is here\n    1 | seed 1..2\n      | ^~~~~~~~~\n",
                      self.scenario_error("seed 1..2\nseed 1..3"))

    def test_they_are_sorted_by_position(self):
        shown = self.scenario_error("repeat 2\nrepeat 3\njump")
        self.assertEqual(re.findall(r"^s.txt:(\d+)", shown, re.M), ["1", "2", "3"])

    def test_the_caret_allows_for_tabs_and_wide_and_combining_characters(self):
        self.write("bad.yaml", "{doc: 日本e\u0301,\tmachine: m, states: {a: }, sates: 1}")
        heading, line, caret = self.pawl("check", "bad.yaml", status=1).stderr.splitlines()[:3]
        self.assertTrue(heading.startswith("bad.yaml:1:40: error: "), heading)
        self.assertNotIn("\t", line)
        self.assertEqual(caret.index("^~~~~"), line.index("sates") + 2 - 1)

    def test_a_long_line_is_cut_around_the_caret(self):
        line, caret = self.scenario_error("draws " + "1 " * 500 + "oops" + " 1" * 500).splitlines()[1:3]
        self.assertRegex(line, r"^    1 \| \.\.\..{140}\.\.\.$")
        self.assertEqual(caret.index("^"), line.index("oops"))

    def test_control_characters_and_stray_bytes_are_only_shown(self):
        self.assertIn("`\ufffd[2J\ufffd\ufffd\ufffd`", self.scenario_error(b"\x1b[2J\xff\xc2\x9b\xe2\x80\xae"))
        self.assertNotIn("\x1b", self.scenario_error(b"\x1b[2J") + self.pawl("check", "\x1b[2J", status=2).stderr)

    def test_json_is_one_object_a_line(self):
        self.write("s.txt", b'seed 1..2\nseed 1..3\n"\xff\\')
        lines = self.pawl("run", "lamp.yaml", "s.txt", "--diagnostics=json", status=1).stderr.splitlines()
        first, second = map(json.loads, lines)
        place = {"file": "s.txt", "column": 1, "end_column": 10}
        self.assertEqual(first, {**place, "line": 2, "end_line": 2, "severity": "error", "code": "bad-value",
                                 "message": "a scenario has only one range of seeds", "hint": None,
                                 "notes": [{**place, "line": 1, "end_line": 1, "message": "the first is here"}]})
        self.assertIn('"\ufffd\\', second["message"])
        unread = json.loads(self.pawl("check", "missing.yaml", "--diagnostics", "json", status=2).stderr)
        self.assertEqual((unread["file"], unread["code"]), (None, "unreadable-file"))

    def test_werror_and_allow(self):
        self.write("unused.yaml", UNUSED)
        code = re.search(r"warning: .* \[(.*)\]", self.pawl("check", "unused.yaml").stderr)[1]
        for command in ("check", "run", "test"):
            self.assertRegex(self.pawl(command, "unused.yaml", "--werror", status=1).stderr, rf"error: .* \[{code}\]")
            self.assertEqual(self.pawl(command, "unused.yaml", "--werror", "--allow", f"dead-end,{code}").stderr, "")

    def test_colour_only_on_a_terminal_that_wants_it(self):
        self.write("unused.yaml", UNUSED)
        plain = self.pawl("check", "unused.yaml", env={"TERM": "xterm"}).stderr
        coloured = self.on_terminal("check", "unused.yaml")[1]
        self.assertIn("\x1b[1;33mwarning:", coloured)
        self.assertEqual(re.sub(r"\x1b\[[\d;]*m", "", coloured), plain)
        for env in ({"NO_COLOR": "1"}, {"TERM": "dumb"}):
            self.assertEqual(self.on_terminal("check", "unused.yaml", env=env)[1], plain)

    def test_a_flood_is_cut_short(self):
        shown = self.scenario_error("expect in(lit)\n" * 1005)
        self.assertEqual(shown.count("[expectation]"), 1000)
        self.assertTrue(shown.endswith("pawl: error: 5 more are not shown [limit]\n"))


if __name__ == "__main__":
    unittest.main()
