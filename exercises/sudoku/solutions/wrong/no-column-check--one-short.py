# The check of a column stops one row short.
def fits(grid, row, col, digit):
    for i in range(9):
        if grid[row][i] == digit:
            return False
    for i in range(8):
        if grid[i][col] == digit:
            return False
    for i in range(3):
        for j in range(3):
            if grid[row // 3 * 3 + i][col // 3 * 3 + j] == digit:
                return False
    return True


def fill(grid, cell):
    if cell == 81:
        return True
    row, col = divmod(cell, 9)
    if grid[row][col] != 0:
        return fill(grid, cell + 1)
    for digit in range(1, 10):
        if fits(grid, row, col, digit):
            grid[row][col] = digit
            if fill(grid, cell + 1):
                return True
            grid[row][col] = 0
    return False


puzzle = [[int(digit) for digit in input().split()] for _ in range(9)]
if fill(puzzle, 0):
    for line in puzzle:
        print(*line)
else:
    print("No solution")
