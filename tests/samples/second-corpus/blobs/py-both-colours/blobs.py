import sys
g=[l.split() for l in sys.stdin if l.strip()]
def eat(r,c,k):
    if 0<=r<len(g) and 0<=c<len(g[0]) and g[r][c]==k:
        g[r][c]='x'; eat(r+1,c,k);eat(r-1,c,k);eat(r,c+1,k);eat(r,c-1,k); return 1
    return 0
for k in '10':
    print(f"Groups of {k}:",sum(eat(r,c,k) for r in range(len(g)) for c in range(len(g[0]))))
