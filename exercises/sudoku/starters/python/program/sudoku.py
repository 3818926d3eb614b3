# {{title}}
import sys


# Fills in the grid, and returns whether it could.
# grid[row][col] is a digit from 1 to 9, or 0 for a blank.
def {{function}}(grid):
    # TODO: fill in the blanks.
    return False


def read_input():
    return sys.stdin.read(){{when:stdin}}
    with open(sys.argv[1]) as file:{{when:argument}}
        return file.read(){{when:argument}}
    with open(sys.stdin.readline().strip()) as file:{{when:filename-on-stdin}}
        return file.read(){{when:filename-on-stdin}}


grid = [[int(cell) for cell in line.split()] for line in read_input().splitlines()]
# TODO: call {{function}}. Print the 9 rows, or "No solution".
