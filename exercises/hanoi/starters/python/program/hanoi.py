# {{title}}
import sys


# Prints the moves that take n disks from source to destination, one a line, like this:
# {{example_move}}
def {{function}}(n, source, auxiliary, destination):
    # TODO: print the moves.
    pass


def read_input():
    return sys.stdin.read(){{when:stdin}}
    with open(sys.argv[1]) as file:{{when:argument}}
        return file.read(){{when:argument}}
    with open(sys.stdin.readline().strip()) as file:{{when:filename-on-stdin}}
        return file.read(){{when:filename-on-stdin}}


n = int(read_input())
{{function}}(n, "{{first}}", "{{spare}}", "{{last}}")
