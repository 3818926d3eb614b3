// {{title}}
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class Blobs {
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);{{when:stdin}}
        Scanner in = new Scanner(new java.io.File(args[0]));{{when:argument}}
        Scanner in = new Scanner(new java.io.File(new Scanner(System.in).nextLine()));{{when:filename-on-stdin}}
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

        // TODO: print how many blobs of 1s the grid has.
        // {{joining_rule}}
        // Use a recursive method.
    }
}
