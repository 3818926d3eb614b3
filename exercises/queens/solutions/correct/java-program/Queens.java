import java.util.Scanner;

public class Queens {
    static boolean place(int[] columns, int row) {
        if (row == columns.length) return true;
        for (int column = columns.length - 1; column >= 0; column--) {
            boolean safe = true;
            for (int above = 0; above < row; above++) {
                safe &= columns[above] != column && Math.abs(columns[above] - column) != row - above;
            }
            columns[row] = column;
            if (safe && place(columns, row + 1)) return true;
        }
        return false;
    }

    public static void main(String[] args) {
        System.out.print("Board size: ");
        int[] columns = new int[new Scanner(System.in).nextInt()];
        if (!place(columns, 0)) {
            System.out.println("It cannot be done with " + columns.length + " queens.");
            return;
        }
        for (int column : columns) {
            for (int square = 0; square < columns.length; square++) System.out.print(square == column ? "Q " : ". ");
            System.out.println();
        }
    }
}
