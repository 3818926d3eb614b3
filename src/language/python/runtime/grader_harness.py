"""Makes the one call that the request asks for, and writes the reply. `contract/binding.rs` describes both.

For `state = { maze = "grid" }` and a file that says `maze = [...]` and then `ROWS = len(maze)`, the case's
maze is put back after the first statement, so the second one measures the case and not the demo.
"""

import builtins
import os
import sys

import grader_wire as wire
from grader_function import GraderFault, Muted, Submission, Unreachable, guess_object

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Pair(tuple):  # type: ignore[type-arg]
    """A row and a column, which one student compares with `(r, c)` and another with `[r, c]`."""

    __hash__ = tuple.__hash__

    def __eq__(self, other: object) -> bool:
        return tuple(self) == (tuple(other) if isinstance(other, list) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other


def build(value: "Any", containers: "list[Any]") -> "Any":
    """A fresh copy. The request has only lists, and `containers` says which of them are tuples or sets."""
    if isinstance(value, dict):
        return {key: build(item, []) for key, item in value.items()}
    if not isinstance(value, list):
        return value
    name, *inner = containers or ["list", []]
    items = [
        build(item, inner[place % len(inner)]) if isinstance(item, (list, dict)) else item
        for place, item in enumerate(value)
    ]
    return {"list": list, "tuple": tuple, "set": set, "pair": Pair}[name](items)


class Slot:
    def __init__(self, described: "list[Any]", containers: "list[Any]", earlier: "list[Slot]") -> None:
        self.target, self.name, self.owner, _, self.given, _, same_as, self.is_read_back = described
        self.containers = containers
        self.value: Any = build(self.given, containers) if same_as is None else earlier[same_as].value
        if self.owner and self.name.startswith("__") and not self.name.endswith("__"):
            self.name = f"_{self.owner.rpartition('.')[2].lstrip('_')}{self.name}"

    def restored(self) -> "Any":
        """Its value, still the same object, without whatever a demo has done to it."""
        fresh = build(self.given, self.containers)
        if isinstance(self.value, list) and self.value != fresh:
            self.value[:] = fresh
        elif isinstance(self.value, (dict, set)) and self.value != fresh:
            self.value.clear()
            self.value.update(fresh)
        return self.value


class Harness:
    def __init__(self, submission: Submission) -> None:
        self.submission, self.job = submission, submission.job
        self.slots: list[Slot] = []
        self.module: Any = None
        self.receiver: Any = None

    def run(self) -> None:
        reply_path = os.path.abspath(self.job["reply"])
        try:
            with open(self.job["request"], "rb") as request:
                keeps_prints, slots = wire.read(iter(request.read().decode().split()))
            for described, containers in zip(slots, self.job["containers"]):
                self.slots.append(Slot(described, containers, self.slots))
        except Exception as error:
            raise GraderFault(f"the Python harness could not read its request: {error!r}") from None
        try:
            with Muted():
                function = self.prepare()
                reply = "" if keeps_prints else self.call(function)
            reply = reply or self.call(function)
        except Unreachable:
            reply = "mismatch"
        except NameError as error:
            raise self.submission.cause_of(error) from None
        try:
            with open(reply_path, "wb") as file:
                file.write(reply.encode())
        except OSError as error:
            raise GraderFault(f"the Python harness could not write its reply: {error}") from None

    def slots_of(self, target: str) -> "list[Slot]":
        return [slot for slot in self.slots if slot.target == target]

    def values_of(self, target: str) -> "list[object]":
        return [slot.value for slot in self.slots_of(target)]

    def restore(self) -> None:
        """Called after each statement at the top of a module or of a class."""
        scope = sys._getframe(1).f_locals
        for slot in self.slots_of("global"):
            if slot.name in scope and slot.owner == scope.get("__qualname__", ""):
                scope[slot.name] = slot.restored()

    def prepare(self) -> "Callable[..., object]":
        """Loads the code, sets the state, and makes the object if the function is a method."""
        vars(builtins)["__restore__"] = self.restore
        state = self.slots_of("global")
        self.module = self.submission.load({slot.name: slot.value for slot in state if not slot.owner})
        owner = self.submission.owner(self.module)
        for slot in state:
            setattr(self.holder(slot), slot.name, slot.restored())
        self.receiver = owner if owner is self.module else self.construct(owner)
        function: Callable[..., object] = getattr(self.receiver, self.submission.name)
        return function

    def holder(self, slot: Slot) -> "Any":
        """The object, class or module that has this variable."""
        if slot.target == "field":
            return self.receiver
        for holder in (self.module, *self.submission.helpers().values()):
            for name in filter(None, slot.owner.split(".")):
                holder = getattr(holder, name, None)
            if holder is not None:
                return holder
        raise Unreachable

    def construct(self, kind: "Any") -> object:
        fields = {slot.name: slot for slot in self.slots_of("field")}
        set_field = kind.__setattr__

        def set_from_case(made: object, name: str, value: object) -> None:
            set_field(made, name, fields[name].restored() if name in fields else value)

        # What the constructor derives from a field must come from the case too.
        if fields:
            kind.__setattr__ = set_from_case
        arguments = self.values_of("constructor")
        made = kind(*arguments) if arguments else guess_object(kind, self.values_of("parameter"))
        if fields:
            kind.__setattr__ = set_field
        for name, slot in fields.items():
            object.__setattr__(made, name, slot.restored())
        return made

    def call(self, function: "Callable[..., object]") -> str:
        """The reply. A generator runs only as its items are written."""
        writer = wire.Writer({"submission", *self.job["own_modules"]})
        writer.words += ["returned", "l1"]
        annotations = getattr(function, "__annotations__", {})
        arguments = [as_member(slot.value, annotations.get(slot.name)) for slot in self.slots_of("parameter")]
        writer.write(awaited(function(*arguments)))
        fields = wire.fields(self.receiver).values() if self.slots_of("constructor") else ()
        for values in ([self.read_back(slot) for slot in self.slots], list(filter(wire.is_list, fields))):
            writer.words.append(f"l{len(values)}")
            for value in values:
                writer.write(value)
        return " ".join(writer.words)

    def read_back(self, slot: Slot) -> object:
        if not slot.is_read_back:
            return None
        if slot.target in ("global", "field"):
            return getattr(self.holder(slot), slot.name, None)
        return slot.value


def as_member(value: object, annotation: object) -> object:
    """The member that a text names, for a parameter that is declared as an enum. Only a run can tell that."""
    members = getattr(annotation, "__members__", {}) if isinstance(value, str) else {}
    return next((member for name, member in members.items() if name.lower() == str(value).lower()), value)


def awaited(result: "Any") -> object:
    """What an `async` function gives in the end, and any other result as it is."""

    async def collect() -> "list[object]":
        return [item async for item in result]

    coroutine = collect() if hasattr(result, "__anext__") else result
    if type(coroutine).__name__ != "coroutine":
        return result
    # Loading asyncio takes longer than a case, and without it there is nothing to wait for.
    if "asyncio" in sys.modules:
        return sys.modules["asyncio"].run(coroutine)
    try:
        while True:
            coroutine.send(None)
    except StopIteration as end:
        return end.value
