def ok(g, r, c, v):
    for i in range(9):
        if g[r][i] == v or g[i][c] == v:
            return False
    for i in range(r // 3, r // 3 + 3):
        for j in range(c // 3, c // 3 + 3):
            if g[i][j] == v:
                return False
    return True

def fill(g):
    for r in range(9):
        for c in range(9):
            if g[r][c] == 0:
                for v in range(1, 10):
                    if ok(g, r, c, v):
                        g[r][c] = v
                        if fill(g):
                            return True
                        g[r][c] = 0
                return False
    return True

g = [list(map(int, input("row %d: " % (i + 1)).split())) for i in range(9)]
if fill(g):
    for row in g:
        print(*row)
else:
    print("impossible")
