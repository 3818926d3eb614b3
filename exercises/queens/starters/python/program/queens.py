# {{title}}
import sys

text = sys.stdin.read(){{when:stdin}}
text = open(sys.argv[1]).read(){{when:argument}}
text = open(sys.stdin.readline().strip()).read(){{when:filename-on-stdin}}
n = int(text)

# TODO: print each row's queen's column, or "No solution". Use a recursive function.
