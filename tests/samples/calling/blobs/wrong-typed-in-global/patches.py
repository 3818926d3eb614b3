GRID = [[1, 0, 0], [0, 0, 1], [1, 0, 1]]


def wipe(r, c):
    if 0 <= r < len(GRID) and 0 <= c < len(GRID[r]) and GRID[r][c] == 1:
        GRID[r][c] = 0
        for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            wipe(r + dr, c + dc)


def tally():
    total = 0
    for r in range(len(GRID)):
        for c in range(len(GRID[r])):
            if GRID[r][c] == 1:
                total += 1
                wipe(r, c)
    return total


print(tally())
