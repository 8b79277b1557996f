"""Runs pawl in a scratch folder."""
import os
import pty
import subprocess
import tempfile
import unittest
from pathlib import Path

PAWL = str(Path(os.environ["PAWL"]).resolve())

LAMP = """\
machine: lamp
params:
  glow: duration = 1s
presets:
  brief: {glow: 10ms}
events: [press]
actions:
  shine: {level: u8}
states:
  dark:
    transitions:
      - {on: press, to: lit}
  lit:
    enter: shine(9)
    transitions:
      - {after: glow, to: dark}
"""


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        own = ("MAKELEVEL", "MAKEFLAGS", "NO_COLOR", "CC", "CFLAGS")
        self.environment = {name: value for name, value in os.environ.items() if name not in own}
        self.write("lamp.yaml", LAMP)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def execute(self, *words, status=0, stdin="", env=None, **options):
        options = {"stdout": subprocess.PIPE, "cwd": self.folder, **options}
        done = subprocess.run(words, input=stdin, stderr=subprocess.PIPE, encoding="utf-8", timeout=120,
                              env={**self.environment, **(env or {})}, **options)
        self.assertEqual(done.returncode, status, f"{words}\n{done.stdout}{done.stderr}")
        return done

    def pawl(self, *arguments, **options):
        return self.execute(PAWL, *arguments, **options)

    def on_terminal(self, *arguments, typed="", env=None):
        """The exit status, and all that the terminal showed."""
        keyboard, device = pty.openpty()
        with subprocess.Popen([PAWL, *arguments], stdin=device, stdout=device, stderr=device, cwd=self.folder,
                              env={**self.environment, "TERM": "xterm", **(env or {})}) as process:
            os.close(device)
            os.write(keyboard, typed.encode())
            shown = b""
            try:
                while chunk := os.read(keyboard, 4096):
                    shown += chunk
            except OSError:  # Linux reports the other end's closing as an error.
                pass
        os.close(keyboard)
        return process.returncode, shown.decode().replace("\r\n", "\n")
