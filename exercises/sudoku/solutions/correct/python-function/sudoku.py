def used_digits(grid, row, col):
    top, left = row - row % 3, col - col % 3
    used = set(grid[row]) | {cells[col] for cells in grid}
    return used | {digit for cells in grid[top:top + 3] for digit in cells[left:left + 3]}


def fill_sudoku(grid):
    for row, cells in enumerate(grid):
        if 0 in cells:
            col = cells.index(0)
            used = used_digits(grid, row, col)
            for digit in range(1, 10):
                if digit not in used:
                    cells[col] = digit
                    if fill_sudoku(grid):
                        return True
            cells[col] = 0
            return False
    return True
