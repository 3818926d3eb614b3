# Steps across corners too.
import sys

maze = [list(line) for line in sys.stdin.read().split()]
rows, cols = len(maze), len(maze[0])


def find_path(row, col):
    if row < 0 or row >= rows or col < 0 or col >= cols:
        return False
    if maze[row][col] == "F":
        return True
    if maze[row][col] in "#*x":
        return False
    maze[row][col] = "*"
    for down, right in (0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1):
        if find_path(row + down, col + right):
            return True
    maze[row][col] = "x"
    return False


start = next((r, line.index("S")) for r, line in enumerate(maze) if "S" in line)
if find_path(*start):
    print("\n".join("".join(line) for line in maze))
else:
    print("No path")
