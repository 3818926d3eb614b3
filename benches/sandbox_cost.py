#!/usr/bin/env python3
"""The CPU time that grading in the sandbox adds to a C program's case, set-up included.

Usage: python3 benches/sandbox_cost.py [--binary target/release/gradewright] [--rounds 9]

A class of copies of one program is graded on 20 cases at each level, and run by a plain loop that only
starts it and reads its output. Both sides get a `gcc` that copies a program built beforehand, since a real
compile varies by more than all that is measured here. What is added also holds judging, parsing the source,
watching its recursion and writing the reports, less what is saved by forking the program for each case.
Exits with 1 if that is over the budget.
"""

import argparse
import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
PROGRAM = REPOSITORY / "tests/samples/misbehaving/correct/blobs.c"
CASES = 20
STUDENTS = 40
BUDGET_MS = 1.5
PLAIN = "plain loop"

# Compiles the first source of each name and keeps the result, which it copies from then on.
COMPILER = """#!/bin/sh
kept="{built}/plain"
for word; do
    case $word in *.c) kept="{built}/${{word##*/}}" ;; esac
    [ "$before" = -o ] && output=$word
    before=$word
done
[ "$output" ] || exec "{gcc}" "$@"
[ -f "$kept" ] && exec cp "$kept" "$output"
"{gcc}" "$@" && cp "$output" "$kept"
"""


def lay_out(desk: Path) -> None:
    for folder in ("tools/bin", "tools/built", "exercise/fixtures"):
        (desk / folder).mkdir(parents=True)
    subprocess.run(["gcc", PROGRAM, "-o", desk / "tools/built/plain"], check=True)
    subprocess.run(["gcc", "-O2", REPOSITORY / "benches/plain_loop.c", "-o", desk / "loop"], check=True)
    (desk / "tools/bin/gcc").write_text(COMPILER.format(built=desk / "tools/built", gcc=shutil.which("gcc")))
    (desk / "tools/bin/gcc").chmod(0o755)
    (desk / "exercise/exercise.toml").write_text('extends = "blobs"\nbuiltin_cases = false\n')
    for count in range(1, CASES + 1):
        (desk / f"exercise/fixtures/{count}.in").write_text("1 0 " * count + "0\n")
        (desk / f"exercise/fixtures/{count}.out").write_text(f"{count}\n")
    for student in range(STUDENTS):
        (desk / f"class/s{student}").mkdir(parents=True)
        (desk / f"class/s{student}/blobs.c").write_text(f"{PROGRAM.read_text()}int student_{student};\n")


def grade(desk: Path, binary: Path, level: str) -> None:
    environment = {"PATH": f"{desk}/tools/bin:/usr/bin:/bin", "GRADEWRIGHT_SANDBOX": level, "HOME": f"{desk}/home"}
    command = [str(binary), "grade", "exercise", "class", "--out", "results", "--jobs", "1", "--no-cache"]
    command += ["--no-sandbox"] if level == "none" else []
    subprocess.run(command, cwd=desk, env=environment, capture_output=True, check=True)


def check_and_clear(desk: Path, level: str) -> None:
    results = json.loads((desk / "results/results.json").read_text())
    passes = [case["verdict"] == "pass" for record in results["submissions"] for case in record["cases"]]
    if results["sandbox"] != level or passes != [True] * STUDENTS * CASES:
        sys.exit(f"at level {level}, not every case ran and passed")
    shutil.rmtree(desk / "results")


def loop(desk: Path) -> None:
    inputs = sorted(map(str, desk.glob("exercise/fixtures/*.in")))
    command = ["./loop", str(STUDENTS), "tools/bin/gcc", "./program", *inputs]
    subprocess.run(command, cwd=desk, env={"PATH": "/usr/bin:/bin"}, check=True)


def clocks() -> tuple[float, float]:
    """Seconds of CPU: our descendants', and the whole machine's, which has the kernel's own threads too."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    user, nice, system, _, _, interrupts, soft = map(int, Path("/proc/stat").read_text().split()[1:8])
    return usage.ru_utime + usage.ru_stime, (user + nice + system + interrupts + soft) / os.sysconf("SC_CLK_TCK")


def milliseconds_a_case(work: Callable[[], None]) -> list[float]:
    before = clocks()
    work()
    return [(end - start) * 1000 / (STUDENTS * CASES) for start, end in zip(before, clocks(), strict=True)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binary", type=Path, default=REPOSITORY / "target/release/gradewright")
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    binary = options.binary.resolve()
    if not binary.is_file():
        parser.error(f"{binary} does not exist. Run: cargo build --release")

    def is_offered(level: str) -> bool:
        asked = {"GRADEWRIGHT_SANDBOX": level, "PATH": ""}
        return subprocess.run([binary, "doctor"], env=asked, capture_output=True, check=False).returncode == 0

    levels = list(filter(is_offered, ["none", "landlock", "full"]))
    readings: dict[str, list[list[float]]] = {side: [] for side in [PLAIN, *levels]}
    with tempfile.TemporaryDirectory() as folder:
        desk = Path(folder)
        lay_out(desk)
        # Not timed: the test of the toolchain at each level, and the real compiles, which only `none` lets be kept.
        for level in levels:
            grade(desk, binary, level)
            check_and_clear(desk, level)
        for _ in range(options.rounds):
            readings[PLAIN].append(milliseconds_a_case(partial(loop, desk)))
            for level in levels:
                readings[level].append(milliseconds_a_case(partial(grade, desk, binary, level)))
                check_and_clear(desk, level)

    print(f"CPU in ms a case: {STUDENTS} submissions, {CASES} cases each, median of {options.rounds} rounds")
    print(f"{'':12}{'total':>7}{'spread':>14}{'added':>8}{'added, whole machine':>23}")
    medians = {side: [statistics.median(clock) for clock in zip(*rounds)] for side, rounds in readings.items()}
    added = {side: [ours - plain for ours, plain in zip(medians[side], medians[PLAIN])] for side in readings}
    for side, rounds in readings.items():
        spread = f"{min(rounds)[0]:.2f} to {max(rounds)[0]:.2f}"
        print(f"{side:12}{medians[side][0]:7.2f}{spread:>14}{added[side][0]:8.2f}{added[side][1]:23.2f}")
    print("The last column means something only on a machine that is otherwise idle.")
    return int(any(added[level][0] > BUDGET_MS for level in levels))


if __name__ == "__main__":
    sys.exit(main())
