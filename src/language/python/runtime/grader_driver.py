"""What an exercise's own driver is given: the student's function, `student`, `accepts` and `Complaint`."""

import sys

from grader_function import Muted, Submission, Unreachable, guess_object

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Complaint(Exception):
    """Shown to the student as it is, with no exception's name before it."""


class Names:
    """`student.Maze` is what the student's code or the course's calls `Maze`."""

    def __init__(self, find: "Callable[[str], object]") -> None:
        self.__find = find

    def __getattr__(self, name: str) -> object:
        return self.__find(name)


class Driver:
    def __init__(self, submission: Submission) -> None:
        self.submission = submission
        self.module: Any = None
        self.function: Callable[..., object] | None = None

    def given(self) -> "dict[str, object]":
        helpers = {"student": Names(self.find), "accepts": self.accepts, "Complaint": Complaint}
        return {**helpers, self.submission.name: self.call}

    def loaded(self) -> "Any":
        if self.module is None:
            with Muted():
                self.module = self.submission.load({})
        return self.module

    def find(self, name: str) -> object:
        for module in (self.loaded(), *self.submission.helpers().values()):
            if hasattr(module, name):
                return getattr(module, name)
        raise Complaint(f"{name} is never defined")

    def function_in(self, module: "Any", arguments: "tuple[object, ...]") -> "Any":
        name = self.submission.name
        try:
            owner = self.submission.owner(module)
        except Unreachable:
            raise Complaint(f"{name} is never defined") from None
        return getattr(owner if owner is module else guess_object(owner, arguments), name)

    def accepts(self, *arguments: object) -> bool:
        """Whether the function takes arguments of these types, by a trial that leaves no trace."""
        set_aside = self.forget_helpers()
        with Muted():
            try:
                function = self.function_in(self.submission.load({}), arguments)
                hints = getattr(function, "__annotations__", {})
                wanted = sum(hint in (int, "int") for name, hint in hints.items() if name != "return")
                if wanted > len(arguments) - 1 and not all(isinstance(value, int) for value in arguments):
                    return False
                function(*arguments)
            except (RecursionError, SystemExit):
                return True
            except Exception:  # noqa: BLE001 (any failure is a no)
                return False
            finally:
                self.forget_helpers()
                sys.modules.update(set_aside)
        return True

    def forget_helpers(self) -> "dict[str, Any]":
        return {name: sys.modules.pop(name) for name in self.submission.helpers()}

    def call(self, *arguments: object) -> object:
        prints = self.submission.job["function_prints"]
        try:
            with Muted():
                self.function = function = self.function or self.function_in(self.loaded(), arguments)
                if not prints:
                    return function(*arguments)
            return function(*arguments)
        except SystemExit as leaving:
            if prints:
                raise
            complaint = Complaint(f"{self.submission.name} ended the program instead of returning its answer")
            raise complaint.with_traceback(leaving.__traceback__) from None
        except NameError as error:
            raise self.submission.cause_of(error) from None
