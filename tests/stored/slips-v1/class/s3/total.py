def total(n):
    return total(n - 1) + n
