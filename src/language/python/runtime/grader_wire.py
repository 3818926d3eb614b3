"""Values as the words that `contract/wire.rs` describes: `[1, "hi"]` is `l2 i1 t6869`."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

DEEPEST = 300
# About 100,000 digits. Writing a number takes time that grows with the square of its digits.
MOST_BITS = 333_000
# Python's own types that are lists in all but name.
SEQUENCES = {"range", "deque", "array", "dict_keys", "dict_values", "dict_items"}
# Most values are the cells of a grid, which are worth a short way.
DIGITS = {f"i{digit}": digit for digit in range(10)}


class Endless(Exception):
    """A value holds itself."""


def whatever_its_digits(convert: "Any", number: object) -> "Any":
    """Since 3.11, Python refuses to read or write a number of over 4,300 digits."""
    try:
        return convert(number)
    except ValueError:
        limit = vars(sys)["get_int_max_str_digits"]()
        vars(sys)["set_int_max_str_digits"](0)
        converted = convert(number)
        vars(sys)["set_int_max_str_digits"](limit)
        return converted


def read(words: "Iterator[str]") -> "Any":
    word = next(words)
    if word in DIGITS:
        return DIGITS[word]
    kind, rest = word[0], word[1:]
    if kind == "i":
        return whatever_its_digits(int, rest)
    if kind == "t":
        return bytes.fromhex(rest).decode()
    if kind == "r":
        return float(rest)
    if kind in "nb":
        return None if kind == "n" else rest == "1"
    if kind == "m":
        return {read(words): read(words) for _ in range(int(rest))}
    items = [read(words) for _ in range(int(rest))]
    return set(items) if kind == "s" else items


def text_word(kind: str, text: str) -> str:
    return kind + str.encode(text, errors="replace").hex()


def is_list(value: object) -> bool:
    return isinstance(value, (list, tuple)) or type(value).__name__ in ("ndarray", "deque")


def fields(value: object) -> "dict[str, Any]":
    slots = {name: getattr(value, name, None) for name in getattr(value, "__slots__", ())}
    return {**slots, **getattr(value, "__dict__", {})}


class Writer:
    def __init__(self, own_modules: "set[str]") -> None:
        # An object of a class in one of these is written as the map of its fields.
        self.own_modules = own_modules
        self.words: list[str] = []

    def write(self, value: object, around: "tuple[int, ...]" = (), in_object: bool = False) -> None:
        """Writes the value or, if it has no end, only the name of its type."""
        start = len(self.words)
        try:
            self.write_whole(value, around, in_object)
        except Endless:
            self.words[start:] = [text_word("o", type(value).__name__)]

    def write_whole(self, value: "Any", around: "tuple[int, ...]", in_object: bool) -> None:
        if id(value) in around or len(around) > DEEPEST:
            raise Endless
        word, parts, is_object = self.take_apart(value)
        self.words.append(word)
        around = (*around, id(value)) if parts else around
        for part in parts:
            if type(part) is int and 0 <= part < 10:
                self.words.append(f"i{part}")
            elif is_object and not in_object:
                # A cell that knows its neighbours still has a row and a column.
                self.write(part, around, True)
            else:
                self.write_whole(part, around, in_object)

    def take_apart(self, value: "Any") -> "tuple[str, list[Any], bool]":
        """The value's own word, the values that follow it, and whether those are an object's fields."""
        kind = type(value)
        if kind.__module__.startswith("numpy") and hasattr(value, "tolist"):
            value = value.tolist()
        if value is None or isinstance(value, bool):
            return "n" if value is None else f"b{value:d}", [], False
        if isinstance(value, int) and value.bit_length() <= MOST_BITS:
            return "i" + whatever_its_digits(int.__repr__, value), [], False
        if isinstance(value, float):
            return "r" + float.__repr__(value), [], False
        if isinstance(value, str):
            return text_word("t", value), [], False
        if isinstance(value, (set, frozenset)):
            return f"s{len(value)}", list(value), False
        if isinstance(value, (list, tuple)) or kind.__name__ in SEQUENCES or hasattr(kind, "__next__"):
            items = list(value)
            return f"l{len(items)}", items, False
        if type(kind).__module__ == "enum":
            return text_word("t", str(value.name)), [], False
        is_object = not isinstance(value, dict)
        if is_object and kind.__module__ not in self.own_modules:
            return text_word("o", kind.__name__), [], False
        entries = fields(value) if is_object else value
        return f"m{len(entries)}", [part for entry in entries.items() for part in entry], is_object
