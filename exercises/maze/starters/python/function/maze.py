# {{title}}. Write only the function: the grader calls it.


# Marks a path from (row, col) to {{finish}} with {{path}}, and returns whether there is one.
# maze[row][col] is one character: {{wall}} is a wall and {{open}} is open.
def {{function}}(maze, row, col):
    # TODO: search from this cell.
    return False
