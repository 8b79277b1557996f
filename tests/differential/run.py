#!/usr/bin/env python3
"""Compares the interpreter with the generated C on random specs, and shrinks what fails.

PAWL=build/compiler/pawl tests/differential/run.py --specs 1000
"""

import argparse
import multiprocessing
import os
import sys
from collections import Counter
from pathlib import Path
from typing import Optional

from cases import SCENARIOS_A_SPEC, Case
from features import ALL, features_of
from shrink import shrink
from trial import Failure, builds_of, judge, prepare, twice, write_case


def try_seed(seed: int) -> tuple[int, set[str], Optional[Failure]]:
    case = prepare(seed)
    return seed, features_of(case), judge(case, builds_of(case))


def keep(case: Case, failure: Failure, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    write_case(case, folder, twice(case))
    command = failure.build.command(case) + "\n" if failure.build else ""
    (folder / "failure.txt").write_text(f"{failure.kind}\n{failure.detail}\n{command}", encoding="utf-8")


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=0, help="of the first spec")
    parser.add_argument("--specs", type=int, default=1000, help=f"how many; each has {SCENARIOS_A_SPEC} scenarios")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--shrink", type=int, default=1, help="how many failures of each kind to shrink")
    parser.add_argument("--stop", type=int, default=10, help="after this many failures")
    parser.add_argument("--keep", type=Path, default=Path("build/differential"), help="the folder for failures")
    options = parser.parse_args()
    if "PAWL" not in os.environ:
        parser.error("set PAWL to the path of pawl")
    return options


def main() -> int:
    options = read_options()
    failures: list[tuple[int, Failure]] = []
    reached: set[str] = set()
    tried = 0
    with multiprocessing.Pool(options.jobs) as pool:
        for seed, features, failure in pool.imap(try_seed, range(options.seed, options.seed + options.specs)):
            tried += 1
            reached |= features
            if failure:
                failures.append((seed, failure))
                where = f"{failure.build.form}, {failure.build.compiler}" if failure.build else "interpreter"
                print(f"seed {seed} ({where}): {failure.kind}\n{failure.detail}", flush=True)
            if len(failures) >= options.stop:
                break
    print(f"{tried} specs, {tried * SCENARIOS_A_SPEC} scenarios, {len(reached)} of {len(ALL)} features: "
          f"{len(failures)} specs failed", flush=True)
    seen: Counter[str] = Counter()
    for seed, failure in failures:
        seen[failure.kind] += 1
        case = prepare(seed)
        shrinks = seen[failure.kind] <= options.shrink
        keep(*(shrink(case, failure) if shrinks else (case, failure)), options.keep / str(seed))
        print(f"{'shrunk' if shrinks else 'kept'} in {options.keep / str(seed)}", flush=True)
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
