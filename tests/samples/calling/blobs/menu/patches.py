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


print("1. Count the blobs")
print("2. Quit")
if input() == "1":
    print(tally([[int(cell) for cell in line.split()] for line in iter(input, "")]))
