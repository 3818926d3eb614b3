def place(columns, size):
    row = len(columns)
    if row == size:
        return columns
    for column in range(1, size + 1):
        if all(column != other and abs(column - other) != row - above for above, other in enumerate(columns)):
            return place([*columns, column], size)
    return []


print(*(place([], int(input())) or ["No solution"]))
