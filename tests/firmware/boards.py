"""Stands in for the C compiler of `pawl run --native`, so that the scenario runs on an emulated board.

    CC="python3 tests/firmware/boards.py atmega328p" pawl run SPEC SCENARIO --native

It builds the program with the board's port in place of the hosted one, and runs it. What it leaves for pawl to run
prints the records that the board printed. $CFLAGS come after the board's own flags.
"""
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
EXAMPLE = HERE.parents[1] / "examples/firmware"
FLAGS = "-std=gnu11 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -ffunction-sections -fdata-sections".split()


class Board(NamedTuple):
    compiler: list
    emulator: list


def cortex_m(machine, flags):
    return Board(["arm-none-eabi-gcc", *flags.split(), "-nostartfiles", "--specs=nano.specs", "-T",
                  EXAMPLE / "cortex_m.ld", EXAMPLE / "startup.c", HERE / "cortex_m/port.c"],
                 f"qemu-system-arm -M {machine} -display none -nodefaults -no-reboot -semihosting -kernel".split())


BOARDS = {
    "cortex-m0": cortex_m("microbit", "-mcpu=cortex-m0 -Os"),
    "cortex-m4f": cortex_m("mps2-an386", "-mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16 -O2 -ffp-contract=fast"),
    "atmega328p": Board(["avr-gcc", "-mmcu=atmega328p", "-Os", "-include", HERE / "avr/scenarios_in_flash.h",
                         HERE / "avr/port.c"], "simavr -m atmega328p -f 16000000".split()),
}


def printed(board, image):
    """Both emulators print to standard error. simavr colours it, cuts long lines and shows a line's end as a dot."""
    output = subprocess.run([*board.emulator, image], stdin=subprocess.DEVNULL, capture_output=True, text=True,
                            timeout=120, check=True).stderr
    if board.emulator[0] != "simavr":
        return re.sub(r"(?m)^qemu-system-arm: warning:.*\n", "", output)
    return "".join(re.findall(r"\x1b\[32m(.*)", output)).replace(".", "\n")


def main(name, *arguments):
    *flags, source, _, program = arguments
    board, folder = BOARDS[name], Path(source).parent
    (folder / "pawl_driver_hosted.c").write_text("")
    image = folder / "image.elf"
    built = subprocess.run([*board.compiler, *FLAGS, *flags, "-I", folder, source, "-Wl,--gc-sections", "-o", image])
    if built.returncode:
        return built.returncode
    Path(program + ".records").write_text(printed(board, image))
    Path(program).write_text('#!/bin/sh\nexec cat "$0.records"\n')
    Path(program).chmod(0o700)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
