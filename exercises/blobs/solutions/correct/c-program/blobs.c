#include <stdio.h>
#include <string.h>

#define MOST 1000

static void erase(int **grid, int rows, int cols, int row, int col) {
    if (row < 0 || row >= rows || col < 0 || col >= cols || grid[row][col] == 0) return;
    grid[row][col] = 0;
    erase(grid, rows, cols, row, col + 1);
    erase(grid, rows, cols, row + 1, col);
    erase(grid, rows, cols, row, col - 1);
    erase(grid, rows, cols, row - 1, col);
}

int countBlobs(int **grid, int rows, int cols) {
    int count = 0;
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            count += grid[row][col];
            erase(grid, rows, cols, row, col);
        }
    }
    return count;
}

int main(void) {
    static int cells[MOST][MOST];
    int *grid[MOST], rows = 0, cols = 0;
    char line[2 * MOST + 2];
    while (rows < MOST && fgets(line, sizeof line, stdin)) {
        cols = (int)(strcspn(line, "\r\n") + 1) / 2;
        for (int col = 0; col < cols; col++) cells[rows][col] = line[2 * col] - '0';
        grid[rows] = cells[rows];
        rows++;
    }
    printf("%d\n", countBlobs(grid, rows, cols));
    return 0;
}
