def flood(g, r, c):
    if r < 0 or c < 0 or r >= len(g) or c >= len(g[0]) or g[r][c] != 1:
        return
    g[r][c] = 0
    flood(g, r+1, c)
    flood(g, r-1, c)
    flood(g, r, c+1)
    flood(g, r, c-1)

rows, cols = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(cols)]
count = 0
for r in range(cols):
    for c in range(rows):
        if grid[r][c] == 1:
            count += 1
            flood(grid, r, c)
print(count)
