import sys
g = [[int(x) for x in l.split()] for l in sys.stdin]

def paint(r, c, k):
    if 0 <= r < len(g) and 0 <= c < len(g[0]) and g[r][c] == 1:
        g[r][c] = k
        for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            paint(r + a, c + b, k)

k = 2
for r in range(len(g)):
    for c in range(len(g[0])):
        if g[r][c] == 1:
            paint(r, c, k)
            print("painted blob", k - 1)
            k += 1
print("Total blobs:", k)
