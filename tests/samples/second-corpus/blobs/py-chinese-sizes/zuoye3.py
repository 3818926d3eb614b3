import sys
grid = [list(map(int, l.split())) for l in sys.stdin]

def dfs(i, j):
    if i < 0 or j < 0 or i >= len(grid) or j >= len(grid[0]) or grid[i][j] != 1:
        return 0
    grid[i][j] = 2
    return 1 + dfs(i-1, j) + dfs(i+1, j) + dfs(i, j-1) + dfs(i, j+1)

sizes = [s for s in (dfs(i, j) for i in range(len(grid)) for j in range(len(grid[0]))) if s]
print("网格有%d行%d列" % (len(grid), len(grid[0])))
print("共有%d个连通块" % len(sizes))
print("大小：", sizes)
if sizes:
    print("平均大小：%.2f" % (sum(sizes) / len(sizes)))
