def tally(g):
    n = 0
    for r in range(len(g)):
        for c in range(len(g[0])):
            if g[r][c] == 1:
                n += 1
                st = [(r,c)]
                while st:
                    a,b = st.pop()
                    if 0 <= a < len(g) and 0 <= b < len(g[0]) and g[a][b] == 1:
                        g[a][b] = 0
                        st += [(a+1,b),(a-1,b),(a,b+1),(a,b-1)]
    return n
print(tally([[1,0,1],[0,1,0],[1,0,1]]))
