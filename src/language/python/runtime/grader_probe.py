"""Reports the calls of the student's functions that have a site. `trace/tree.rs` describes the events."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any

# The flags of a generator, a coroutine and an asynchronous generator.
CAN_PAUSE = 0x20 | 0x80 | 0x200
MOST_ITEMS = 6
SCALARS = (int, float, str, type(None))
COLLECTIONS: "list[tuple[Any, str]]" = [(tuple, "()"), (list, "[]"), (set, ""), (dict, "")]


def shown(value: "Any") -> str:
    """Runs none of the student's code."""
    if type(value) is int and value.bit_length() > 64:
        return "?"
    if type(value) in (*SCALARS, bool):
        text = str(value)
        return text if len(text) < 100 else f"#{len(text)}"
    for kind, brackets in COLLECTIONS:
        if isinstance(value, kind):
            length = kind.__len__(value)
            items = list(kind.__iter__(value)) if brackets and length <= MOST_ITEMS else [value]
            if all(isinstance(item, SCALARS) for item in items):
                return brackets[0] + ", ".join(map(shown, items)) + brackets[1]
            return f"#{length}"
    fields = getattr(value, "__dict__", {}) if hasattr(type(value), "__weakref__") else {}
    if "_name_" in fields:
        return shown(fields["_name_"])
    return shown(tuple(fields.values())) if len(fields) == 2 else "?"


class Probes:
    def __init__(self, sites: "list[Any]", most_calls: int, system: "Any") -> None:
        self.sites, self.most_calls, self.system = sites, most_calls, system
        # The harness may silence the descriptor itself.
        self.output = system.dup(1)
        self.calls = 0
        self.known: dict[CodeType, int | None] = {}

    def start(self) -> None:
        sys.settrace(self.on_call)
        if "threading" in sys.modules:
            sys.modules["threading"].settrace(self.on_call)

    def report(self, *fields: str) -> None:
        try:
            sys.stdout.flush()
        except (AttributeError, ValueError):
            pass
        self.system.write(self.output, ("\x1e" + "\x1f".join(fields) + "\x1d").encode(errors="replace"))

    def site_of(self, code: "CodeType") -> "int | None":
        """A function's code starts at its first decorator, and so may start above its site."""
        for index, (path, name, first, _) in sorted(enumerate(self.sites), key=lambda site: site[1][2]):
            is_lambda = code.co_name == "<lambda>" and code.co_firstlineno == first
            is_named = code.co_name == name and 0 <= first - code.co_firstlineno < 8
            if self.is_file(code.co_filename, path) and (is_lambda or is_named):
                return index
        return None

    @staticmethod
    def is_file(loaded: str, path: str) -> bool:
        """A helper may be loaded from its copy in the working folder."""
        names = [it.replace("\\", "/").rpartition("/")[2] for it in (loaded, path)]
        return names[0] == names[1]

    def on_call(self, frame: "FrameType", _event: str, _value: object) -> "Any":
        code = frame.f_code
        if code not in self.known:
            self.known[code] = self.site_of(code)
        site = self.known[code]
        # A generator that goes on has its probe already.
        if site is None or frame.f_trace:
            return frame.f_trace
        self.calls += 1
        if self.calls > self.most_calls:
            self.report("!")
            self.system._exit(0)
        given = frame.f_locals
        self.report(f">{self.calls}", str(site), *[shown(given.get(name)) for name in self.sites[site][3]])
        frame.f_trace_lines = False
        return Call(self, self.calls).on_event


class Call:
    def __init__(self, probes: Probes, number: int) -> None:
        self.probes, self.number = probes, number
        self.raised_at = -1

    def on_event(self, frame: "FrameType", event: str, value: "Any") -> "Any":
        if event == "exception" and value[0] not in (StopIteration, StopAsyncIteration):
            self.raised_at = frame.f_lasti
        elif event == "return" and frame.f_lasti == self.raised_at:
            self.probes.report(f".{self.number}")
        elif event == "return" and not is_pausing(frame):
            self.probes.report(f"<{self.number}", *([] if value is None else [shown(value)]))
        return self.on_event


def is_pausing(frame: "FrameType") -> bool:
    if not frame.f_code.co_flags & CAN_PAUSE:
        return False
    import opcode

    return not opcode.opname[frame.f_code.co_code[frame.f_lasti]].startswith(("RETURN", "RERAISE"))
