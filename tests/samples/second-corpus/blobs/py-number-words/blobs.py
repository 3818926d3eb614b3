import sys
WORDS = "zero one two three four five six seven eight nine ten".split()
g = [l.split() for l in sys.stdin]

def eat(r, c):
    if 0 <= r < len(g) and 0 <= c < len(g[r]) and g[r][c] == "1":
        g[r][c] = "0"
        eat(r+1, c); eat(r-1, c); eat(r, c+1); eat(r, c-1)
        return True
    return False

n = sum(eat(r, c) for r in range(len(g)) for c in range(len(g[r])))
print("Looking for groups of 1s (4-connected)...")
if n == 1:
    print("I found a single blob.")
else:
    print("I found", WORDS[n] if n <= 10 else n, "blobs.")
