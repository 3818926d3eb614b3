#include <stdbool.h>

static bool fits(int grid[9][9], int row, int col, int digit) {
    for (int i = 0; i < 9; i++) {
        if (grid[row][i] == digit || grid[i][col] == digit) return false;
        if (grid[row / 3 * 3 + i / 3][col / 3 * 3 + i % 3] == digit) return false;
    }
    return true;
}

bool fillSudoku(int grid[9][9]) {
    int cell = 0;
    while (cell < 81 && grid[cell / 9][cell % 9] != 0) cell++;
    if (cell == 81) return true;
    int row = cell / 9, col = cell % 9;
    for (int digit = 1; digit <= 9; digit++) {
        if (!fits(grid, row, col, digit)) continue;
        grid[row][col] = digit;
        if (fillSudoku(grid)) return true;
        grid[row][col] = 0;
    }
    return false;
}
