"""Runs a case through the interpreter and through builds of its C, and compares."""

import os
import random
import re
import resource
import subprocess
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Optional

import laws
from cases import Case, Step, generate
from document import to_yaml
from specs import MAIN_FILE
from values import LONGEST

SCENARIO_FILE = "calls.txt"
STRICT = "-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -pipe"
SANITIZERS = "-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"


@dataclass(frozen=True)
class Build:
    form: str
    compiler: str
    flags: str
    sanitized: bool = False

    def variables(self) -> dict[str, str]:
        return {"CC": self.compiler, "CFLAGS": f"{self.flags} {STRICT} -fuse-ld=gold {SANITIZERS * self.sanitized}"}

    def command(self, case: Case) -> str:
        return " ".join([*(f"{name}='{value}'" for name, value in self.variables().items()), "pawl run", MAIN_FILE,
                         SCENARIO_FILE, "--probe", *case.options, "--native --optimize", self.form])


FORMS = ("speed", "size")
OTHER_BUILDS = [Build(form, *tool) for form in FORMS
                for tool in [("clang", "-std=c99 -O1"), ("g++", "-x c++ -std=c++11 -O0"), ("gcc", "-std=gnu11 -O2")]]


def builds_of(case: Case) -> list[Build]:
    """Both forms under the sanitizers, and for one spec in five another compiler or level too."""
    other = [OTHER_BUILDS[case.seed // 5 % len(OTHER_BUILDS)]] if case.seed % 5 == 0 else []
    return [Build(form, "gcc", "-std=c99 -O0", sanitized=True) for form in FORMS] + other


@dataclass(frozen=True)
class Failure:
    kind: str  # the same for the same fault, as far as can be told
    detail: str
    build: Optional[Build] = None


class Answer(NamedTuple):
    status: str
    deadline: str


def steps_of(case: Case) -> list[Step]:
    return [step for scenario in case.scenarios for step in scenario]


def write_case(case: Case, folder: Path, steps: list[Step]) -> None:
    for name, spec in case.files.items():
        (folder / name).write_text(to_yaml(spec), encoding="utf-8")
    lines = [line for step in steps for line in [*step.lines(), "show"]]
    (folder / SCENARIO_FILE).write_text("\n".join(lines) + "\n", encoding="utf-8")


def limit_runaways() -> None:
    """By CPU time, because the clock says little on a busy machine."""
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
    resource.setrlimit(resource.RLIMIT_FSIZE, (2**26, 2**26))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def run(case: Case, steps: list[Step], build: Optional[Build] = None) -> tuple[laws.Trace, Optional[Failure]]:
    command = [os.path.abspath(os.environ["PAWL"]), "run", MAIN_FILE, SCENARIO_FILE, "--probe", *case.options]
    environment = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0", "LC_ALL": "C"}
    if build:
        command += ["--native", "--optimize", build.form]
        environment.update(build.variables())
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        write_case(case, Path(folder), steps)
        done = subprocess.run(command, cwd=folder, env=environment, stdout=output, stderr=subprocess.PIPE,
                              preexec_fn=limit_runaways, check=False)
        output.seek(0)
        trace = laws.by_step(output.read().decode(errors="replace"))
    return trace, complaint(done.returncode, done.stderr.decode(errors="replace"), build) if done.returncode else None


def compile_alone(case: Case, build: Build) -> Optional[Failure]:
    """As a user builds it: the driver's hooks use variables, and so can hide a warning."""
    with tempfile.TemporaryDirectory() as folder:
        write_case(case, Path(folder), [])
        for command in ([os.path.abspath(os.environ["PAWL"]), "compile", MAIN_FILE, "-o", ".", "--runtime",
                         "--optimize", build.form, *case.options],
                        [build.compiler, *build.flags.split(), *STRICT.split(), "-S", "main.pawl.c"]):
            done = subprocess.run(command, cwd=folder, env={**os.environ, "LC_ALL": "C"}, capture_output=True,
                                  errors="replace", check=False)
            if done.returncode:
                failure = complaint(done.returncode, done.stderr, build)
                return replace(failure, kind=f"without the driver: {failure.kind}")
    return None


def complaint(status: int, errors: str, build: Optional[Build]) -> Failure:
    lines = errors.splitlines()
    at = next((at for at, line in enumerate(lines) if re.search(r"error:|ERROR:|Assertion", line)), None)
    if at is None:
        return Failure(f"exit status {status}", "\n".join(lines[-5:]), build)
    cause = re.sub(r"'[^']*'|`[^`]*`|0x\w+|-?\d+", "_", re.sub(r".*?(error|ERROR):", "", lines[at]))
    return Failure(cause.strip(), "\n".join(lines[at:at + 6]), build)


def twice(case: Case) -> list[Step]:
    """The scenarios as they are, then, if that is any different, with their waits in pieces."""
    whole = steps_of(case)
    first, *rest = pieces = [piece for step in whole for piece in step.split()]
    return whole if pieces == whole else [*whole, replace(first, before=case.defaults + first.before), *rest]


def judge(case: Case, builds: list[Build]) -> Optional[Failure]:
    whole, both = steps_of(case), twice(case)
    trace, failure = run(case, both)
    if failure:
        return failure
    if breach := laws.unpaired(both, trace):
        return Failure("entries and exits do not pair", breach)
    if breach := laws.split_differs(whole, trace[:len(whole)], trace[len(whole):] or trace):
        return Failure("splitting a wait changes the trace", breach)
    for build in builds:
        if failure := compile_alone(case, build):
            return failure
        found, failure = run(case, both, build)
        if failure:
            return failure
        if breach := laws.first_difference(both, trace, found):
            return Failure("the traces differ", breach, build)
    return None


def prepare(seed: int) -> Case:
    """The case of a seed, with calls added where the interpreter shows that they are of use."""
    attempts = (generate(seed, attempt) for attempt in range(6))
    case, dice = next((case for case in attempts if is_worth_building(case)), generate(seed)), random.Random(seed)
    for edit in (revived, revived, with_sleep, with_saves):
        trace, failure = run(case, steps_of(case))
        if failure:
            break
        answers = iter(trace)
        case = replace(case, scenarios=[edit(scenario, [answer_in(next(answers)) for _ in scenario], dice)
                                        for scenario in case.scenarios])
    return case


def is_worth_building(case: Case) -> bool:
    """Not if the machine mostly sits still or loops. One that fails is always worth it."""
    trace, failure = run(case, steps_of(case))
    lively = sum(answer_in(lines).status == "ok" and any(" enter " in line or " call " in line for line in lines)
                 for lines in trace)
    return bool(failure) or (lively > len(trace) / 4 and sum(map(len, trace)) < 60 * len(trace))


def answer_in(lines: list[str]) -> Answer:
    found = re.findall(r"^\d+ returned (\w+) next (\w+)$", "\n".join(lines), re.MULTILINE)
    return Answer(*found[-1]) if found else Answer("none", "0")


def revived(scenario: list[Step], answers: list[Answer], dice: random.Random) -> list[Step]:
    """Starts the machine again soon after a loop has stopped it."""
    for at, (step, answer) in enumerate(zip(scenario, answers)):
        if step.line == "stop":
            break
        if answer.status == "stopped" and dice.random() < 0.8:
            return [*scenario[:at], Step("start"), *scenario[at:]]
    return scenario


def with_sleep(scenario: list[Step], answers: list[Answer], dice: random.Random) -> list[Step]:
    """Waits for the next deadline, however far off. With none, the waits are long enough to wrap any clock."""
    at = dice.randrange(len(scenario))
    if answers[at].deadline == "never":
        lengths = dice.choices([255, 256, 65535, 65536, LONGEST, LONGEST, LONGEST], k=dice.randint(1, 4))
    else:
        lengths = [min(LONGEST, int(answers[at].deadline))]
    return scenario[:at + 1] + [Step("", ticks) for ticks in lengths] + scenario[at + 1:]


def with_saves(scenario: list[Step], answers: list[Answer], dice: random.Random) -> list[Step]:
    """Goes on from a save at one place, and saves at two more: the trace has the bytes."""
    steps = list(scenario)
    for lines in (["save"], ["save"], ["save", "load"]):
        at = dice.randint(1, len(answers))
        steps[at:at] = map(Step, lines)
    return steps
