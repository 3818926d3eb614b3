def wipe(cells, r, c):
    if 0 <= r < len(cells) and 0 <= c < len(cells[r]) and cells[r][c] == 0:
        cells[r][c] = 1
        for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            wipe(cells, r + dr, c + dc)


def tally(cells):
    total = 0
    for r in range(len(cells)):
        for c in range(len(cells[r])):
            if cells[r][c] == 0:
                total += 1
                wipe(cells, r, c)
    return total

