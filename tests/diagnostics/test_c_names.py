"""A spec that `pawl check` accepts compiles, whatever its names are.

The names are harvested from pawl's own output and from the C compiler's macros, so a name that the emitter or the
runtime comes to use is tried here without anyone listing it.
"""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from checking import PAWL

CC = os.environ.get("CC", "cc")
STRICT = ["-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
COMPILERS = [[CC, "-std=gnu99"], ["c++", "-x", "c++"], ["clang", "-std=c2x"]]
# It has its own macros, so it sees each name once, as a member and an argument. It is too slow for the rest.
AVR = ["avr-gcc", "-mmcu=atmega328p"]
RESERVED = set("and or not true false null event in resumed elapsed running remaining min max abs clamp select int "
               "float ticks random late raise start stop drop done returns".split())
MOST_FIELDS = 100

# Its own names begin with `zz`. Each `$part` is where more can be put.
MACHINE = """
machine: door
context: struct $context
observe: true
enums: {zz_side: [zz_left, zz_right]}
presets: {zz_quick: {zz_wait: 1ms}, $presets}
attributes: {zz_pose: text = shut, $attributes}
outputs: {zz_level: f32 = remaining(zz_timer) / zz_wait, $outputs}
params: {zz_wait: duration = 1s, $params}
inputs: {zz_pin: bool, $inputs}
vars: {zz_var: zz_side, $vars}
timers: [zz_timer, $timers]
conditions: {zz_sure: zz_pin and zz_ask() > 1, $conditions}
events: {zz_go: {zz_field: zz_side}, $events}
actions: {zz_act: {zz_age: duration}, $actions}
queries: {zz_ask: {returns: u8}, $queries}
defer: {zz_pin.rise: 80ms, zz_go: 1s}
enter: [zz_act(0), $statements]
parallel: true
states:
  zz_first:
    transitions: [{on: done, to: zz_back}, {on: zz_timer.expired, if: zz_sure, do: "raise(zz_go(zz_left))"}]
    states:
      zz_back: {history: deep, keep_time: true}
      zz_pick: {choose: random, options: [{to: zz_work, max_streak: 1}, {to: zz_over, weight: zz_ask()}]}
      zz_work:
        enter: zz_act(late); start(zz_timer, zz_wait)
        transitions:
          - {on: zz_go, do: zz_var = event.zz_field, to: zz_back}
          - {on: zz_pin.rise, if: elapsed > zz_wait, to: zz_pick}
          - {if: zz_pin, for: "random(1ms, zz_wait)", to: zz_over}
      zz_over: {final: true}
  zz_second: {states: {zz_rest: {}}, transitions: [{on: zz_go}, $transitions]}
  $regions
"""
# How each kind of name, for which `@` stands, is declared and used.
KINDS = {
    "params": {"params": "@: u8", "statements": "{if: @ > 1, then: zz_act(0)}"},
    "inputs": {"inputs": "@: bool", "transitions": "{on: @.fall, do: zz_act(0)}"},
    "vars": {"vars": "@: zz_side", "statements": "@ = zz_var"},
    "timers": {"timers": "@", "statements": "'start(@, 1s)'", "transitions": "{on: @.expired, do: zz_act(0)}"},
    "conditions and actions": {"conditions": "@: zz_pin and zz_ask() > 1", "actions": "@: {}",
                               "statements": "{if: @ or not @, then: @()}"},
    "outputs and others": {"outputs": "@: bool = zz_pin", "attributes": "@: u8", "presets": "@: {}",
                           "queries": "@: {returns: bool}", "statements": "{if: @(), then: zz_act(0)}"},
}


def machine(context="zz_owner", **parts):
    return re.sub(r"\$(\w+)", lambda part: {"context": context, **parts}.get(part[1], ""), MACHINE)


def each(names, form, separator=", "):
    return separator.join(form.replace("@", name) for name in names)


def apart_in_capitals(names):
    return sorted({name.upper(): name for name in names}.values())


class Names(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.generate(machine()).check_returncode()
        code = "".join(path.read_text(encoding="utf-8") for path in cls.folder.glob("*.[ch]"))
        cls.code = re.sub(r"/\*.*?\*/", "", code, flags=re.S)
        macros = cls.execute(CC, "-dM", "-E", "door.pawl.c").stdout
        words = {*re.findall(r"\b[A-Za-z]\w*", cls.code), *re.findall(r"#define ([A-Za-z]\w*)", macros)}
        # A generated name is a prefix and the spec's name, so every ending of one is a candidate too.
        endings = {word.split("_", cut)[-1] for word in words for cut in range(4)}
        cls.names = sorted(name for name in endings - RESERVED
                           if re.fullmatch(r"[A-Za-z]\w*(?<!_)", name) and "zz" not in name.lower())

    @classmethod
    def execute(cls, *command):
        return subprocess.run(command, cwd=cls.folder, capture_output=True, encoding="utf-8", timeout=200)

    @classmethod
    def generate(cls, spec):
        (cls.folder / "door.yaml").write_text(spec, encoding="utf-8")
        return cls.execute(PAWL, "compile", "door.yaml", "-o", ".", "--runtime")

    def check(self, *more_compilers, **parts):
        result = self.generate(machine(**parts))
        self.assertEqual(result.returncode, 0, re.findall(".*error:.*", result.stderr))
        for compiler in *COMPILERS, *more_compilers:
            if shutil.which(compiler[0]):
                result = self.execute(*compiler, *STRICT, "door.pawl.c")
                self.assertEqual(result.returncode, 0, f"{compiler[0]}: {result.stderr[:2000]}")

    def test_values_and_functions(self):
        self.assertIn("DOOR_TICK_HZ", self.names)
        for kind, forms in KINDS.items():
            with self.subTest(kind):
                self.check(**{part: each(self.names, form) for part, form in forms.items()})

    def test_fields_and_arguments(self):
        groups = [self.names[at:at + MOST_FIELDS] for at in range(0, len(self.names), MOST_FIELDS)]
        signatures = ", ".join(f"zz{i}: {{{each(group, '@: zz_side')}}}" for i, group in enumerate(groups))
        relays = ", ".join(f"{{on: zz{i}, do: 'zz{i}({each(group, 'event.@')})'}}" for i, group in enumerate(groups))
        self.check(AVR, events=signatures, actions=signatures, transitions=relays)

    def test_events(self):
        names = apart_in_capitals(self.names)
        self.check(events=each(names, "@: {zz: u8}"), transitions=each(names, "{on: @, if: event.zz > 0}"))

    def test_states(self):
        names = apart_in_capitals(name for name in self.names if name.islower())
        self.check(regions=each(names, "@: {enter: zz_act(0), exit: zz_act(0), transitions: [{on: zz_go}]}", "\n  "))

    def test_a_context_named_like_a_generated_type(self):
        types = {*re.findall(r"\b(?:struct|enum|union|typedef \w+) (door_\w+)", self.code), "door_body"}
        accepted = [name for name in types if self.generate(machine(context=name)).returncode == 0]
        self.assertEqual(accepted, ["door_body"])


if __name__ == "__main__":
    unittest.main()
