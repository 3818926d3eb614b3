"""Judges a placement of queens, by the Kattis validator protocol. The last whole placement counts."""

from __future__ import annotations

import re
import sys
from pathlib import Path

ACCEPTED, REJECTED = 42, 43
DENIAL = re.compile(r"\b(no|none|not|impossible|cannot|unsolvable|false)\b|n't", re.IGNORECASE)
ESCAPE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
FRAME = re.compile(r"""[\s|,;'"\[\]│]""")
QUEENS = "Qq1Xx*♛♕"
EMPTY = ".0-_·□"


def drawn(lines: list[str], size: int) -> list[int] | None:
    """The columns on the last board that is drawn, with 0 for a row that has no queen or several."""
    rows = []
    for line in lines:
        # A prompt may stand before the first row.
        cells = FRAME.sub("", re.split(r"[:?>=]", line)[-1])
        if len(cells) == size and all(cell in QUEENS + EMPTY for cell in cells):
            rows.append([column for column, cell in enumerate(cells, 1) if cell in QUEENS])
    rows = [row for row in rows if row] if len(rows) > size else rows
    return [row[0] if len(row) == 1 else 0 for row in rows[-size:]] if len(rows) >= size else None


def listed(lines: list[str], size: int) -> list[int] | None:
    """The columns on the last line that ends in a list of them, counted from 0 or from 1."""
    for line in reversed(lines):
        runs = [re.findall(r"\d{1,9}", run) for run in re.split(r"[^\d\s,\[\]]+", line)]
        columns = next(([int(column) for column in run] for run in reversed(runs) if len(run) == size), None)
        if columns:
            return [column + 1 for column in columns] if min(columns) == 0 else columns
    return None


def clash(columns: list[int]) -> str | None:
    for row, column in enumerate(columns, 1):
        if not 1 <= column <= len(columns):
            return f"row {row} does not have exactly one queen on the board"
        for above, other in enumerate(columns[: row - 1], 1):
            if column == other or abs(column - other) == row - above:
                line = "column" if column == other else "diagonal"
                return f"the queens in rows {above} and {row} share a {line}"
    return None


def fault(size: int, is_possible: bool, output: str) -> str | None:
    lines = ESCAPE.sub("", output).splitlines()
    denies = bool(DENIAL.search(output))
    columns = drawn(lines, size) or listed(lines, size)
    if denies and not is_possible and (columns is None or not any(columns)):
        return None
    if columns is None or (denies and not any(columns)):
        if denies:
            return "said that there is no placement, but there is one"
        return f"printed neither {size} columns on a line, nor a board, nor that there is no placement"
    reason = clash(columns)
    board = (" ".join("Q" if square == column else "." for square in range(1, size + 1)) for column in columns)
    return reason and "\n".join([reason, *board])


def main() -> int:
    case, answer, feedback = map(Path, sys.argv[1:4])
    output = sys.stdin.buffer.read().decode(errors="replace")
    reason = fault(int(case.read_text()), not DENIAL.search(answer.read_text()), output)
    if reason is None:
        return ACCEPTED
    (feedback / "teammessage.txt").write_text(reason, encoding="utf-8")
    return REJECTED


sys.exit(main())
