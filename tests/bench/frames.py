"""Many instances over 600 frames of 16 ms, as a plain loop and as a crowd. Figures are per instance and frame."""
import time
from statistics import median

from rig import DRIVERS, HOST, driver_instructions, in_parallel, prepare, race

FRAMES, COUNTED_INSTANCES = 600, 5_000
CROWD_KINDS = {"crowd": [], "singly": ["-DSINGLY"], "portable": ["-DPAWL_NO_SIMD"]}


def frame_programs(work, spec, driver, kinds):
    """The baseline, and that driver with each kind's flags. Only an `external` one does not see the machine's C."""
    baseline, own = prepare(work, spec, "baseline"), prepare(work, spec, "speed")
    common = [f"-DFRAMES={FRAMES}", f"-DMOVES={int(spec == 'crowd_jump')}", DRIVERS / "crowd.c"]

    def build(kind):
        if kind == "baseline":
            return baseline.build(kind, HOST, *common, f'-DSUBJECT="{baseline.source}"')
        return own.build(kind, HOST, *common, f'-DSUBJECT="{spec}_{driver}.h"', *kinds[kind],
                         own.source if kind == "external" else own.included)

    return in_parallel(build, ["baseline", *kinds])


def instruction_rows(programs, count):
    totals = in_parallel(lambda kind: driver_instructions(programs[kind], count), list(programs))
    return {kind: {"instr": total / count / FRAMES, "instr_ratio": total / totals["baseline"]}
            for kind, total in totals.items()}


def loop(work, timed=True):
    rows = {}
    for spec in ("crowd_weapon", "crowd_jump"):
        programs = frame_programs(work, spec, "loop", {"visible": [], "external": []})
        times = race(programs, 100_000, 7, 8) if timed else race(programs, COUNTED_INSTANCES, 1, 0)
        for kind, row in instruction_rows(programs, COUNTED_INSTANCES).items():
            if timed:
                row |= {"ns": median(times[kind]), "ns_ratio": median(times[kind]) / median(times["baseline"])}
            rows[f"{spec}.{kind}"] = row
    return rows


def crowd_instructions(work):
    programs = frame_programs(work, "crowd_weapon", "crowd", {**CROWD_KINDS, "idle": ["-DIDLE"]})
    race({kind: program for kind, program in programs.items() if kind != "idle"}, 20_000, 1, 0)
    return instruction_rows(programs, 20_000)


def crowd(work, count, seconds):
    """Other work on the machine only ever adds time, so the speedup is that of the fastest runs."""
    deadline = time.monotonic() + seconds
    programs = frame_programs(work, "crowd_weapon", "crowd", CROWD_KINDS)
    times = race(programs, count, 25, deadline - time.monotonic())
    return {kind: {"runs": len(ns), "best_ns": min(ns), "speedup": min(times["baseline"]) / min(ns),
                   "median_ns": median(ns), "median_speedup": median(times["baseline"]) / median(ns)}
            for kind, ns in times.items()}
