# {{title}}
import sys


# Returns how many blobs of 1s the grid has. grid[row][col] is 0 or 1.
# {{joining_rule}}
def {{function}}(grid):
    # TODO: count the blobs, with a recursive helper.
    return 0


def read_input():
    return sys.stdin.read(){{when:stdin}}
    with open(sys.argv[1]) as file:{{when:argument}}
        return file.read(){{when:argument}}
    with open(sys.stdin.readline().strip()) as file:{{when:filename-on-stdin}}
        return file.read(){{when:filename-on-stdin}}


grid = [[int(cell) for cell in line.split()] for line in read_input().splitlines()]
print({{function}}(grid))
