"""Runs a student's program as `python program.py` would: once, or in a fork for each case.

Arguments: `check`, `run` or `serve`; the job, as a literal; the program's own arguments.
Every start pays for what is here, so it imports only what the interpreter has built in or frozen.
"""

# Running strangers' code, and outliving whatever it raises, is the job here.
# ruff: noqa: BLE001, S102, S112

import _frozen_importlib_external as importer  # type: ignore[import-not-found, unused-ignore]
import _signal  # type: ignore[import-not-found]
import _sitebuiltins
import builtins
import gc
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    import os
    from types import CodeType
    from typing import Any, NoReturn
else:
    # What `os` takes its functions from. The rest of it takes a tenth of a start to load.
    os = importer._os

MODE = sys.argv[1]
JOB: "dict[str, Any]" = eval(sys.argv[2])
OURS = sys.path.pop(0)
# The frames under the student's first: this module, `run` and `exec`.
OUR_FRAMES = 3
# Importing these does something that the student's own import must be the one to do.
NOT_AHEAD = {"antigravity", "this", "__hello__", "__phello__", "idlelib", "test", "tkinter", "turtle", "turtledemo"}
# Loaded before any program starts, so that a file of the same name never replaces them.
ALWAYS_STANDARD = {"abc", "codecs", "encodings", "io", "os", "site", "stat", *sys.builtin_module_names}
CONSOLE_COMMANDS = {"", "cls", "clear", "pause", "color", "title", "chcp", "mode"}


def report(error: BaseException, kind: str = "") -> None:
    flush()
    sys.path.insert(0, OURS)
    import grader_crash

    grader_crash.report(error, kind, JOB)


def flush(*_: object) -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        try:
            if stream:
                stream.flush()
        except Exception:
            continue


def compile_file(path: str) -> "CodeType":
    with open(path, encoding="utf-8") as file:
        text = file.read()
    if JOB["function"] and not path.startswith(OURS):
        return grader_function.compile_without_demo(text, path, JOB)
    return compile(text, path, "exec")


def load_standard_modules() -> None:
    standard = getattr(sys, "stdlib_module_names", ())
    tops = {name: name.partition(".")[0] for name in JOB["other_modules"]}
    if any(top not in standard or top == "importlib" for top in tops.values()):
        import site

        site.main()
    for name, top in tops.items():
        if top in standard and top not in NOT_AHEAD:
            try:
                __import__(name)
            except Exception:
                continue
    for name in set(JOB["own_modules"]) - ALWAYS_STANDARD:
        sys.modules.pop(name, None)


def is_daemon_thread() -> bool:
    current = getattr(sys.modules.get("threading"), "current_thread", None)
    return bool(current and current().daemon)


def excuse_pauses() -> None:
    """Animation is not wrong, but nobody is watching."""
    sleep, system = time.sleep, os.system

    def skip_sleep(seconds: float) -> None:
        if not 0 <= seconds < JOB["longest_pause"]:
            # Python aborts if it exits while a daemon thread is writing the output.
            if not is_daemon_thread():
                flush()
            sleep(seconds)

    def skip_console(command: str) -> int:
        return 0 if str(command).strip().partition(" ")[0].lower() in CONSOLE_COMMANDS else system(command)

    vars(time)["sleep"] = skip_sleep
    vars(os).update(system=skip_console, get_terminal_size=lambda *_: os.terminal_size((80, 24)))


def hide_settings() -> None:
    settings: Any = os.environ
    for name in (b"GRADEWRIGHT_REQUESTS", b"GRADEWRIGHT_REPLIES", b"LD_BIND_NOW"):
        if settings.pop(name, None):
            os.unsetenv(name)


def limit_depth() -> None:
    """Gives the student all the depth that they ask for, short of running out of memory first."""
    set_limit = sys.setrecursionlimit
    set_limit(sys.getrecursionlimit() + OUR_FRAMES)
    if JOB["deepest"]:
        vars(sys)["setrecursionlimit"] = lambda depth: set_limit(min(depth, JOB["deepest"]) + OUR_FRAMES)


def join_package(top: str, below: str) -> None:
    """Lets the main file's relative imports work, as `python -m` does."""
    sys.modules["__package"] = type(sys)("__package")
    sys.modules["__package"].__path__ = [top]
    spec = importer._bootstrap.ModuleSpec  # type: ignore[attr-defined, unused-ignore]
    MAIN.__spec__ = spec(f"__package.{below}main", None)


def display(*shown: "Any", raw: bool = False, **_: object) -> None:
    """Prints the text of what a notebook shows."""
    print(*(bundle.get("text/plain", "") if raw else bundle for bundle in shown))


def compile_sources() -> None:
    COMPILED.update({path: compile_file(path) for path in [JOB["main"], *JOB["helpers"]]})


