# {{title}}. Write only the function: the grader calls it.


# Fills in the grid, and returns whether it could.
# grid[row][col] is a digit from 1 to 9, or 0 for a blank.
def {{function}}(grid):
    # TODO: fill in the blanks.
    return False
