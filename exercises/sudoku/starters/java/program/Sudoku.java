// {{title}}
import java.util.Scanner;

public class Sudoku {
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);{{when:stdin}}
        Scanner in = new Scanner(new java.io.File(args[0]));{{when:argument}}
        Scanner in = new Scanner(new java.io.File(new Scanner(System.in).nextLine()));{{when:filename-on-stdin}}
        int[][] grid = new int[9][9];
        for (int[] row : grid) {
            for (int col = 0; col < 9; col++) {
                row[col] = in.nextInt();
            }
        }

        // TODO: replace each 0 with a digit. Print the 9 rows, or "No solution".
        // Use a recursive method.
    }
}
