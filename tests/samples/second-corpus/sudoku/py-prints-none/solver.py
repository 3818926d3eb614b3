import sys
from pprint import pprint

def solve(b):
    for r in range(9):
        for c in range(9):
            if b[r][c] == "0":
                seen = b[r] + [row[c] for row in b] + [x for row in b[r - r % 3:r - r % 3 + 3] for x in row[c - c % 3:c - c % 3 + 3]]
                for d in "123456789":
                    if d not in seen:
                        b[r][c] = d
                        if solve(b):
                            return b
                b[r][c] = "0"
                return None
    return b

pprint(solve([line.split() for line in sys.stdin if line.strip()]))
