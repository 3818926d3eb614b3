# Is right, but keeps its own stack.
import sys

maze = [list(line) for line in sys.stdin.read().split()]
rows, cols = len(maze), len(maze[0])


def find_path(row, col):
    path = [(row, col)]
    while path:
        row, col = path[-1]
        if maze[row][col] == "F":
            return True
        maze[row][col] = "*"
        beside = (row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)
        fresh = [(r, c) for r, c in beside if 0 <= r < rows and 0 <= c < cols and maze[r][c] in ".F"]
        if fresh:
            path.append(fresh[0])
        else:
            maze[row][col] = "x"
            path.pop()
    return False


start = next((r, line.index("S")) for r, line in enumerate(maze) if "S" in line)
if find_path(*start):
    print("\n".join("".join(line) for line in maze))
else:
    print("No path")
