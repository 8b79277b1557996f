"""NAME_save and NAME_load on one spec: the frozen bytes, damage, and what they cost."""

import struct
import unittest

from workbench import FORMS, FROZEN, HERE, KEEPER, PAWL, STRICT, Workbench, must, run, saves_in

WAYS = [[], *(["--native", "--optimize", form] for form in FORMS), ["--native", "--fix-params=tired"]]


def fnv(data: bytes) -> int:
    value = 0x811C9DC5
    for byte in data:
        value = (value ^ byte) * 0x01000193 % 2**32
    return value


class Frozen(unittest.TestCase):
    saves = [path.read_bytes() for path in sorted(FROZEN.glob("*.save"))]

    def test_every_form_writes_the_frozen_saves_and_goes_on_from_them(self):
        scenario = (FROZEN / "keeper.txt").read_text()
        scenario += "".join(f"load {save.hex()} at 0\nsave\nshow\nwait 3s\nshow\n" for save in self.saves)
        for way in WAYS:
            with self.subTest(way=way):
                trace = must(PAWL, "run", KEEPER, *way, text=scenario)
                self.assertEqual(saves_in(trace), [save.hex() for save in self.saves] * 2)
                self.assertEqual(trace, (FROZEN / "keeper.trace").read_text())

    def test_a_transition_without_a_target_records_no_history(self):
        spec, scenario = HERE / "unrecorded.yaml", "send tap\nsave\nwait 1s\nsave\n"
        expected = must(PAWL, "run", spec, text=scenario)
        self.assertEqual(len(saves_in(expected)), 2)
        for form in FORMS:
            self.assertEqual(must(PAWL, "run", spec, "--native", "--optimize", form, text=scenario), expected)

    def test_the_bytes_are_as_the_manual_says(self):
        save = self.saves[1]
        self.assertEqual(struct.unpack_from("<2sBIIII", save), (b"PS", 1, fnv(b"keeper"), 1, 1000, len(save) // 9 - 2))
        self.assertEqual(int.from_bytes(save[-4:], "little"), fnv(save[:-4]))
        records = set(struct.iter_unpack("<BII", save[19:-4]))
        casting = b"alive.body.busy.casting"
        self.assertLessEqual({
            (1, fnv(b"input jump"), 1),
            (0x82, fnv(b"var debt"), 2**32 - 70000),
            (2, fnv(b"var uses") * 0x01000193 % 2**32 ^ fnv(b"torch"), 1),
            (4, fnv(b"var rest"), 250),
            (5, fnv(b"var held"), fnv(b"bow")),
            (6, fnv(b"var mood"), fnv(b"sore")),
            (7, fnv(b"state " + casting), 0),
            (9, fnv(b"after " + casting + b" >alive.body.busy.idle #1"), 1530),
            (9, fnv(b"after " + casting + b" #1"), 2**32 - 1),
            (10, fnv(b"state " + casting), 470),
            (12, fnv(b"event hit"), 1980),
            (2, fnv(b"field hit.damage"), 50),
        }, records)


class Host(Workbench):
    def test_buffers_damage_and_forgeries(self):
        for form in FORMS:
            with self.subTest(form=form):
                must(self.build(self.generate(KEEPER, "--optimize", form), HERE / "host.c", HERE / "saving.c"))

    def test_names_with_one_hash_are_kept_apart(self):
        first, second = "toteeg", "unekkn"
        self.assertEqual(fnv(f"state {first}".encode()), fnv(f"state {second}".encode()))
        spec = self.write("twins.yaml", f"machine: twins\nevents: [go]\nstates:\n  {first}:\n    transitions:\n"
                                        f"      - {{on: go, to: {second}}}\n  {second}: {{final: true}}\n")
        trace = must(PAWL, "run", spec, "--native", text="send go\nsave\nstart\nload\nshow\n")
        self.assertEqual(trace.splitlines()[-1], f"0 states {second}")

    def test_a_scenario_says_what_is_wrong_with_a_load(self):
        for line, message in [("load", "refused the save"), ("load 5053", "refused the save"),
                              ("load 505", "two hex digits"), ("load 50zz", "two hex digits")]:
            with self.subTest(line=line):
                done = run(PAWL, "run", KEEPER, text=f"start\n{line}\n")
                self.assertEqual(done.returncode, 1)
                self.assertIn(message, done.stderr)


class Cost(Workbench):
    def test_all_of_it_is_clean_c_and_cpp_for_any_compiler(self):
        source = self.generate(KEEPER)
        for compiler in ("clang -std=c99", "clang++ -x c++ -std=c++11", "g++ -x c++ -std=c++11",
                         "avr-gcc -std=c99 -mmcu=atmega328p", "avr-g++ -x c++ -std=c++11 -mmcu=atmega328p"):
            with self.subTest(compiler=compiler):
                must(*compiler.split(), *STRICT, "-DPAWL_TRACE", "-fsyntax-only", source)

    def test_a_host_that_uses_none_of_it_links_none_of_it(self):
        main = self.write("main.c", '#include "dials.pawl.h"\ndials_machine m;\n'
                                    "int main(void) { return dials_start(&m, 0) + *dials_state_name(0); }\n")
        source, program = self.generate(HERE / "dials.yaml"), self.folder / "program"
        for compiler in ("gcc", "avr-gcc -mmcu=atmega328p"):
            with self.subTest(compiler=compiler):
                must(*compiler.split(), "-Os", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections", "-I",
                     self.folder, source, main, "-o", program)
                self.assertRegex(must("nm", program), "dials_start")
                self.assertNotRegex(must("nm", program), "pawl_|dials_(save|load|tun|print|record)")
                self.assertNotIn(b"burst", program.read_bytes())


if __name__ == "__main__":
    unittest.main()
