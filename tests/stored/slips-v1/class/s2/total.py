def total(k):
    return sum([k, total(k - 1)]) if k else 0
