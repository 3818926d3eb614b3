"""The least that grading a Python file can cost: one start, and a fork for each case, with no sandbox or judge."""

import os
import sys

with open(sys.argv[1], encoding="utf-8") as source:
    code = compile(source.read(), sys.argv[1], "exec")
for case in sys.argv[2:]:
    reading, writing = os.pipe()
    if os.fork() == 0:
        os.dup2(os.open(case, os.O_RDONLY), 0)
        os.dup2(writing, 1)
        exec(code, {"__name__": "__main__"})
        sys.stdout.flush()
        os._exit(0)
    os.close(writing)
    with open(reading, "rb") as printed, open(case[:-2] + "out", "rb") as expected:
        if printed.read() != expected.read():
            sys.exit(1)
    os.wait()
