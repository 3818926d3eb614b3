def flood(g, r, c):
    if r < 0 or c < 0 or r > 4 or c > 4 or g[r][c] != 1:
        return
    g[r][c] = 0
    flood(g, r+1, c); flood(g, r-1, c); flood(g, r, c+1); flood(g, r, c-1)
def tally(g):
    n = 0
    for r in range(5):
        for c in range(5):
            if g[r][c] == 1:
                n += 1
                flood(g, r, c)
    return n
print(tally([[1,0,0,0,1],[0,0,0,0,0],[0,1,1,0,0],[0,0,0,0,0],[1,0,0,0,1]]))
