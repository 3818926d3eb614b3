import sys


def floodSTUDENT(grid, r, c):
    if 0 <= r < len(grid) and 0 <= c < len(grid[r]) and grid[r][c] == "1":
        grid[r][c] = "0"
        floodSTUDENT(grid, r, c + 1)
        floodSTUDENT(grid, r + 1, c)
        floodSTUDENT(grid, r, c - 1)
        floodSTUDENT(grid, r - 1, c)


grid = [line.split() for line in sys.stdin]
count = 0
for r in range(len(grid)):
    for c in range(len(grid[r])):
        if grid[r][c] == "1":
            count += 1
            floodSTUDENT(grid, r, c)
print(count)
