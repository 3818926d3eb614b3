def explore(maze, r, c):
    if not (0 <= r < len(maze) and 0 <= c < len(maze[r])) or maze[r][c] == "+":
        return None
    if maze[r][c] == "F":
        return [(r, c)]
    maze[r][c] = "+"
    for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        rest = explore(maze, r + dr, c + dc)
        if rest:
            return [(r, c)] + rest
    return None
