# Right answers, from a loop that walks back and forth.
def fits(grid, row, col, digit):
    for i in range(9):
        if grid[row][i] == digit:
            return False
    for i in range(9):
        if grid[i][col] == digit:
            return False
    for i in range(3):
        for j in range(3):
            if grid[row // 3 * 3 + i][col // 3 * 3 + j] == digit:
                return False
    return True


def fill(grid):
    blanks = [(row, col) for row in range(9) for col in range(9) if grid[row][col] == 0]
    at = 0
    while 0 <= at < len(blanks):
        row, col = blanks[at]
        tried, grid[row][col] = grid[row][col], 0
        options = [digit for digit in range(tried + 1, 10) if fits(grid, row, col, digit)]
        grid[row][col] = options[0] if options else 0
        at += 1 if options else -1
    return at >= 0


puzzle = [[int(digit) for digit in input().split()] for _ in range(9)]
if fill(puzzle):
    for line in puzzle:
        print(*line)
else:
    print("No solution")
