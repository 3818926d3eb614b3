def flood(g, r, c, diagonal):
    if r < 0 or c < 0 or r >= len(g) or c >= len(g[0]) or g[r][c] != 1:
        return
    g[r][c] = 0
    for dr in (-1,0,1):
        for dc in (-1,0,1):
            if diagonal or dr == 0 or dc == 0:
                flood(g, r+dr, c+dc, diagonal)
def tally(g, diagonal=True):
    n = 0
    for r in range(len(g)):
        for c in range(len(g[0])):
            if g[r][c] == 1:
                n += 1
                flood(g, r, c, diagonal)
    return n
print(tally([[1,0,1],[0,1,0],[1,0,1]], False))
