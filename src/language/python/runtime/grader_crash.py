"""Writes the account of a crash that `crash.rs` reads. Loaded only once there is one."""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

OURS = os.path.dirname(__file__)
MOST_FRAMES = 12
NEEDS_A_SCREEN = {"tkinter", "_tkinter", "turtle", "pygame", "_curses"}


def student_frames(error: BaseException) -> "dict[tuple[str, int, str], int]":
    """How often each line is on the stack, outermost first."""
    if isinstance(error, SyntaxError) and error.filename:
        return {(error.filename, error.lineno or 1, ""): 1}
    library = os.path.dirname(os.__file__)
    frames: dict[tuple[str, int, str], int] = {}
    step = error.__traceback__
    while step:
        code = step.tb_frame.f_code
        frame = (code.co_filename, step.tb_lineno, "" if code.co_name.startswith("<") else code.co_name)
        frames[frame] = frames.pop(frame, 0) + 1
        step = step.tb_next
    return {frame: times for frame, times in frames.items() if not frame[0].startswith((OURS, library, "<"))}


def faulty_driver_line(error: BaseException) -> int:
    """The driver's line, if the driver failed in a way that nothing of the student's can have caused."""
    step, line = error.__traceback__, 0
    while step:
        if step.tb_frame.f_code.co_filename == f"{OURS}/driver.py":
            line = step.tb_lineno
        step = step.tb_next
    is_before_student = "submission" not in sys.modules
    return line if not student_frames(error) and (is_before_student or isinstance(error, NameError)) else 0


def describe(error: BaseException, job: "dict[str, Any]") -> "tuple[str, str]":
    try:
        said = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:  # noqa: BLE001 (a student's `__str__` may raise anything)
        said = ""
    name = type(error).__name__
    message = f"{name}: {said}" if said else name
    if isinstance(error, ImportError):
        module = (error.name or "").partition(".")[0]
        if module in NEEDS_A_SCREEN or "libtk" in said:
            return "unsupported", "it draws in a window, and the grader has no screen"
        if isinstance(error, ModuleNotFoundError) and module not in job["own_modules"] + job["slips"]:
            return "unsupported", f"it imports {module}, which was not handed in and is not installed here"
    if type(error).__module__ in NEEDS_A_SCREEN:
        return "unsupported", "it draws in a window, and the grader has no screen"
    if name == "Complaint":
        return "crash", said
    if name == "GraderFault":
        return "driver", said
    if line := faulty_driver_line(error):
        return "driver", f"the exercise's Python driver, line {line}: {message}"
    if isinstance(error, RecursionError):
        return "stack-overflow", "RecursionError: maximum recursion depth exceeded"
    for kind, cause in (("end-of-input", EOFError), ("out-of-range", IndexError), ("memory", MemoryError)):
        if isinstance(error, cause):
            return kind, message
    return "crash", message


def report(error: BaseException, kind: str, job: "dict[str, Any]") -> None:
    guessed, message = describe(error, job)
    if isinstance(error, SyntaxError) and (error.filename or "").startswith(OURS):
        kind, message = "driver", f"the exercise's Python driver, line {error.lineno}: {message}"
    lines = ["", "\x1egradewright", kind or guessed, message.replace("\n", " ")[:300]]
    frames = list(student_frames(error).items())[::-1][:MOST_FRAMES]
    lines += [f"{file}\t{line}\t{function}\t{times}" for (file, line, function), times in frames]
    os.write(2, "\n".join([*lines, ""]).encode(errors="replace"))
