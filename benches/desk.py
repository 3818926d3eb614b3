#!/usr/bin/env python3
"""Times the marking desk's answers, for a class in which nearly everyone has been marked already."""

import argparse
import json
import re
import statistics
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path

from classes import BINARY, Kind, write_class

EXERCISE = """extends = "blobs"
builtin_cases = false
points = 20
rubric.style = { points = 4 }
"""
TIMED = 50


def prepare(binary: Path, folder: Path, size: int) -> None:
    """Grades a class on one case, and gives all but the timed students a score and a comment."""
    write_class(folder / "class", Kind("python", is_mixed=True), size, hangs=False)
    (folder / "hw/fixtures").mkdir(parents=True)
    (folder / "hw/exercise.toml").write_text(EXERCISE)
    (folder / "hw/fixtures/hook.in").write_text("1 0 1\n1 1 1\n")
    graded = subprocess.run([binary, "grade", "hw", "class", "--out", "out"], cwd=folder, capture_output=True)
    assert graded.returncode == 3, graded.stderr
    rows = ["student,exercise,criterion,points,comment,file,line"]
    for number in range(TIMED, size):
        rows += [f"s{number:05},hw,style,3,,,", f"s{number:05},hw,,-1,Comment {number % 40},blobs.py,4"]
    (folder / "out/marks").mkdir()
    (folder / "out/marks/m1.csv").write_text("\n".join(rows))


def timed(request: urllib.request.Request) -> tuple[float, str]:
    """The milliseconds until the whole answer is there, and the answer."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    began = time.perf_counter()
    with opener.open(request, timeout=60) as response:
        page = response.read().decode()
    return (time.perf_counter() - began) * 1000, page


def measure(address: str) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {"Next student": [], "Saving": []}
    headers = {"Content-Type": "application/json", "Origin": address.rsplit("/", 2)[0]}
    for number in range(TIMED):
        stem = f"s{number:05}"
        url = f"{address}students/{stem}.html"
        took, page = timed(urllib.request.Request(url))
        times["Next student"].append(took)
        students = [{"stem": stem, "version": re.findall(r'"version":"(\w+)"', page)[0]}]
        change = {"add": [{"criterion": "style", "points": "2"}]}
        edit = json.dumps({"exercise": 0, "students": students, "change": change})
        took, page = timed(urllib.request.Request(url, edit.encode(), headers))
        assert "style: 2 / 4" in page
        times["Saving"].append(took)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=BINARY)
    parser.add_argument("size", nargs="?", type=int, default=2_000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        prepare(args.binary.resolve(), Path(name), args.size)
        command = [args.binary.resolve(), "review", "out", "--marker", "m1", "--no-open"]
        with subprocess.Popen(command, cwd=name, stdout=subprocess.PIPE, text=True) as desk:
            assert desk.stdout
            try:
                times = measure(desk.stdout.readline().strip())
            finally:
                desk.kill()
    print("| | Median ms | Slowest ms |\n|---|--:|--:|")
    for action, all_times in times.items():
        print(f"| {action} | {statistics.median(all_times):.0f} | {max(all_times):.0f} |")


if __name__ == "__main__":
    main()
