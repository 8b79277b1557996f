"""A crowd does what its members would do alone, in each form of the code and with each way of scanning."""
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
STRICT = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
SANITIZED = ["-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
STATUSES = ("invalid", "busy", "stopped", "overflow", "loop", "ok", "ignored")
# Seed, capacity and rounds: one member, a row and a bit, whole groups, and several batches.
RUNS = [(1, 1, 3000), (2, 5, 3000), (3, 65, 2000), (4, 512, 600), (5, 1111, 400), (6, 9000, 100)]


class Lockstep(unittest.TestCase):
    def execute(self, *command):
        done = subprocess.run([str(word) for word in command], capture_output=True, text=True, timeout=120)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout

    def play(self, spec, form, *flags, compiler="gcc", emulator=()):
        """Returns the hash of each run, and the statuses that came up."""
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copy(HERE / "member.yaml", folder / "base.yaml")
        text = (HERE / f"{spec}.yaml").read_text()
        (folder / "member.yaml").write_text(text.replace("extends: member.yaml", "extends: base.yaml"))
        self.execute(os.environ["PAWL"], "compile", folder / "member.yaml", "--optimize", form, "--runtime",
                     "-o", folder)
        self.execute(compiler, *STRICT, *flags, "-I", folder, HERE / "lockstep.c", folder / "member.pawl.c",
                     "-o", folder / "lockstep")
        lines = [self.execute(*emulator, folder / "lockstep", *run).split() for run in RUNS]
        seen = {status for line in lines for status, count in zip(STATUSES, line[1:]) if int(count)}
        return [line[0] for line in lines], seen

    def test_without_a_clock(self):
        speed, size = (self.play("member", form) for form in ("speed", "size"))
        self.assertEqual(speed, size)
        self.assertEqual(speed[1], set(STATUSES) - {"overflow"})

    def test_with_one_timer(self):
        self.assertEqual(self.play("one_timer", "speed", "-O2"), self.play("one_timer", "size", compiler="clang"))

    def test_with_every_kind_of_time(self):
        expected = self.play("many_timers", "speed", *SANITIZED)
        self.assertEqual(expected[1], set(STATUSES))
        with self.subTest("the size form, and the portable scan"):
            self.assertEqual(self.play("many_timers", "size", "-DPAWL_NO_SIMD"), expected)
        with self.subTest("traced, where every member is advanced"):
            self.assertEqual(self.play("many_timers", "speed", "-DPAWL_TRACE"), expected)

    @unittest.skipUnless(shutil.which("aarch64-linux-gnu-gcc") and shutil.which("qemu-aarch64"), "no AArch64 tools")
    def test_with_neon(self):
        neon = self.play("one_timer", "speed", "-O2", "-static", compiler="aarch64-linux-gnu-gcc",
                         emulator=["qemu-aarch64"])
        self.assertEqual(neon, self.play("one_timer", "speed", "-DPAWL_NO_SIMD"))


if __name__ == "__main__":
    unittest.main()
