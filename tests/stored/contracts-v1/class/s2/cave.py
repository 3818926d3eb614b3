def explore(r, c):
    if CAVE[r][c] != 0:
        return False
    CAVE[r][c] = 2
    if (r, c) == EXIT or explore(r + 1, c) or explore(r, c + 1) or explore(r - 1, c) or explore(r, c - 1):
        return True
    return False
