#!/usr/bin/env python3
"""Compares the CPU time that grading a correct class takes with the rule on recursion and without it."""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
from pathlib import Path

from classes import BINARY, PROGRAMS, Kind, write_class


def children_cpu() -> float:
    times = os.times()
    return times.children_user + times.children_system


def seconds(binary: Path, folder: Path, rule: str) -> float:
    command = [str(binary), "grade", "blobs", "class", "--no-cache", "--format", "json"]
    began = children_cpu()
    printed = subprocess.check_output([*command, f"--set=code.recursion={rule}"], cwd=folder, stderr=subprocess.DEVNULL)
    took = children_cpu() - began
    for record in json.loads(printed)["submissions"]:
        assert record["score"] == 100
        assert record.get("recursion") == ("observed" if rule == "required" else None)
    return took


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=BINARY)
    parser.add_argument("--languages", nargs="+", choices=list(PROGRAMS), default=list(PROGRAMS))
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    binary = args.binary.resolve()

    print("| Language | Added CPU time, median (least to most) |\n|---|--:|", flush=True)
    for language in args.languages:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            write_class(folder / "class", Kind(language), args.students)
            # The first run also tests the toolchain. After it the two take turns.
            seconds(binary, folder, "optional")
            pairs = [[seconds(binary, folder, rule) for rule in ("required", "optional")] for _ in range(args.runs)]
        added = [checked / unchecked - 1 for checked, unchecked in pairs]
        print(f"| {language} | {statistics.median(added):.0%} ({min(added):.0%} to {max(added):.0%}) |", flush=True)


if __name__ == "__main__":
    main()
