# Lets an index go one too far.
import sys

grid = [line.split() for line in sys.stdin]
rows, cols = len(grid), len(grid[0])


def fill(row, col):
    if row < 0 or row > rows or col < 0 or col > cols:
        return
    if grid[row][col] != "1":
        return
    grid[row][col] = "x"
    for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
        fill(row + down, col + right)


count = 0
for row in range(rows):
    for col in range(cols):
        if grid[row][col] == "1":
            count += 1
            fill(row, col)
print(count)
