import sys
from drawing import draw

def walk(m, r, c, path, seen):
    if (r, c) in seen or r not in range(len(m)) or c not in range(len(m[0])) or m[r][c] == "#":
        return False
    seen.add((r, c))
    path.append((r, c))
    if m[r][c] == "F" or any(walk(m, r + a, c + b, path, seen) for a, b in [(0, -1), (1, 0), (0, 1), (-1, 0)]):
        return True
    path.pop()
    return False

m = sys.stdin.read().split()
r, c = next((r, row.find("S")) for r, row in enumerate(m) if "S" in row)
print(f"Loaded a {len(m)}x{len(m[0])} maze, start at ({r}, {c})")
path = []
solved = walk(m, r, c, path, set())
draw(m, path)
print("Legend: # = wall, @ = path")
print("Solvable:", "yes" if solved else "no")
