from __future__ import annotations


def place(columns: list[int], size: int) -> list[int]:
    """Extends the columns of the rows so far to a whole board. Empty if it cannot be done."""
    row = len(columns)
    if row == size:
        return columns
    for column in range(1, size + 1):
        if all(column != other and abs(column - other) != row - above for above, other in enumerate(columns)):
            found = place([*columns, column], size)
            if found:
                return found
    return []


print(" ".join(map(str, place([], int(input())))) or "No solution")
