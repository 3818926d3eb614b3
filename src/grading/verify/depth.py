"""Runs the Python program named by the first argument, and writes how deep its calls went to depth.txt.

If depth-call.json holds a function's name and its arguments, that function is called instead.
"""

import functools
import json
import os
import runpy
import sys
from types import FrameType

depth = 0
deepest = 0


def follow(_frame: FrameType, event: str, _value: object) -> None:
    global depth, deepest
    if event == "call":
        depth += 1
        deepest = max(deepest, depth)
    elif event == "return":
        depth -= 1


def main() -> None:
    sys.argv = sys.argv[1:]
    sys.path.insert(0, ".")
    work = functools.partial(runpy.run_path, sys.argv[0], run_name="__main__")
    if os.path.exists("depth-call.json"):
        with open("depth-call.json", encoding="utf-8") as file:
            name, arguments = json.load(file)
        work = functools.partial(runpy.run_path(sys.argv[0])[name], *arguments)
    sys.setprofile(follow)
    try:
        work()
    finally:
        sys.setprofile(None)
        with open("depth.txt", "w", encoding="ascii") as file:
            file.write(str(deepest))


main()
