#!/usr/bin/env python3
"""Imports and runs the cases in a folder laid out as the SCION SCXML test framework is.

PAWL=build/compiler/pawl tests/scxml/run_suite.py FOLDER

Beside each NAME.scxml, NAME.json gives the active leaves at the start and after each event. A case in `w3c-ecma` must
reach the state `pass` within a minute. Each is run by the interpreter and as C in both forms.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Optional

ENGINES: list[list[str]] = [[], ["--native", "--optimize", "speed"], ["--native", "--optimize", "size"]]
# In these, it is the `legacySemantics` block that agrees with the W3C algorithm.
LEGACY = {"more-parallel/test10", "more-parallel/test10b"}


def name_of(original: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]", "_", original)


def read_case(chart: Path) -> tuple[list[str], str, list[set[str]]]:
    """The events that are sent, the scenario, and the leaves at each `show`."""
    if chart.parent.name == "w3c-ecma":
        return [], "wait 60s\nshow\n", [{"pass"}]
    script = json.loads(chart.with_suffix(".json").read_text(encoding="utf-8"))
    if f"{chart.parent.name}/{chart.stem}" in LEGACY:
        script = script["legacySemantics"]
    events = [step["event"]["name"] for step in script["events"]]
    scenario = "show\n" + "".join(f"wait {step.get('after', 0)}ms\nsend {name_of(event)}\nshow\n"
                                  for step, event in zip(script["events"], events))
    leaves = [script["initialConfiguration"], *(step["nextConfiguration"] for step in script["events"])]
    return events, scenario, [{name_of(leaf) for leaf in active} for active in leaves]


def fault_of(chart: Path, engines: list[list[str]]) -> Optional[str]:
    events, scenario, expected = read_case(chart)
    pawl = os.environ["PAWL"]
    with tempfile.TemporaryDirectory() as folder:
        spec = os.path.join(folder, "chart.yaml")
        done = subprocess.run([pawl, "import", str(chart), "-o", spec, *(f"--events={event}" for event in events)],
                              capture_output=True, text=True, check=False)
        if done.returncode:
            return done.stderr
        for engine in engines:
            done = subprocess.run([pawl, "run", spec, *engine], input=scenario, capture_output=True, text=True,
                                  check=False)
            found = [{path.rpartition(".")[2] for path in shown.split()}
                     for shown in re.findall(r"^\d+ states(.*)", done.stdout, re.MULTILINE)]
            if done.returncode or found != expected or re.search(r"^\d+ fault ", done.stdout, re.MULTILINE):
                return f"{' '.join(engine) or 'interpreted'}: expected {expected}, found {found}\n{done.stderr}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--interpreted", action="store_true", help="do not build any C")
    options = parser.parse_args()
    charts = sorted(options.folder.rglob("*.scxml"))
    failed = 0
    for chart in charts:
        if fault := fault_of(chart, ENGINES[:1] if options.interpreted else ENGINES):
            print(f"{chart}: {fault}", flush=True)
            failed += 1
    print(f"{len(charts) - failed} of {len(charts)} pass")
    return int(failed > 0 or not charts)


if __name__ == "__main__":
    sys.exit(main())
