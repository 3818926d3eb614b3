#!/usr/bin/env python3
"""Times gradewright against a plain loop, oj and check50 on the same classes, cases and cores.

Every side runs with a cleared environment and a bare Python venv, and must find the same students correct.
"""

import argparse
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from classes import BINARY, HERE, PROGRAMS, write_class

SIDES = ["gradewright", "cold", "loop", "oj", "check50", "floor"]
# How to compile and run a submission by hand, in its folder.
BY_HAND = {
    "java": ("javac Blobs.java", "java -cp . Blobs"),
    "javascript": ("true", "node blobs.js"),
    "matlab": ("true", "octave-cli --norc --quiet --no-history --no-window-system blobs.m"),
    "python": ("true", "python3 blobs.py"),
    "cpp": ("g++ blobs.cpp -o blobs", "./blobs"),
    "rust": ("rustc -A warnings blobs.rs -o blobs", "./blobs"),
    "c": ("gcc blobs.c -o blobs", "./blobs"),
}
OJ = "import onlinejudge_command.update_checking as u, onlinejudge_command.main as m; u.run = lambda: True; m.main()"


class Bench:
    def __init__(self, scratch: Path, binary: Path, tools: Path) -> None:
        self.scratch, self.binary, self.tools = scratch, binary, tools
        self.jobs = len(os.sched_getaffinity(0))
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", scratch / "bare"], check=True)
        sysroot = subprocess.check_output(["rustc", "--print", "sysroot"], text=True).strip()
        others = {str(Path(shutil.which(tool) or "/usr/bin/x").parent) for tool in ["node", "java", "octave-cli"]}
        path = [f"{scratch}/bare/bin", f"{sysroot}/bin", "/usr/bin", "/bin", *others]
        self.env = {"PATH": ":".join(path), "HOME": str(scratch / "home"), "LANG": "C.UTF-8"}
        for folder in ["home", "cases"]:
            (scratch / folder).mkdir()
        shown = json.loads(subprocess.check_output([binary, "show", "blobs", "--format", "json"]))
        self.cases = []
        for case in shown["exercises"][0]["cases"]:
            self.cases.append(scratch / "cases" / f"{case['name']}.in")
            self.cases[-1].write_text(case["input"])
            self.cases[-1].with_suffix(".out").write_text(case["expected"])

    def shell(self, command: str, folder: Path) -> bool:
        ran = subprocess.run(["sh", "-c", command], cwd=folder, env=self.env, capture_output=True, check=False)
        return ran.returncode == 0

    def command(self, side: str, language: str) -> str:
        """The shell command with which another grader grades the submission in the working folder."""
        build, run = BY_HAND[language]
        if language == "matlab":
            run = f"sh -c 'cat > input.txt; exec {run}'"
        cases = self.scratch / "cases"
        if side == "loop":
            each = f"{run} < $i | cmp -s - ${{i%.in}}.out || failed=1"
            return f"{build} || exit; failed=0; for i in {cases}/*.in; do {each}; done; exit $failed"
        if side == "oj":
            return f"{build} && {self.tools}/bin/python -c {shlex.quote(OJ)} test -d {cases} -c {shlex.quote(run)}"
        if side == "floor":
            return f"python3 {HERE}/floor.py blobs.py {cases}/*.in"
        checks = self.scratch / f"checks-{language}"
        checks.mkdir(exist_ok=True)
        (checks / ".cs50.yml").write_text("check50: true\n")
        check = '@check50.check({})\ndef {}():\n    """{}"""\n    check50.run({!r}){}.exit(0, timeout=60)\n'
        parts = ["import check50\n", check.format("", "builds", "builds", build, "")]
        for number, case in enumerate(self.cases):
            expect = f".stdout({'^' + case.with_suffix('.out').read_text()!r}, timeout=60)"
            parts.append(check.format("builds", f"case{number}", case.stem, f"{run} < {case}", expect))
        (checks / "__init__.py").write_text("\n".join(parts))
        return f"{self.tools}/bin/check50 --dev {checks} -o json | grep -c '\"passed\": true' | grep -qx {len(parts) - 1}"

    def grade(self, side: str, language: str, folder: Path) -> int:
        """Grades a class, and returns how many passed every case."""
        if side in ("gradewright", "cold"):
            command = [str(self.binary), "grade", "blobs", "class", "--no-cache", "--format", "json"]
            printed = subprocess.check_output(
                command + ["--cold"] * (side == "cold"), cwd=folder, env=self.env, stderr=subprocess.DEVNULL
            )
            results = json.loads(printed)
            assert results["sandbox"] != "none", "the sandbox must be on"
            return sum(record["score"] == 100 for record in results["submissions"])
        line = self.command(side, language)
        with ThreadPoolExecutor(self.jobs) as pool:
            return sum(pool.map(lambda student: self.shell(line, student), (folder / "class").iterdir()))

    def time(self, side: str, language: str, students: int, has_wrong: bool) -> float:
        """Milliseconds of wall time for each submission."""
        with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
            correct = write_class(Path(folder, "class"), language, students, has_wrong)
            began = time.perf_counter()
            passed = self.grade(side, language, Path(folder))
            took = time.perf_counter() - began
        assert passed == correct, f"{side} passed {passed} {language} students, not {correct}"
        return took / students * 1000

    def time_check(self) -> str:
        write_class(self.scratch / "one", "python", 1, False)

        def median(command: str) -> float:
            times = []
            for _ in range(21):
                began = time.perf_counter()
                assert self.shell(f"exec {command}", self.scratch)
                times.append((time.perf_counter() - began) * 1000)
            return statistics.median(times)

        bare, check = median("python3 -c pass"), median(f"{self.binary} check blobs one/s00000/blobs.py")
        return f"check on one Python file: {check:.0f} ms; a bare start of Python: {bare:.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=BINARY)
    parser.add_argument("--languages", nargs="+", choices=list(PROGRAMS), default=list(PROGRAMS))
    parser.add_argument("--sides", nargs="+", choices=SIDES, default=SIDES)
    parser.add_argument("--classes", nargs="+", choices=["correct", "mixed"], default=["correct", "mixed"])
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--sample", type=int, help="a smaller class for the sides that share nothing between students")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--tools", type=Path, default=HERE.parent / "target/other-graders", help="a venv for oj and check50")
    args = parser.parse_args()
    if {"oj", "check50"} & set(args.sides) and not (args.tools / "bin/check50").exists():
        subprocess.run([sys.executable, "-m", "venv", args.tools], check=True)
        subprocess.run([args.tools / "bin/pip", "-q", "install", "online-judge-tools", "check50", "setuptools"], check=True)

    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), args.binary.resolve(), args.tools.resolve())
        print(f"ms a submission, median (least–most) of {args.runs}; {len(bench.cases)} cases, {bench.jobs} cores\n")
        print(f"| Language | Class | {' | '.join(args.sides)} |\n|---|---|{'--:|' * len(args.sides)}", flush=True)
        for language in args.languages:
            for kind in args.classes:
                times: dict[str, list[float]] = {side: [] for side in args.sides if side != "floor" or language == "python"}
                # The sides take turns, so that a change in the machine's speed touches them alike.
                for side in list(times) * args.runs:
                    students = args.students if side in ("gradewright", "floor") else args.sample or args.students
                    times[side].append(bench.time(side, language, students, kind == "mixed"))
                cells = {side: f"{statistics.median(t):.1f} ({min(t):.1f}–{max(t):.1f})" for side, t in times.items()}
                print(f"| {language} | {kind} | {' | '.join(cells.get(side, '') for side in args.sides)} |", flush=True)
        print(f"\n{bench.time_check()}")


if __name__ == "__main__":
    main()
