def wipe(cells, r, c):
    if 0 <= r < len(cells) and 0 <= c < len(cells[r]) and cells[r][c] == 1:
        cells[r][c] = 0
        for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            wipe(cells, r + dr, c + dc)


def tally(cells):
    total = 0
    for r in range(len(cells)):
        for c in range(len(cells[r])):
            if cells[r][c] == 1:
                total += 1
                wipe(cells, r, c)
    return total


def tally_again(cells):
    return tally_rest(cells, 0)


def tally_rest(cells, r):
    if r == len(cells):
        return 0
    return sum(1 for c in range(len(cells[r])) if cells[r][c] == 1) + tally_rest(cells, r + 1)
