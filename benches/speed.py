#!/usr/bin/env python3
"""Times gradewright against a plain loop, each language's floor and `oj test`, and prints the tables of docs/speed.md.

Every side grades the same programs on the same cases and cores, and must find the same students correct.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from classes import BINARY, HANGS, HERE, PROGRAMS, PUZZLES, Kind, write_class
from sides import Sides

Side = Callable[[Kind, Path], int]
TABLES = ["correct", "mixed", "hang", "check"]


def milliseconds(sides: Sides, side: Side, kind: Kind, students: int) -> float:
    """The wall time for each submission."""
    sides.prepare(kind)
    with tempfile.TemporaryDirectory(dir=sides.scratch) as folder:
        correct = write_class(Path(folder, "class"), kind, students)
        began = time.perf_counter()
        passed = side(kind, Path(folder))
        took = time.perf_counter() - began
    assert passed == correct, f"{side.__name__} passed {passed} students, not {correct}: {kind}"
    return took / students * 1000


def with_spread(gains: list[float]) -> str:
    spread = f" ({min(gains):.1f}–{max(gains):.1f})" if len(gains) > 1 else ""
    return f"{statistics.median(gains):.1f}{spread}"


def correct_row(sides: Sides, language: str, puzzle: str, runs: int) -> str:
    program, function = Kind(language, puzzle), Kind(language, puzzle, "function")
    students, sample = (100, 2 * sides.jobs) if puzzle == "blobs" else (24, sides.jobs)
    # A side that shares nothing between students needs only a sample of them.
    floor_students = students if language in ("java", "cpp") else 3 * sides.jobs
    # The sides take turns, so that a change in the machine's speed touches them alike.
    turns = [
        (milliseconds(sides, sides.gradewright, program, students), milliseconds(sides, sides.loop, program, sample))
        for _ in range(runs if puzzle == "blobs" else 1)
    ]
    ours, loop = (statistics.median(times) for times in zip(*turns, strict=True))
    floor = milliseconds(sides, sides.floor, program, floor_students)
    bare = milliseconds(sides, sides.gradewright, function, 24)
    gain = with_spread([theirs / our for our, theirs in turns])
    times = " | ".join(f"{it:.0f}" for it in (ours, bare, loop, floor))
    return f"| {language} | {puzzle} | {times} | {gain} | {ours / floor:.1f} |"


def mixed_row(sides: Sides, language: str, students: int, runs: int) -> str:
    kind = Kind(language, is_mixed=True)
    # One run of oj is long enough to even out the machine's changes of speed.
    oj = milliseconds(sides, sides.oj, kind, students)
    ours = [milliseconds(sides, sides.gradewright, kind, students) for _ in range(runs)]
    gain = with_spread([oj / our for our in ours])
    return f"| {language} | {students} | {statistics.median(ours):.0f} | {oj:.0f} | {gain} |"


def seconds(sides: Sides, command: str, status: int) -> float:
    began = time.perf_counter()
    assert sides.shell(f"exec {command}", sides.scratch).returncode == status
    return time.perf_counter() - began


def hang_row(sides: Sides, language: str) -> str:
    sides.prepare(Kind(language))
    write_class(sides.scratch / f"hangs-{language}", Kind(language, is_mixed=True), 1)
    check = f"{sides.binary} check blobs hangs-{language}/s00000 --jobs"
    return f"| {language} | {seconds(sides, f'{check} 1', 1):.1f} | {seconds(sides, f'{check} 2', 1):.1f} |"


def check_line(sides: Sides) -> str:
    write_class(sides.scratch / "one", Kind("python"), 1)
    commands = ["python3 -c pass", f"{sides.binary} check blobs one/s00000/blobs.py"]
    bare, check = (statistics.median(seconds(sides, command, 0) for _ in range(21)) * 1000 for command in commands)
    return f"check on one Python file: {check:.0f} ms; a bare start of Python: {bare:.0f} ms"


def print_head(*columns: str, of_words: int) -> None:
    print(f"\n| {' | '.join(columns)} |\n|{'---|' * of_words}{'--:|' * (len(columns) - of_words)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=BINARY)
    parser.add_argument("--languages", nargs="+", choices=list(PROGRAMS), default=list(PROGRAMS))
    parser.add_argument("--puzzles", nargs="+", choices=PUZZLES, default=PUZZLES)
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=TABLES)
    parser.add_argument("--runs", type=int, default=3, help="of the CountBlobs programs, correct and mixed")
    parser.add_argument("--mixed-students", type=int, default=40, help="the size of the class that oj grades too")
    parser.add_argument("--tools", type=Path, default=HERE.parent / "target/other-graders", help="a venv for oj")
    args = parser.parse_args()
    if "mixed" in args.tables and not (args.tools / "bin/oj").exists():
        subprocess.run([sys.executable, "-m", "venv", args.tools], check=True)
        subprocess.run([args.tools / "bin/pip", "-q", "install", "online-judge-tools", "setuptools"], check=True)

    hanging = [language for language in args.languages if language in HANGS]
    with tempfile.TemporaryDirectory() as scratch:
        sides = Sides(Path(scratch), args.binary.resolve(), args.tools.resolve())
        if "correct" in args.tables:
            columns = ["Programs", "Functions", "Plain loop", "Floor", "Times as fast as the loop", "Times the floor"]
            print_head("Language", "Puzzle", *columns, of_words=2)
            for language in args.languages:
                for puzzle in args.puzzles:
                    print(correct_row(sides, language, puzzle, args.runs), flush=True)
        if "mixed" in args.tables:
            print_head("Language", "Students", "gradewright", "oj", "Times as fast", of_words=1)
            for language in hanging:
                print(mixed_row(sides, language, args.mixed_students, args.runs), flush=True)
        if "hang" in args.tables:
            print_head("Language", "Seconds on one core", "Seconds on two", of_words=1)
            for language in hanging:
                print(hang_row(sides, language), flush=True)
        if "check" in args.tables:
            print(f"\n{check_line(sides)}")


if __name__ == "__main__":
    main()
