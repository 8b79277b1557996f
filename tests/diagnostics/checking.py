"""Runs pawl on text."""
import json
import os
import subprocess
import tempfile
from pathlib import Path

PAWL = os.path.abspath(os.environ["PAWL"])


def run_pawl(files, *arguments):
    """Saves the files, given by name, in a scratch folder, and runs pawl on the first."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        return subprocess.run([PAWL, *arguments, next(iter(files))], cwd=folder, capture_output=True,
                              encoding="utf-8", timeout=120)


def diagnose(files):
    """The exit status, and the diagnostics as objects."""
    result = run_pawl(files, "check", "--diagnostics", "json")
    return result.returncode, [json.loads(line) for line in result.stderr.splitlines()]
