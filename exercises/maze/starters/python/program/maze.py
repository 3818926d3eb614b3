# {{title}}
import sys


# Marks a path from (row, col) to {{finish}} with {{path}}, and returns whether there is one.
# maze[row][col] is one character: {{wall}} is a wall and {{open}} is open.
def {{function}}(maze, row, col):
    # TODO: search from this cell.
    return False


def read_input():
    return sys.stdin.read(){{when:stdin}}
    with open(sys.argv[1]) as file:{{when:argument}}
        return file.read(){{when:argument}}
    with open(sys.stdin.readline().strip()) as file:{{when:filename-on-stdin}}
        return file.read(){{when:filename-on-stdin}}


maze = [list(line) for line in read_input().splitlines()]
# TODO: find {{start}} and call {{function}} there. Print the marked maze, or "No path".
