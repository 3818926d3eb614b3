"""Loads the student's function without the demo, prompts and prints around it."""

import _ast as ast
import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import CodeType
    from typing import Any

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
# Top-level code that reaches one of these is a demo or a main program.
OUTSIDE_WORLD = {"input", "stdin", "argv", "parse_args", "exit", "quit", "_exit", "unittest", "testmod"}
GUARD = "try: pass\nexcept BaseException as __failure__: __failures__.append(__failure__)"
# The harness supplies this, to put the case's state back in the place of a demo's.
RESTORE = "__restore__()"
# The compiler's flag for `from __future__ import annotations`.
LAZY_ANNOTATIONS = 0x1000000


class GraderFault(Exception):
    """Our own code or the exercise's driver has failed, which must cost the student no mark."""


class Unreachable(Exception):
    """The function is not defined once the code has loaded."""


def nodes(top: "ast.AST") -> "list[Any]":
    found = [top]
    for node in found:
        for field in node._fields:
            value = getattr(node, field, None)
            parts = value if type(value) is list else [value]
            found += [part for part in parts if isinstance(part, ast.AST)]
    return found


def names(top: "ast.AST") -> "set[str]":
    return {getattr(node, "id", None) or getattr(node, "attr", "") for node in nodes(top)}


def demo_names(body: "list[Any]", function: str) -> "set[str]":
    """The function, the outside world, and every function that reaches either."""
    functions = [node for node in body if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef))]
    uses = {node.name: names(node) for node in functions}
    reached = {function, *OUTSIDE_WORLD}
    while more := {name for name, used in uses.items() if used & reached} - reached:
        reached |= more
    return reached


def is_demo(node: "Any", function: str, reached: "set[str]") -> bool:
    if isinstance(node, ast.Assign):
        assigned = names(node.targets[0])
        if "stdout" in assigned:
            return True
        if isinstance(node.value, ast.Lambda) or function in assigned:
            return False
    # A helper that is tried out here would leave its marks on the case.
    called = getattr(getattr(node, "value", None), "func", None)
    if isinstance(node, ast.Assert) or (isinstance(node, ast.Expr) and getattr(called, "id", "") == "print"):
        return True
    parts = nodes(node)
    defines = not isinstance(node, ast.While) and any(isinstance(part, DEFINITIONS) for part in parts)
    runs = any(isinstance(part, ast.Call) for part in parts)
    return runs and not defines and bool(names(node) & reached)


def parse(text: str, path: str) -> "Any":
    return compile(text, path, "exec", ast.PyCF_ONLY_AST)


def restoring(body: "list[Any]", path: str) -> "list[Any]":
    """The statements, with the state put back after each, so that `ROWS = len(maze)` measures the case."""
    return [statement for node in body for statement in (node, *parse(RESTORE, path).body)]


def compile_without_demo(text: str, path: str, job: "dict[str, Any]") -> "CodeType":
    """Keeps the statements that set the function up. One that fails does not stop the rest."""
    module = parse(text, path)
    statements = []
    for node in module.body:
        if isinstance(node, ast.If) and "__name__" in names(node.test):
            statements += [inner for inner in node.body if isinstance(inner, (ast.Assign, *DEFINITIONS))]
        else:
            statements.append(node)
    has_other_code = not all(isinstance(node, DEFINITIONS) for node in statements)
    reached = demo_names(statements, job["function"]) if has_other_code else set()
    futures, kept = [], []
    for node in statements:
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            futures.append(node)
        elif isinstance(node, DEFINITIONS) or not is_demo(node, job["function"], reached):
            if job["has_state"] and isinstance(node, ast.ClassDef):
                node.body = restoring(node.body, path)
            guard = parse(GUARD, path).body[0]
            guard.body = [node]
            kept.append(guard)
    module.body = futures + (restoring(kept, path) if job["has_state"] else kept)
    # The sites that ask for a `class Solution` import the names of types for it.
    flags = LAZY_ANNOTATIONS if job["owner"] == "Solution" else 0
    try:
        code: CodeType = compile(module, path, "exec", flags)
    except (SyntaxError, ValueError) as error:
        # Raises the student's own error, if it is theirs.
        compile(text, path, "exec")
        raise GraderFault(f"the function could not be parted from its demo: {error}") from None
    return code


class Muted:
    """Throws away what is printed, by whatever means."""

    def __enter__(self) -> None:
        self.stream = sys.stdout
        self.stream.flush()
        self.descriptor = os.dup(1)
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, 1)
        os.close(nowhere)

    def __exit__(self, *_: object) -> None:
        sys.stdout.flush()
        self.stream.flush()
        os.dup2(self.descriptor, 1)
        os.close(self.descriptor)


class Submission:
    def __init__(self, code: "CodeType", job: "dict[str, Any]") -> None:
        self.code, self.job, self.name = code, job, job["function"]
        self.failures: list[BaseException] = []
        vars(builtins)["__failures__"] = self.failures

    def load(self, given: "dict[str, object]") -> "Any":
        """A fresh copy of the student's main module, which starts with the `given` globals."""
        module = sys.modules["submission"] = type(sys)("submission")
        module.__file__, module.__spec__ = sys.argv[0], sys.modules["__main__"].__spec__
        # A pause for Enter goes on at once, and takes none of the case.
        vars(module).update({"input": lambda prompt="": "", **given})
        exec(self.code, vars(module))  # noqa: S102 (this is the job)
        return module

    def owner(self, module: "Any") -> "Any":
        """The class that has the function, or else the module."""
        owner = module
        try:
            for name in filter(None, self.job["owner"].split(".")):
                owner = getattr(owner, name)
            getattr(owner, self.name)
        except AttributeError:
            raise self.failures[-1] if self.failures else Unreachable() from None
        return owner

    def helpers(self) -> "dict[str, Any]":
        """The student's and the course's other modules that have been loaded, by name."""
        loaded = {name: sys.modules.get(name) for name in self.job["own_modules"]}
        files = self.job["helpers"]
        return {name: module for name, module in loaded.items() if getattr(module, "__file__", 0) in files}

    def cause_of(self, error: NameError) -> BaseException:
        """A name may be missing because its import failed."""
        return next((one for one in self.failures if isinstance(one, ImportError)), error)


def guess_object(kind: "Any", arguments: "Sequence[object]") -> object:
    """An object to call a method on, where nothing says how to make one."""
    for passed in ((), arguments[:1]):
        try:
            return kind(*passed)
        except TypeError:
            continue
    return kind.__new__(kind)
