def total(n):
    return n + total(n - 1) if n else 0
