def erase(grid, row, col):
    if 0 <= row < len(grid) and 0 <= col < len(grid[row]) and grid[row][col] == 1:
        grid[row][col] = 0
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            erase(grid, row + down, col + right)


def count_blobs(grid):
    count = 0
    for row in range(len(grid)):
        for col in range(len(grid[row])):
            if grid[row][col] == 1:
                erase(grid, row, col)
                count += 1
    return count
