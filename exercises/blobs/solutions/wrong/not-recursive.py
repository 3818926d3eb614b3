# Is right, but keeps its own stack.
import sys

grid = [line.split() for line in sys.stdin]
rows, cols = len(grid), len(grid[0])


def fill(row, col):
    pending = [(row, col)]
    while pending:
        row, col = pending.pop()
        if 0 <= row < rows and 0 <= col < cols and grid[row][col] == "1":
            grid[row][col] = "x"
            pending += [(row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)]


count = 0
for row in range(rows):
    for col in range(cols):
        if grid[row][col] == "1":
            count += 1
            fill(row, col)
print(count)
