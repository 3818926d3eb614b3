grid = []
grid.append([1,0,1])
grid.append([0,1,0])
grid.append([1,0,1])
def flood(r, c):
    if r < 0 or c < 0 or r >= len(grid) or c >= len(grid[0]) or grid[r][c] != 1:
        return
    grid[r][c] = 0
    flood(r+1, c); flood(r-1, c); flood(r, c+1); flood(r, c-1)
def tally():
    n = 0
    for r in range(len(grid)):
        for c in range(len(grid[0])):
            if grid[r][c] == 1:
                n += 1
                flood(r, c)
    return n
print(tally())
