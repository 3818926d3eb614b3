def count_blobs(grid):
    seen = [[False] * len(grid[0])] * len(grid)

    def visit(r, c):
        if r < 0 or c < 0 or r >= len(grid) or c >= len(grid[0]) or seen[r][c] or not grid[r][c]:
            return 0
        seen[r][c] = True
        visit(r + 1, c), visit(r - 1, c), visit(r, c + 1), visit(r, c - 1)
        return 1

    return sum(visit(r, c) for r in range(len(grid)) for c in range(len(grid[0])))

if __name__ == "__main__":
    print(count_blobs([[1, 0, 1]]))
