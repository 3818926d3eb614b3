"""Times the search for a slip on each wrong program of the test corpus, whether or not it has one."""

import argparse
import csv
import json
import resource
import statistics
import subprocess
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from classes import BINARY, HERE


@dataclass
class Timing:
    wall: float
    cpu: float
    is_found: bool


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def check(binary: Path, exercise: str, folder: Path, flags: list[str]) -> Timing:
    command = [str(binary), "check", exercise, str(folder), "--no-shrink", "--format", "json", *flags]
    began, cpu = time.monotonic(), cpu_of_children()
    record = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)["submissions"][0]
    return Timing(time.monotonic() - began, cpu_of_children() - cpu, "slip" in record)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=BINARY)
    parser.add_argument("--corpus", type=Path, default=HERE.parent / "tests/corpus")
    arguments = parser.parse_args()
    searches: dict[str, list[Timing]] = defaultdict(list)
    with open(arguments.corpus / "labels.tsv", encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    for exercise, name, language, _, label, *_ in rows:
        if label == "wrong":
            folder = arguments.corpus / exercise / name
            plain = check(arguments.binary, exercise, folder, [])
            whole = check(arguments.binary, exercise, folder, ["--slips"])
            searches[language].append(Timing(whole.wall - plain.wall, whole.cpu - plain.cpu, whole.is_found))

    print("| Language | Programs | Slips found | Median wall | Median CPU | Most wall |\n|---|--:|--:|--:|--:|--:|")
    for language, timings in sorted(searches.items()):
        walls, found = [it.wall for it in timings], sum(it.is_found for it in timings)
        seconds = [statistics.median(walls), statistics.median(it.cpu for it in timings), max(walls)]
        print(f"| {language} | {len(timings)} | {found} | " + " | ".join(f"{it:.1f} s" for it in seconds) + " |")


if __name__ == "__main__":
    main()
