import random


def sink(cells, r, c):
    if not (0 <= r < len(cells) and 0 <= c < len(cells[0])) or cells[r][c] != 1:
        return 0
    cells[r][c] = 0
    for down, right in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        sink(cells, r + down, c + right)
    return 1


def tally(cells):
    return sum(sink(cells, r, c) for r in range(len(cells)) for c in range(len(cells[0])))


print("Blobs:", tally([[random.randint(0, 1) for _ in range(4)] for _ in range(4)]))
