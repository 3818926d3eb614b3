def place(columns, size):
    row = len(columns)
    if row == size:
        return columns
    for column in range(1, size + 1):
        if all(column != other for above, other in enumerate(columns)):
            found = place([*columns, column], size)
            if found:
                return found
    return []


print(*(place([], int(input())) or ["No solution"]))
