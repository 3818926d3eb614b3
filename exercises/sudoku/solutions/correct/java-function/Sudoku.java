public class Sudoku {
    static boolean fillSudoku(int[][] grid) {
        for (int row = 0; row < 9; row++) {
            for (int col = 0; col < 9; col++) {
                if (grid[row][col] != 0) {
                    continue;
                }
                for (int digit = 1; digit <= 9; digit++) {
                    if (fits(grid, row, col, digit)) {
                        grid[row][col] = digit;
                        if (fillSudoku(grid)) {
                            return true;
                        }
                        grid[row][col] = 0;
                    }
                }
                return false;
            }
        }
        return true;
    }

    static boolean fits(int[][] grid, int row, int col, int digit) {
        for (int k = 0; k < 9; k++) {
            int inBox = grid[row / 3 * 3 + k / 3][col / 3 * 3 + k % 3];
            if (grid[row][k] == digit || grid[k][col] == digit || inBox == digit) {
                return false;
            }
        }
        return true;
    }
}
