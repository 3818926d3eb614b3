def walk(maze, r, c, seen):
    if not (0 <= r < len(maze) and 0 <= c < len(maze[r])) or maze[r][c] == "#" or (r, c) in seen:
        return None
    seen.add((r, c))
    if maze[r][c] == "F":
        return [(r, c)]
    for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        rest = walk(maze, r + dr, c + dc, seen)
        if rest:
            return [(r, c)] + rest
    return None


print(walk(["S.#", "#.F"], 0, 0, set()))
