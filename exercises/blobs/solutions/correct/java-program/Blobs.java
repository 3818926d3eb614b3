import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class Blobs {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        List<int[]> rows = new ArrayList<>();
        while (in.hasNextLine()) {
            String[] cells = in.nextLine().trim().split(" +");
            int[] row = new int[cells.length];
            for (int col = 0; col < row.length; col++) {
                row[col] = Integer.parseInt(cells[col]);
            }
            rows.add(row);
        }
        int[][] grid = rows.toArray(new int[0][]);
        System.out.println(countBlobs(grid));
    }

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
