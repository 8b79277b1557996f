"""--native: the generated C in the interpreter's place."""
import os
import signal
import subprocess
import unittest

from harness import LAMP, PAWL, Case

STRICT = "-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror"

EVERYTHING = """\
machine: driver
observe: true
context: struct car
enums: {gear: [low, high]}
params:
  delay: duration[gear] = [10ms, 20ms]
  name: text = "plain"
presets: {slow: {delay: [1s, 2s], name: slow}}
inputs: {int_: -5..5, speed: f32, class: bool, held: gear}
vars:
  tally: i16[gear] = [-3, 4]
  rolled: u32
  spinning: bool
timers: [horn]
events: {say: {words: text, to: ptr, gear: gear}, roll: , spin: , flood: }
actions: {said: {words: text, to: ptr, gear: gear, speed: f32, rank: i8}, tick: {late_by: duration}}
queries: {rank: {of: gear, returns: i8}, title: {returns: text}}
conditions: {fast: speed > 1.5}
outputs: {label: text = name, titled: text = title(), half: f32 = speed / 2}
attributes: {pose: text = rest, weight: f32 = 0.5}
limits: {steps: 20, raised: 1}
during:
  say: said(event.words, event.to, event.gear, speed, rank(held)); start(horn, 50ms)
  roll: rolled = random(0, 4000000000); tally[held] += int_
  flood: raise(roll); raise(roll)
states:
  parked:
    transitions: [{if: class, to: moving}]
  moving:
    attributes: {pose: drive}
    transitions:
      - {every: 'delay[held]', do: tick(late)}
      - {on: spin, do: 'start(horn, 7ms)'}
      - {on: horn.expired, if: not fast, do: spinning = true}
      - {if: spinning, do: rolled += 1}
"""

SCENARIO = """\
seed 4294967294..4294967295
answer rank=-128
show
set int_=-100 speed=1.75 held=high
send say("*/ %s $ @ ??/ \\\\ é\\n", ptr, high)
send say("", null, low)
answer title=boss
wait 5ms set class=true
repeat 2
  repeat 2
    send roll
    wait 25ms step 7ms
  end
  draws 7
  show
end
repeat 0
  stop
end
preset slow
param delay=[1ms,3ms]
send flood
expect fast and elapsed(moving) == 100ms and not running(horn) and calls(tick) == 5 and tally[high] == -21
expect calls(said) + remaining(horn) / 1ms < 0 or in(parked) or delay[held] == 0 or rank(low) == 0
expect attribute pose=drive
expect attribute weight=2
expect call tick(1ms) at 25ms
expect call said("", null, low, 1.75, -128)
set speed=nan
send spin
wait 1s
param name=other
show
expect attribute pose=rest
start speed=-inf
expect calls(tick) == 0
show
stop
poll
"""