def prepare() -> "CodeType":
    """Does all that is the same in every case. No student code runs here."""
    compile_sources()
    get_code = importer.SourceFileLoader.get_code

    def get_compiled(loader: "Any", name: str) -> "Any":
        return COMPILED.get(loader.path) or get_code(loader, name)

    importer.SourceFileLoader.get_code = get_compiled  # type: ignore[method-assign, assignment, unused-ignore]
    vars(builtins).update({name: _sitebuiltins.Quitter(name, "Ctrl-D") for name in ("exit", "quit")})
    vars(builtins)["help"] = _sitebuiltins._Helper()
    if JOB["main"].endswith(".ipynb"):
        vars(builtins)["display"] = display
    load_standard_modules()
    if "threading" in sys.modules:
        vars(sys.modules["threading"])["excepthook"] = report_thread
    first, *others = JOB["folders"]
    sys.path[:] = [*dict.fromkeys([JOB["shown_folder"], first]), *sys.path, *others]
    sys.argv = [JOB["shown_main"], *sys.argv[3:]]
    if hasattr(_signal, "setitimer"):
        _signal.signal(_signal.SIGPROF, flush)
    limit_depth()
    vars(MAIN).update(__file__=sys.argv[0], __builtins__=builtins, __cached__=None, __annotations__={})
    sys.modules["__main__"] = MAIN
    if JOB["package"]:
        join_package(*JOB["package"])
    return code_to_run()


def code_to_run() -> "CodeType":
    if not JOB["function"]:
        return COMPILED[JOB["main"]]
    submission = grader_function.Submission(COMPILED[JOB["main"]], JOB)
    if JOB["has_driver"]:
        vars(MAIN).update(grader_driver.Driver(submission).given())
        return compile_file(f"{OURS}/driver.py")
    vars(MAIN)["harness"] = grader_harness.Harness(submission)
    return compile("harness.run()", "<harness>", "exec")


def report_thread(failure: "Any") -> None:
    if failure.exc_type is not SystemExit:
        report(failure.exc_value)


def serve(code: "CodeType") -> "CodeType":
    """Returns in a new child for each request. The request `load` says that the sources have changed."""
    gc.freeze()
    os.write(4, b"ready\n")
    for request in iter(lambda: os.read(3, 4096), b""):
        if request.startswith(b"load"):
            compile_sources()
            code = code_to_run()
        child = os.fork()
        if child == 0:
            os.closerange(3, 5)
            return code
        status = os.waitpid(child, 0)[1]
        os.write(4, b"signal %d\n" % (status & 127) if status & 127 else b"exit %d\n" % (status >> 8))
    os._exit(0)


def run(code: "CodeType") -> int:
    if hasattr(_signal, "setitimer"):
        # What was printed should be seen even if the program is then stopped for its time.
        _signal.setitimer(_signal.ITIMER_PROF, JOB["cpu_seconds"] * 0.7)
    if JOB["sites"] and os.access(".gradewright-trace", os.F_OK):
        grader_probe.Probes(JOB["sites"], os.stat(".gradewright-trace").st_size, os).start()
    try:
        exec(code, vars(MAIN))
    except SystemExit as leaving:
        if leaving.code is None or isinstance(leaving.code, int):
            return (leaving.code or 0) & 255
        flush()
        os.write(1, f"{leaving.code}\n".encode(errors="replace"))
        return 1
    except MemoryError:
        vars(MAIN).clear()
        flush()
        os.write(2, b"\n\x1egradewright\nmemory\nMemoryError\n")
        return 1
    except BaseException as error:
        report(error)
        return 1
    return 0


def leave(status: int) -> "NoReturn":
    """Does what a program can notice of a normal exit, which would take longer than most cases do."""
    try:
        for module, step in (("threading", "_shutdown"), ("atexit", "_run_exitfuncs")):
            if hasattr(sys.modules.get(module), step):
                getattr(sys.modules[module], step)()
        flush()
        if JOB["holds_files"]:
            vars(MAIN).clear()
            flush()
    finally:
        os._exit(status)


COMPILED: "dict[str, CodeType]" = {}
LAUNCHER = sys.modules["__main__"]
MAIN = type(sys)("__main__")
hide_settings()
excuse_pauses()
if not hasattr(sys, "_stdlib_dir"):
    # Before Python 3.11, a student's file could take the place of a part of it.
    __import__("os")
sys.path.insert(0, OURS)
if JOB["sites"]:
    import grader_probe
if JOB["function"]:
    import grader_function

    if JOB["has_driver"]:
        import grader_driver
    else:
        import grader_harness
del sys.path[0]
try:
    CODE = prepare()
except (SyntaxError, ValueError, RecursionError, MemoryError) as unreadable:
    report(unreadable, "syntax")
    sys.exit(1)
except Exception as failure:
    report(failure, "driver")
    sys.exit(1)
if MODE == "serve":
    leave(run(serve(CODE)))
if MODE == "run":
    sys.exit(run(CODE))
