def wander(maze, row, col):
    if not (0 <= row < len(maze) and 0 <= col < len(maze[0])) or maze[row][col] in "#+":
        return False
    if maze[row][col] == "F":
        return True
    maze[row][col] = "+"
    print("\n".join("".join(line) for line in maze), end="\n\n")
    if wander(maze, row - 1, col) or wander(maze, row, col + 1) or wander(maze, row + 1, col) or wander(maze, row, col - 1):
        return True
    maze[row][col] = " "
    return False


print(wander([list("S #"), list("# F")], 0, 0))
