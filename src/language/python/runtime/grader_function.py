"""Gives a driver the student's function, without the demo, prompts and prints around it."""

import _ast as ast
import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
# Top-level code that reaches one of these is a demo or a main program.
OUTSIDE_WORLD = {"input", "stdin", "argv", "parse_args", "exit", "quit", "_exit", "unittest", "testmod"}
GUARD = "try: pass\nexcept BaseException as __failure__: __failures__.append(__failure__)"


class Complaint(Exception):
    """Shown to the student as it is, with no exception's name before it."""


def nodes(top: "ast.AST") -> "list[Any]":
    found = [top]
    for node in found:
        for field in node._fields:
            value = getattr(node, field, None)
            found += [part for part in (value if type(value) is list else [value]) if isinstance(part, ast.AST)]
    return found


def names(top: "ast.AST") -> "set[str]":
    return {getattr(node, "id", None) or getattr(node, "attr", "") for node in nodes(top)}


def demo_names(body: "list[Any]", function: str) -> "set[str]":
    """The function, the outside world, and every function that reaches either."""
    uses = {node.name: names(node) for node in body if isinstance(node, ast.FunctionDef)}
    reached = {function, *OUTSIDE_WORLD}
    while more := {name for name, used in uses.items() if used & reached} - reached:
        reached |= more
    return reached


def compile_without_demo(text: str, path: str, function: str) -> "CodeType":
    """Keeps the statements that set the function up. One that fails does not stop the rest."""
    module: Any = compile(text, path, "exec", ast.PyCF_ONLY_AST)
    statements = []
    for node in module.body:
        if isinstance(node, ast.If) and "__name__" in names(node.test):
            statements += [inner for inner in node.body if isinstance(inner, (ast.Assign, *DEFINITIONS))]
        else:
            statements.append(node)
    demo = None
    module.body = []
    for node in statements:
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            module.body.insert(0, node)
            continue
        if not isinstance(node, DEFINITIONS):
            demo = demo or demo_names(statements, function)
            parts = nodes(node)
            defines = not isinstance(node, ast.While) and any(isinstance(part, DEFINITIONS) for part in parts)
            runs = any(isinstance(part, ast.Call) for part in parts)
            binds = isinstance(node, ast.Assign) and (
                isinstance(node.value, ast.Lambda) or function in names(node.targets[0])
            )
            redirects = isinstance(node, ast.Assign) and "stdout" in names(node.targets[0])
            if redirects or (runs and not defines and not binds and names(node) & demo):
                continue
        guard: Any = compile(GUARD, path, "exec", ast.PyCF_ONLY_AST)
        guard.body[0].body = [node]
        module.body += guard.body
    code: CodeType = compile(module, path, "exec")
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
        self.loaded: Callable[..., object] | None = None
        vars(builtins)["__failures__"] = self.failures

    def for_driver(self) -> "dict[str, object]":
        return {"accepts": self.accepts, "Complaint": Complaint, self.name: self.call}

    def load(self, arguments: "tuple[object, ...]") -> "Any":
        """The function, from a fresh copy of the student's modules."""
        for name in self.job["own_modules"]:
            if getattr(sys.modules.get(name), "__file__", None) in self.job["helpers"]:
                del sys.modules[name]
        module = sys.modules["submission"] = type(sys)("submission")
        module.__file__ = sys.argv[0]
        # A pause for Enter goes on at once, and takes none of the case.
        vars(module)["input"] = lambda prompt="": ""
        exec(self.code, vars(module))  # noqa: S102 (this is the job)
        owner: Any = module
        try:
            for name in filter(None, self.job["owner"].split(".")):
                owner = getattr(owner, name)
            getattr(owner, self.name)
        except AttributeError:
            raise self.failures[-1] if self.failures else Complaint(f"{self.name} is never defined") from None
        return getattr(owner if owner is module else instance(owner, arguments), self.name)

    def accepts(self, *arguments: object) -> bool:
        """Whether the function takes arguments of these types, by a trial that leaves no trace."""
        with Muted():
            try:
                function = self.load(arguments)
                hints = getattr(function, "__annotations__", {})
                wanted = sum(hint in (int, "int") for name, hint in hints.items() if name != "return")
                if wanted > len(arguments) - 1 and not all(isinstance(value, int) for value in arguments):
                    return False
                function(*arguments)
            except (RecursionError, SystemExit):
                return True
            except Exception:  # noqa: BLE001 (any failure is a no)
                return False
        return True

    def call(self, *arguments: object) -> object:
        try:
            with Muted():
                self.loaded = function = self.loaded or self.load(arguments)
                if not self.job["function_prints"]:
                    return function(*arguments)
            return function(*arguments)
        except SystemExit as leaving:
            if self.job["function_prints"]:
                raise
            complaint = Complaint(f"{self.name} ended the program instead of returning its answer")
            raise complaint.with_traceback(leaving.__traceback__) from None
        except NameError as error:
            # The name may be missing because its import failed.
            raise next((one for one in self.failures if isinstance(one, ImportError)), error) from None


def instance(kind: "Any", arguments: "tuple[object, ...]") -> object:
    for passed in ((), arguments[:1]):
        try:
            return kind(*passed)
        except TypeError:
            continue
    return kind.__new__(kind)
