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
