"""Runs `pawl play` for as long as a `with` lasts."""

import contextlib
import os
import re
import subprocess

PAWL = os.path.abspath(os.environ["PAWL"])


@contextlib.contextmanager
def playing(*arguments, environment=None):
    """Gives the address that it prints."""
    with subprocess.Popen([PAWL, "play", *arguments], stdout=subprocess.PIPE, text=True,
                          env={**os.environ, **(environment or {})}) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline()).group()
        finally:
            process.terminate()
