"""Grades C submissions with the Windows build, under Wine. Run by scripts/check-platforms."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from pathlib import Path

SCRATCH = Path(sys.argv[1])
CORRECT = Path(__file__).parents[2] / "tests/samples/misbehaving/correct/blobs.c"
ENVIRONMENT = {**os.environ, "WINEDEBUG": "-all", "WINEPATH": "Z:" + str(SCRATCH / "bin").replace("/", "\\")}

# Each ends by itself within a minute or two, should the grader fail to stop it.
SPIN = "for (time_t start = time(0); time(0) < start + 100;) {}"
CHILD = f'if (argc > 1) {{ {SPIN} return 0; }} _spawnl(_P_NOWAIT, _pgmptr, "child", "{SCRATCH.name}", NULL);'
FAILURES = {
    "endless": (SPIN, "timeout"),
    "endless-with-child": (CHILD + SPIN, "timeout"),
    "asleep": ("Sleep(100000);", "timeout"),
    "floods": ('for (int i = 0; i < 300000; i++) printf("%100d", i);', "output-limit"),
    "null-pointer": ("*(volatile int *)0 = 1;", "runtime-error"),
}
TEMPLATE = """#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <windows.h>
int main(int argc, char **argv) { %s return 0; }
"""


def on_linux(argument):
    drives = Path(os.environ["WINEPREFIX"]) / "dosdevices"
    return re.sub(r"([A-Z]):\\", lambda drive: f"{drives}/{drive[1].lower()}:/", argument).replace("\\", "/")


def serve_compiler():
    request = SCRATCH / "bin/gcc.exe.request"
    while True:
        time.sleep(0.05)
        if request.exists():
            folder, *arguments = map(on_linux, request.read_text().splitlines())
            request.unlink()
            ran = subprocess.run(["x86_64-w64-mingw32-gcc", *arguments], cwd=folder, capture_output=True, check=False)
            draft = request.with_suffix(".answer")
            draft.write_bytes(bytes([ran.returncode]) + ran.stdout + ran.stderr)
            draft.rename(request.with_suffix(".reply"))


def gradewright(*arguments):
    # Files, not pipes, which Wine's own servers would hold open.
    with open(SCRATCH / "printed", "w+") as printed:
        command = ["wine", SCRATCH / "bin/gradewright.exe", *arguments, "--format", "json"]
        subprocess.run(command, cwd=SCRATCH, env=ENVIRONMENT, stdout=printed, timeout=300, check=False)
        printed.seek(0)
        return json.load(printed)


def children_left():
    listing = subprocess.run(["ps", "-A", "-ww", "-o", "args="], capture_output=True, text=True, check=True).stdout
    return [line for line in listing.splitlines() if f"child {SCRATCH.name}" in line]


def main():
    threading.Thread(target=serve_compiler, daemon=True).start()
    assert gradewright("doctor")["sandbox"] == "none"

    (SCRATCH / "class/correct").mkdir(parents=True)
    (SCRATCH / "class/correct/blobs.c").write_text(CORRECT.read_text())
    record = gradewright("check", "blobs", "class/correct")["submissions"][0]
    assert record["score"] == record["max_score"], record
    print(f"correct: {len(record['cases'])} cases pass")

    first_case = record["cases"][0]["name"]
    for name, (body, verdict) in FAILURES.items():
        (SCRATCH / f"{name}.c").write_text(TEMPLATE % body)
        record = gradewright("check", "blobs", f"{name}.c", "--case", first_case)["submissions"][0]
        assert record["cases"] and record["cases"][0]["verdict"] == verdict, (name, record)
        print(f"{name}: {verdict}: {record['cases'][0]['message']}")
        assert not children_left()

    record = gradewright("grade", "blobs", "class", "--no-sandbox")["submissions"][0]
    assert record["score"] == record["max_score"], record
    print("grade: full marks")


try:
    main()
finally:
    subprocess.run(["wineserver", "--wait"], timeout=60, check=False)
