import sys
rows = sys.stdin.read().splitlines()

def explore(y, x, path):
    if y < 0 or x < 0 or y >= len(rows) or x >= len(rows[0]) or rows[y][x] == "#" or [y, x] in path:
        return False
    path.append([y, x])
    if rows[y][x] == "F":
        return True
    return explore(y+1, x, path) or explore(y, x+1, path) or explore(y-1, x, path) or explore(y, x-1, path)

for y, row in enumerate(rows):
    if "S" in row:
        p = []
        print(p if explore(y, row.index("S"), p) else "This maze is impossible")
