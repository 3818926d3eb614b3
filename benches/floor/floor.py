"""One start of Python, and a fork for each case. Arguments: the program, then the inputs."""

import os
import sys

with open(sys.argv[1], encoding="utf-8") as source:
    code = compile(source.read(), sys.argv[1], "exec")
for case in sys.argv[2:]:
    if os.fork() == 0:
        os.dup2(os.open(case, os.O_RDONLY), 0)
        exec(code, {"__name__": "__main__"})
        sys.stdout.flush()
        os._exit(0)
    os.wait()
