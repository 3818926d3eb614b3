def wipe(cells, r, c):
    if 0 <= r < len(cells) and 0 <= c < len(cells[r]) and cells[r][c] == "1":
        cells[r][c] = "0"
        for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            wipe(cells, r + dr, c + dc)

def countBlobs(cells):
    total = 0
    for r in range(len(cells)):
        for c in range(len(cells[r])):
            if cells[r][c] == "1":
                total += 1
                wipe(cells, r, c)
    return total

