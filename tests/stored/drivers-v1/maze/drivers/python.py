# Expects: def {{function}}(maze, row, col)
import sys

find_path = globals()["{{function}}"]

rows = sys.stdin.read().splitlines()
maze = [list(row) for row in rows]
start = next(number for number, row in enumerate(rows) if "{{start}}" in row)


def shown(before: str, after: object) -> str:
    is_marked = after != before and after in ("{{path}}", "*")
    return "{{path}}" if is_marked and before not in ("{{start}}", "{{finish}}") else before


if find_path(maze, start, rows[start].index("{{start}}")):
    for number, row in enumerate(rows):
        print("".join(map(shown, row, maze[number])))
else:
    print("No path")
