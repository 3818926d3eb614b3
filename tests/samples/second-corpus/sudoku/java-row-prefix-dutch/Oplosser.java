import java.util.Scanner;

public class Oplosser {
    static int[][] bord = new int[9][9];
    static boolean[][] vast = new boolean[9][9];

    static boolean mag(int r, int k, int w) {
        for (int i = 0; i < 9; i++)
            if (bord[r][i] == w || bord[i][k] == w || bord[r / 3 * 3 + i / 3][k / 3 * 3 + i % 3] == w) return false;
        return true;
    }

    static boolean losOp(int p) {
        if (p == 81) return true;
        int r = p / 9, k = p % 9;
        if (vast[r][k]) return losOp(p + 1);
        for (int w = 1; w <= 9; w++) {
            if (!mag(r, k, w)) continue;
            bord[r][k] = w;
            if (losOp(p + 1)) return true;
            bord[r][k] = 0;
        }
        return false;
    }

    public static void main(String[] a) {
        Scanner s = new Scanner(System.in);
        for (int p = 0; p < 81; p++) vast[p / 9][p % 9] = (bord[p / 9][p % 9] = s.nextInt()) != 0;
        if (!losOp(0)) {
            System.out.println("Deze sudoku is onoplosbaar.");
            return;
        }
        for (int r = 0; r < 9; r++) {
            System.out.print("Rij " + (r + 1) + " van 9: ");
            for (int k = 0; k < 9; k++) System.out.print(vast[r][k] ? "[" + bord[r][k] + "]" : " " + bord[r][k] + " ");
            System.out.println();
        }
    }
}
