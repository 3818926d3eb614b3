import copy

def options(g, r, c):
    used = set(g[r]) | {g[i][c] for i in range(9)}
    used |= {g[r // 3 * 3 + i][c // 3 * 3 + j] for i in range(3) for j in range(3)}
    return [d for d in range(1, 10) if d not in used]

def search(g, k=0):
    if k == 81:
        return True
    r, c = divmod(k, 9)
    if g[r][c]:
        return search(g, k + 1)
    for g[r][c] in options(g, r, c):
        if search(g, k + 1):
            return True
    g[r][c] = 0
    return False

before = [[int(x) for x in input().split()] for _ in range(9)]
after = copy.deepcopy(before)
if search(after):
    print("BEFORE".ljust(24) + "AFTER")
    for a, b in zip(before, after):
        print(*a, "  |  ", *b)
else:
    print("I tried everything and nothing works :(")
