public class BlobCounter {
    public int countBlobs(int[][] grid) {
        int count = 0;
        for (int i = 0; i < grid.length; i++)
            for (int j = 0; j < grid[i].length; j++)
                if (grid[i][j] == 1) { count++; wipe(grid, i, j); }
        return count;
    }

    // we scan from the top left, so only these two are needed
    private void wipe(int[][] grid, int i, int j) {
        if (i >= grid.length || j >= grid[i].length || grid[i][j] == 0) return;
        grid[i][j] = 0;
        wipe(grid, i + 1, j);
        wipe(grid, i, j + 1);
    }
}
