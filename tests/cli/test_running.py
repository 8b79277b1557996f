"""`pawl run` and `pawl test`, on the interpreter."""
import unittest
from xml.etree import ElementTree

from harness import LAMP, Case

SCENARIO = "send press\nwait 2s # then it is dark\n"
TRACE = "0 enter dark\n0 exit dark\n0 enter lit\n0 call shine(9)\n1000 exit lit\n1000 enter dark\n"
TESTED = LAMP + """\
tests:
  it <shines> & "glows": |
    send press
    expect call shine(9) at 0
  it stays dark: |
    expect in(lit)
"""


class Run(Case):
    def test_a_file_and_standard_input_are_alike(self):
        self.write("s.txt", SCENARIO)
        self.assertEqual(self.pawl("run", "lamp.yaml", "s.txt").stdout, TRACE)
        self.assertEqual(self.pawl("run", "lamp.yaml", stdin=SCENARIO).stdout, TRACE)
        self.assertEqual(self.pawl("run", "lamp.yaml", "-", stdin=SCENARIO).stdout, TRACE)

    def test_as_editors_save_it(self):
        for text in ("\ufeff" + SCENARIO, SCENARIO.replace("\n", "\r\n"), SCENARIO.replace("\n", "\r"),
                     SCENARIO.replace(" ", "\t"), SCENARIO.strip()):
            self.write("s.txt", text)
            self.assertEqual(self.pawl("run", "lamp.yaml", "s.txt").stdout, TRACE)
        self.write("s.txt", SCENARIO.encode("utf-16"))
        self.assertIn("save it as UTF-8", self.pawl("run", "lamp.yaml", "s.txt", status=1).stderr)

    def test_a_mistake_runs_nothing(self):
        self.assertEqual(self.pawl("run", "lamp.yaml", stdin=SCENARIO + "send pres", status=1).stdout, "")

    def test_a_failed_expectation_does_not_end_the_scenario(self):
        done = self.pawl("run", "lamp.yaml", stdin="expect in(lit)\n" + SCENARIO, status=1)
        self.assertEqual(done.stdout, TRACE)
        self.assertIn("<stdin>:1:1: error: this does not hold at 0ms", done.stderr)

    def test_a_stopped_machine_is_no_failure(self):
        self.assertEqual(self.pawl("run", "lamp.yaml", stdin="stop\nsend press").stdout, "0 enter dark\n0 exit dark\n")

    def test_input_past_a_limit_is_refused(self):
        self.assertIn("limit of 16 MiB", self.pawl("run", "lamp.yaml", "/dev/zero", status=1).stderr)
        done = self.pawl("run", "lamp.yaml", stdin="poll\n" * 200001, status=1)
        self.assertIn("limit of 200000 commands", done.stderr)

    def test_the_prompt_survives_mistakes(self):
        typed = ("help\nsend pres\npreset brief\nrepeat 2\nsend press\nwait 1s\nend\n"
                 "seed 1..2\nexpect in(lit)\nshow\nquit\n")
        status, shown = self.on_terminal("run", "lamp.yaml", typed=typed, env={"NO_COLOR": "1"})
        self.assertEqual(status, 0)
        self.assertRegex(shown, r"(?s)lamp> .*`wait 1s`.*events   press\n.*did you mean `press`.*\.\.\. .*1010 exit lit"
                                r".*range of seeds.*does not hold at 2s.*2000 states dark")

    def test_the_prompt_ends_with_its_input(self):
        status, shown = self.on_terminal("run", "lamp.yaml", typed="send press\n\x04")
        self.assertEqual(status, 0)
        self.assertIn("0 call shine(9)", shown)


class Test(Case):
    def test_each_test_is_named_and_counted(self):
        self.write("tested.yaml", TESTED)
        done = self.pawl("test", "tested.yaml", "lamp.yaml", status=1)
        self.assertEqual(done.stdout, 'ok   tested.yaml: it <shines> & "glows"\nFAIL tested.yaml: it stays dark\n'
                                      "lamp.yaml has no tests\n1 passed, 1 failed\n")
        self.assertIn("tested.yaml:22:5: error: ", done.stderr)

    def test_a_call_on_a_stopped_machine_fails(self):
        self.write("tested.yaml", LAMP + "tests:\n  late: |\n    stop\n    send press\n")
        self.assertIn("the machine is stopped", self.pawl("test", "tested.yaml", status=1).stderr)

    def test_check_reads_the_scenarios_without_running_them(self):
        self.write("tested.yaml", TESTED)
        self.pawl("check", "tested.yaml")
        self.write("tested.yaml", TESTED.replace("send press", "send pres"))
        self.assertIn("tested.yaml:19:10: error: ", self.pawl("check", "tested.yaml", status=1).stderr)

    def test_coverage_lists_what_no_test_took(self):
        self.write("tested.yaml", TESTED.replace("in(lit)", "in(dark)"))
        self.assertEqual(self.pawl("test", "tested.yaml", "--coverage").stdout.splitlines()[2:4],
                         ["tested.yaml:16:9: transition of `lit` was never taken: after glow, to dark",
                          "tested.yaml: the tests reach 2 of 2 states and 1 of 2 transitions"])

    def test_coverage_counts_each_option(self):
        self.write("dice.yaml", "machine: dice\nstates:\n  roll:\n    choose: cycle\n    options:\n      - {to: a}\n"
                                "      - {to: b}\n  a: {final: true}\n  b: {final: true}\ntests:\n  once: poll\n")
        shown = self.pawl("test", "dice.yaml", "--coverage").stdout
        self.assertIn("dice.yaml:7:9: option of `roll` was never taken: to b\n", shown)
        self.assertIn("2 of 3 states and 1 of 2 transitions", shown)

    def test_junit_has_passes_failures_and_broken_specs(self):
        self.write("tested.yaml", TESTED)
        self.write("broken.yaml", b"machine: \x01\xff")
        self.pawl("test", "tested.yaml", "broken.yaml", "--junit", "reports/all.xml", status=1)
        report = ElementTree.parse(self.folder / "reports/all.xml").getroot()
        self.assertEqual([report.get(name) for name in ("tests", "failures", "errors")], ["3", "1", "1"])
        self.assertEqual([suite.get("name") for suite in report], ["tested.yaml", "broken.yaml"])
        passed, failed, broken = report.iter("testcase")
        self.assertEqual((passed.get("name"), passed.get("line"), len(passed)), ('it <shines> & "glows"', "18", 0))
        self.assertIn("`in(lit)` is false; active: dark", failed.find("failure").text)
        self.assertIn("broken.yaml:1:", broken.find("error").text)


if __name__ == "__main__":
    unittest.main()
