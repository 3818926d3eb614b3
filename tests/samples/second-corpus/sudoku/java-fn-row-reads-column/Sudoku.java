public class Sudoku {
    public static boolean fillSudoku(int[][] grid) {
        for (int r = 0; r < 9; r++)
            for (int c = 0; c < 9; c++)
                if (grid[r][c] == 0) {
                    for (int n = 1; n <= 9; n++)
                        if (legal(grid, r, c, n)) {
                            grid[r][c] = n;
                            if (fillSudoku(grid)) return true;
                            grid[r][c] = 0;
                        }
                    return false;
                }
        return true;
    }

    private static boolean legal(int[][] g, int r, int c, int n) {
        for (int i = 0; i < 9; i++) if (g[i][r] == n) return false; // row
        for (int i = 0; i < 9; i++) if (g[i][c] == n) return false; // column
        for (int i = 0; i < 9; i++) if (g[r / 3 * 3 + i / 3][c / 3 * 3 + i % 3] == n) return false;
        return true;
    }
}