class Native(Case):
    def setUp(self):
        super().setUp()
        self.temporary = self.folder / "a b'c;$(d)"
        self.temporary.mkdir()
        self.environment["TMPDIR"] = str(self.temporary)

    def tearDown(self):
        self.assertEqual(os.listdir(self.temporary), [])

    def compiler(self, script):
        """A C compiler that first runs the script, in which $main is the file to compile."""
        path = self.write("my cc", f'#!/bin/sh\nfor word; do case $word in *.c) main=$word;; esac; done\n{script}\n'
                                   'exec cc "$@"\n')
        path.chmod(0o755)
        return {"CC": f"'{path}'"}

    def test_the_trace_and_the_failures_are_the_interpreters(self):
        self.write("all.yaml", EVERYTHING)
        words = ["run", "all.yaml", "--probe"]
        expected = self.pawl(*words, stdin=SCENARIO, status=1)
        self.assertEqual(expected.stderr.count("[expectation]"), 3, expected.stderr)
        for form, compiler, flags in (("speed", "gcc", "-std=c99 -fsanitize=address,undefined"),
                                      ("size", "clang", "-std=c99 -O2"), ("speed", "g++", "-x c++")):
            with self.subTest(compiler):
                done = self.pawl(*words, "--native", "--optimize", form, stdin=SCENARIO, status=1,
                                 env={"CC": compiler, "CFLAGS": f"{flags} {STRICT}"})
                self.assertEqual(done.stderr, expected.stderr)
                self.assertEqual(done.stdout, expected.stdout)

    def test_the_least_machine_draws_no_warning(self):
        self.write("-$(x) y.yaml", "machine: m\nstates: {a: {final: true}}\n")
        done = self.pawl("run", "--native", "--", "-$(x) y.yaml", stdin="wait 1s\nshow", env={"CFLAGS": STRICT})
        self.assertEqual(done.stdout, "0 enter a\n1000 states a\n")

    def test_one_build_serves_all_tests_and_fixed_params_skip_the_others(self):
        self.write("lamp.yaml", LAMP + "tests:\n  plain: poll\n  first: |\n    preset brief\n    send press\n"
                                       "    wait 10ms\n    expect in(dark)\n  second: |\n    param glow=10ms\n"
                                       "    expect glow == 10ms\n    preset brief\n")
        done = self.pawl("test", "lamp.yaml", "--native", "--fix-params=brief", "--coverage",
                         env=self.compiler("echo >> builds"))
        self.assertRegex(done.stdout, r"(?s)^skip lamp.yaml: plain .*2 of 2 transitions\n2 passed, 0 failed, 1 skipped")
        self.assertEqual((self.folder / "builds").read_text(), "\n")

    def test_run_begins_with_the_fixed_params_and_keeps_them(self):
        words = ["run", "lamp.yaml", "--native", "--fix-params=brief"]
        self.assertIn("10 enter dark", self.pawl(*words, stdin="send press\nwait 1s").stdout)
        self.assertIn("<stdin>:2:1: error: ", self.pawl(*words, stdin="poll\nparam glow=1s", status=1).stderr)

    def test_the_verdict_comes_from_the_c(self):
        self.write("odd.yaml", "machine: odd\nvars: {n: u16}\nstates: {a: {final: true, enter: n = 12345}}\n")
        altered = self.compiler('sed -i s/12345/12346/ "${main%/*}"/*.pawl.c')
        done = self.pawl("run", "odd.yaml", "--native", stdin="expect n == 12344 + 1 or n < 5\nexpect n % 2 == 1\nshow",
                         env=altered, status=1)
        self.assertIn("value n=12346", done.stdout)
        self.assertIn("<stdin>:2:1: error: this does not hold", done.stderr)

    def test_a_program_that_dies_fails_and_keeps_its_trace(self):
        dies = self.compiler("sed -i 's/pawl_driver_calls.0.++/__builtin_trap()/' \"$main\"")
        done = self.pawl("run", "lamp.yaml", "--native", stdin="poll\nsend press\nexpect in(lit)", env=dies, status=1)
        self.assertEqual(done.stdout, "0 enter dark\n")
        self.assertRegex(done.stderr, r"\Apawl: error: the native program did not finish .* \[native\]\n\Z")

    def test_a_compiler_that_is_missing_or_fails(self):
        for env, message in (({"CC": "no-such-cc; touch x"}, "cannot run the C compiler `no-such-cc;`"),
                             ({"CFLAGS": "--no-such-flag"}, "the C compiler failed"),
                             ({"TMPDIR": "missing"}, "cannot make a folder in `missing`")):
            self.assertIn(message, self.pawl("run", "lamp.yaml", "--native", env=env, status=2).stderr)

    def test_an_interrupt_or_a_closed_pipe_still_cleans_up(self):
        self.write("long.txt", "repeat 40000000\nsend press\nwait 1s\nend")
        for number in (signal.SIGTERM, signal.SIGPIPE):
            with subprocess.Popen([PAWL, "run", "lamp.yaml", "long.txt", "--native"], cwd=self.folder,
                                  env=self.environment, stdout=subprocess.PIPE) as process:
                self.assertEqual(process.stdout.readline(), b"0 enter dark\n")
                if number == signal.SIGTERM:
                    process.terminate()
                    process.stdout.read()
            self.assertEqual(process.returncode, -number)


if __name__ == "__main__":
    unittest.main()
