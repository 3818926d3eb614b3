# {{title}}
import sys

text = sys.stdin.read(){{when:stdin}}
text = open(sys.argv[1]).read(){{when:argument}}
text = open(sys.stdin.readline().strip()).read(){{when:filename-on-stdin}}
m, n = map(int, text.split())

# TODO: print ack(m, n), using a recursive function.
