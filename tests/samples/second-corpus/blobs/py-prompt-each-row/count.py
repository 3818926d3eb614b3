def clear(cells, p):
    if p in cells:
        cells.remove(p)
        for q in (p + 1, p - 1, p + 1j, p - 1j):
            clear(cells, q)

cells = set()
r = 0
try:
    while True:
        row = input("Row " + str(r + 1) + ": ").split()
        cells |= {complex(r, c) for c, v in enumerate(row) if v == "1"}
        r += 1
except EOFError:
    pass
total = 0
while cells:
    clear(cells, next(iter(cells)))
    total += 1
print("The picture is empty!" if total == 0 else f"{total} shape(s)")
print("Press Enter to quit")
