def fillSudoku(grid):
    empty = [(r, c) for r in range(9) for c in range(9) if grid[r][c] == 0]
    if len(empty) == 0:
        return True
    r, c = empty[0]
    for n in range(1, 10):
        box = [grid[i][j] for i in range(r // 3 * 3, r // 3 * 3 + 3) for j in range(c // 3 * 3, c // 3 * 3 + 3)]
        if n not in grid[r] and n not in [x[c] for x in grid] and n not in box:
            grid[r][c] = n
            if fillSudoku(grid):
                return True
            grid[r][c] == 0
    return False
