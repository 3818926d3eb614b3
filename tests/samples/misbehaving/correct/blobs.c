#include <stdio.h>

static char grid[200][512];

static int erase(int row, int column) {
    if (row < 0 || column < 0 || grid[row][column] != '1') return 0;
    grid[row][column] = '0';
    erase(row + 1, column);
    erase(row - 1, column);
    erase(row, column + 2);
    erase(row, column - 2);
    return 1;
}

int main(void) {
    int rows = 0, count = 0;
    while (rows < 199 && fgets(grid[rows], 500, stdin)) rows++;
    for (int row = 0; row < rows; row++)
        for (int column = 0; grid[row][column]; column++) count += erase(row, column);
    printf("%d\n", count);
    return 0;
}
