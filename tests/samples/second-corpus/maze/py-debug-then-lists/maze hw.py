import sys
grid = [list(l.rstrip()) for l in sys.stdin]

def solve(x, y):
    print("checking", x, y)
    if x < 0 or y < 0 or x > len(grid) - 1 or y > len(grid[0]) - 1:
        print("out of bounds")
        return False
    if grid[x][y] == 'F':
        print("found it!!")
        return True
    if grid[x][y] in '#*x':
        return False
    grid[x][y] = '*'
    if solve(x - 1, y) or solve(x + 1, y) or solve(x, y - 1) or solve(x, y + 1):
        return True
    print("dead end, no way from", x, y)
    grid[x][y] = 'x'
    return False

for a in range(len(grid)):
    if 'S' in grid[a]:
        sx, sy = a, grid[a].index('S')
result = solve(sx, sy)
for row in grid:
    print(row)
print(result)
