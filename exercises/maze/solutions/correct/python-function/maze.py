def find_path(maze, row, col):
    if not (0 <= row < len(maze) and 0 <= col < len(maze[row])):
        return False
    if maze[row][col] == "F":
        return True
    if maze[row][col] not in "S.":
        return False
    maze[row][col] = "*"
    for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        if find_path(maze, row + down, col + right):
            return True
    maze[row][col] = "x"
    return False
