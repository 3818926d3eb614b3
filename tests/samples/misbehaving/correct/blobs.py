import sys

grid = [line.split() for line in sys.stdin if line.strip()]


def erase(row, column):
    if not (0 <= row < len(grid) and 0 <= column < len(grid[row])) or grid[row][column] != "1":
        return 0
    grid[row][column] = "0"
    for down, right in (1, 0), (-1, 0), (0, 1), (0, -1):
        erase(row + down, column + right)
    return 1


print(sum(erase(row, column) for row in range(len(grid)) for column in range(len(grid[row]))))
