public class Blobs {
    static int countBlobs(int[][] grid) {
        int count = 0;
        for (int row = 0; row < grid.length; row++) {
            for (int col = 0; col < grid[row].length; col++) {
                count += grid[row][col];
                erase(grid, row, col);
            }
        }
        return count;
    }

    static void erase(int[][] grid, int row, int col) {
        if (row < 0 || row >= grid.length || col < 0 || col >= grid[row].length || grid[row][col] == 0) {
            return;
        }
        grid[row][col] = 0;
        erase(grid, row, col + 1);
        erase(grid, row + 1, col);
        erase(grid, row, col - 1);
        erase(grid, row - 1, col);
    }
}
