#!/usr/bin/env python3
"""Grades ever larger classes of distinct Python submissions, one in three wrong, and watches the grader's own process."""

import argparse
import contextlib
import os
import subprocess
import tempfile
import time
from pathlib import Path

from classes import BINARY, Kind, write_class


def helpers(scratch: Path) -> int:
    """How many processes that the grader started are still there."""
    count = 0
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            count += str(scratch).encode() in (process / "environ").read_bytes() + (process / "mountinfo").read_bytes()
    return count


def measure(binary: Path, size: int) -> str:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        correct = write_class(folder / "class", Kind("python", is_mixed=True), size, hangs=False)
        (folder / "tmp").mkdir()
        began = time.perf_counter()
        env = {**os.environ, "TMPDIR": str(folder / "tmp")}
        quiet = subprocess.DEVNULL
        grader = subprocess.Popen([binary, "grade", "blobs", "class"], cwd=folder, env=env, stdout=quiet, stderr=quiet)
        peak, descriptors = 0, 0
        while grader.poll() is None:
            with contextlib.suppress(OSError, IndexError):
                peak = int(Path(f"/proc/{grader.pid}/status").read_text().split("VmHWM:")[1].split()[0])
                descriptors = max(descriptors, len(os.listdir(f"/proc/{grader.pid}/fd")))
            time.sleep(0.02)
        took = time.perf_counter() - began
        assert grader.returncode == 0
        assert (folder / "gradewright-results/results.json").read_text().count('"score": 100.0') == correct
        left = len(os.listdir(folder / "tmp")) + helpers(folder / "tmp")
        return f"| {size:,} | {took:.1f} | {took / size * 1000:.1f} | {peak / 1024:.0f} | {descriptors} | {left} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=BINARY)
    parser.add_argument("sizes", nargs="*", type=int, default=[300, 1_000, 10_000])
    args = parser.parse_args()
    print("| Submissions | Seconds | ms each | Peak MB | Most descriptors | Folders and processes left |")
    print("|--:|--:|--:|--:|--:|--:|")
    for size in args.sizes:
        print(measure(args.binary.resolve(), size), flush=True)


if __name__ == "__main__":
    main()
