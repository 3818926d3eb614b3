#include <stdbool.h>

static bool safe(int g[9][9], int r, int c, int v)
{
    for (int i = 0; i < 9; i++)
        if (g[r][i] == v || g[i][c] == v || g[r - r % 3 + i / 3][c - c % 3 + i % 3] == v)
            return false;
    return true;
}

bool fillSudoku(int grid[9][9])
{
    for (int r = 0; r < 8; r++)
        for (int c = 0; c < 9; c++) {
            if (grid[r][c] != 0) continue;
            for (int v = 1; v <= 9; v++)
                if (safe(grid, r, c, v)) {
                    grid[r][c] = v;
                    if (fillSudoku(grid)) return true;
                    grid[r][c] = 0;
                }
            return false;
        }
    return true;
}
