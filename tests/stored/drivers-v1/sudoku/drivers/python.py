# Expects: def {{function}}(grid)
import sys

fill_sudoku = globals()["{{function}}"]

grid = [[int(cell) for cell in line.split()] for line in sys.stdin]
if fill_sudoku(grid):
    for row in grid:
        print(*row)
else:
    print("No solution")
