import sys
m = [list(x) for x in sys.stdin.read().split()]

def free(r, c):
    return 0 <= r < len(m) and 0 <= c < len(m[0]) and m[r][c] in ".F"

def move(r, c):
    if m[r][c] == "F":
        return True
    m[r][c] = "o"
    if free(r, c + 1):
        return move(r, c + 1)
    elif free(r + 1, c):
        return move(r + 1, c)
    elif free(r, c - 1):
        return move(r, c - 1)
    elif free(r - 1, c):
        return move(r - 1, c)
    return False

r = [("S" in x) for x in m].index(True)
if move(r, m[r].index("S")):
    print("\n".join(" ".join(x) for x in m))
else:
    print("stuck")
