rows, cols = map(int, input().split())
water = {(r, c) for r in range(rows) for c, cell in enumerate(input()) if cell == "W"}

def drain(r, c):
    if (r, c) in water:
        water.remove((r, c))
        for down in (-1, 0, 1):
            for right in (-1, 0, 1):
                drain(r + down, c + right)

ponds = 0
while water:
    drain(*min(water))
    ponds += 1
print("There are", ponds, "ponds")
