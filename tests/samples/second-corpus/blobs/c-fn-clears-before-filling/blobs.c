static void sink(int **g, int rows, int cols, int r, int c) {
    if (r < 0 || c < 0 || r >= rows || c >= cols || g[r][c] == 0) return;
    g[r][c] = 0;
    sink(g, rows, cols, r + 1, c);
    sink(g, rows, cols, r - 1, c);
    sink(g, rows, cols, r, c + 1);
    sink(g, rows, cols, r, c - 1);
}

int countBlobs(int **grid, int rows, int cols) {
    int n = 0;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            if (grid[r][c] == 1) {
                n++;
                grid[r][c] = 0;
                sink(grid, rows, cols, r, c);
            }
    return n;
}
