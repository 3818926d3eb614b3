"""The ways of grading a class that speed.py compares. Each gives the number of students who passed every case."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from classes import HERE, Kind, write_class

FLOOR = HERE / "floor"
OCTAVE = "octave-cli --norc --quiet --no-history --no-window-system"
QUICK_JVM = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData"
QUICK_GCC = "-pipe -no-pie" + " -fuse-ld=gold" * bool(shutil.which("ld.gold"))
QUICK_RUSTC = "--edition 2021 -A warnings -Ccodegen-units=1 -Clink-arg=-s -Crelocation-model=static"
# How to compile and run a submission by hand, in its folder.
BY_HAND = {
    "java": ("javac {file}", "java -cp . {name}"),
    "javascript": ("true", "node {file}"),
    "matlab": ("true", f"sh -c 'cat > input.txt; exec {OCTAVE} {{file}} < input.txt'"),
    "python": ("true", "python3 {file}"),
    "cpp": ("g++ {file} -o program", "./program"),
    "rust": ("rustc --edition 2021 -A warnings {file} -o program", "./program"),
    "c": ("gcc {file} -o program", "./program"),
}
EACH_CASE = "for i in {inputs}; do ./program < $i; done"
# The least work that keeps students and cases apart: once for the class, and then for each submission.
FLOORS = {
    "java": (
        f"java {QUICK_JVM} -cp {{floor}} CompileAll */{{file}}",
        f"java {QUICK_JVM} -cp {{floor}} Floor {{name}} {{inputs}}",
    ),
    "javascript": ("true", f"node --no-rehash-snapshot {FLOOR}/floor.js {{file}} {{inputs}}"),
    "matlab": ("true", f"LD_BIND_NOW=1 {OCTAVE} {FLOOR}/floor_forks.m {{name}} {{inputs}}"),
    "python": ("true", f"LD_BIND_NOW=1 python3 -S {FLOOR}/floor.py {{file}} {{inputs}}"),
    "cpp": (
        "grep '^#include' s00000/{file} > ../all.h && g++ ../all.h",
        f"g++ {QUICK_GCC} -include ../../all.h {{file}} -o program && {EACH_CASE}",
    ),
    "rust": ("true", f"rustc {QUICK_RUSTC} {{file}} -o program && {EACH_CASE}"),
    "c": ("true", f"gcc {QUICK_GCC} {{file}} -o program && {EACH_CASE}"),
}
OJ = "import onlinejudge_command.update_checking as u, onlinejudge_command.main as m; u.run = lambda: True; m.main()"
# What gradewright allows a case in Python and in Java.
LIMIT_SECONDS = 4


class Sides:
    """Every side runs with a cleared environment and a bare Python venv, on all the cores."""

    def __init__(self, scratch: Path, binary: Path, oj: Path) -> None:
        self.scratch, self.binary, self.oj_python = scratch, binary, oj / "bin/python"
        self.jobs = len(os.sched_getaffinity(0))
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", scratch / "bare"], check=True)
        sysroot = subprocess.check_output(["rustc", "--print", "sysroot"], text=True).strip()
        others = {str(Path(shutil.which(tool) or "/usr/bin/x").parent) for tool in ["node", "java", "octave-cli"]}
        path = [f"{scratch}/bare/bin", f"{sysroot}/bin", "/usr/bin", "/bin", *others]
        self.env = {"PATH": ":".join(path), "HOME": str(scratch / "home"), "LANG": "C.UTF-8"}
        (scratch / "home").mkdir()
        self.shell(f"javac -d floor {FLOOR}/*.java", scratch)

    def shell(self, command: str, folder: Path) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(["sh", "-c", command], cwd=folder, env=self.env, capture_output=True, check=False)

    def prepare(self, kind: Kind) -> None:
        """Does what is not timed: gradewright's test of the toolchain, which it keeps for a day, and `cases`."""
        folder = self.scratch / f"tested-{kind.language}-{kind.form}"
        if not folder.exists():
            write_class(folder, Kind(kind.language, form=kind.form), 1)
            self.shell(f"exec {self.binary} check blobs s00000", folder).check_returncode()
        self.cases(kind)

    def cases(self, kind: Kind) -> Path:
        """The folder of the puzzle's inputs, each beside what the class's right program prints for it."""
        folder = self.scratch / f"cases-{kind.puzzle}-{kind.language}"
        if not folder.exists():
            write_class(folder, Kind(kind.language, kind.puzzle), 1)
            shown = json.loads(subprocess.check_output([self.binary, "show", kind.puzzle, "--format", "json"]))
            for case in shown["exercises"][0]["cases"]:
                (folder / f"{case['name']}.in").write_text(case["input"])
            build, run = self.by_hand(kind)
            record = f"{build} && for i in ../*.in; do {run} < $i > ${{i%.in}}.out || exit; done"
            self.shell(record, folder / "s00000").check_returncode()
            shutil.rmtree(folder / "s00000")
        return folder

    @staticmethod
    def by_hand(kind: Kind) -> list[str]:
        return [step.format(file=kind.template().name, name=kind.template().stem) for step in BY_HAND[kind.language]]

    def count(self, passes: Callable[[Path], bool], folder: Path) -> int:
        with ThreadPoolExecutor(self.jobs) as pool:
            return sum(pool.map(passes, sorted((folder / "class").iterdir())))

    def gradewright(self, kind: Kind, folder: Path) -> int:
        graded = self.shell(f"exec {self.binary} grade {kind.puzzle} class --no-cache --format json", folder)
        results = json.loads(graded.stdout)
        assert results["sandbox"] != "none", "the sandbox must be on"
        return sum(it["score"] == 100 and it["recursion"] == "observed" for it in results["submissions"])

    def loop(self, kind: Kind, folder: Path) -> int:
        build, run = self.by_hand(kind)
        each = f"{run} < $i | cmp -s - ${{i%.in}}.out || failed=1"
        line = f"{build} || exit; failed=0; for i in {self.cases(kind)}/*.in; do {each}; done; exit $failed"
        return self.count(lambda student: self.shell(line, student).returncode == 0, folder)

    def oj(self, kind: Kind, folder: Path) -> int:
        build, run = self.by_hand(kind)
        test = f"test -d {self.cases(kind)} -t {LIMIT_SECONDS} -c {shlex.quote(run)}"
        line = f"{build} && {self.oj_python} -c {shlex.quote(OJ)} {test}"
        return self.count(lambda student: self.shell(line, student).returncode == 0, folder)

    def floor(self, kind: Kind, folder: Path) -> int:
        inputs = sorted(self.cases(kind).glob("*.in"))
        expected = b"".join(path.with_suffix(".out").read_bytes() for path in inputs)
        file, floor = kind.template(), self.scratch / "floor"
        once, each = (
            step.format(file=file.name, name=file.stem, floor=floor, inputs=shlex.join(map(str, inputs)))
            for step in FLOORS[kind.language]
        )
        self.shell(once, folder / "class").check_returncode()
        return self.count(lambda student: self.shell(each, student).stdout == expected, folder)
