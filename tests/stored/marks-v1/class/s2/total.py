def total(n):
    if n == 0:
        return 0
    return total(n - 1) + n
# Handed in again.
