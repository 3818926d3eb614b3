def flood(g, r, c):
    if r < 0 or c < 0 or r >= len(g) or c >= len(g[0]) or g[r][c] != 2:
        return
    g[r][c] = -1
    flood(g, r+1, c); flood(g, r-1, c); flood(g, r, c+1); flood(g, r, c-1)
def countBlobs(grid):
    n = 0
    for r in range(len(grid)):
        for c in range(len(grid[0])):
            if grid[r][c] == 2:
                n += 1
                flood(grid, r, c)
    return n
