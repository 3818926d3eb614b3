def walk(r, c):
    if not (0 <= r < rows and 0 <= c < cols) or maze[r][c] == "#" or (r, c) in seen:
        return ""
    if maze[r][c] == "F":
        return " "
    seen.add((r, c))
    for letter, down, right in (("U", -1, 0), ("R", 0, 1), ("D", 1, 0), ("L", 0, -1)):
        rest = walk(r + down, c + right)
        if rest:
            return letter + rest
    return ""


rows, cols = map(int, input().split())
maze = [input() for _ in range(rows)]
seen = set()
row = next(r for r in range(rows) if "S" in maze[r])
print(walk(row, maze[row].index("S")))
