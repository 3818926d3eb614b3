def explore(maze, r, c, end_r, end_c):
    if not (0 <= r < len(maze) and 0 <= c < len(maze[r])) or maze[r][c] == "X":
        return None
    if r == end_r and c == end_c:
        return [(r, c)]
    maze[r][c] = "X"
    for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        rest = explore(maze, r + dr, c + dc, end_r, end_c)
        if rest:
            return [(r, c)] + rest
    return None
