public class Board {
    int[][] cells = new int[9][9];

    boolean fits(int r, int c, int v) {
        for (int i = 0; i < 9; i++) {
            if (cells[r][i] == v || cells[i][c] == v) return false;
            if (cells[r - r % 3 + i / 3][c - c % 3 + i % 3] == v) return false;
        }
        return true;
    }

    boolean solve(int r, int c) {
        if (c == 9) return r == 8 || solve(r + 1, 0);
        if (cells[r][c] > 0) return solve(r, c + 1);
        for (int v = 1; v < 10; v++) {
            if (fits(r, c, v)) {
                cells[r][c] = v;
                if (solve(r, c + 1)) return true;
            }
        }
        cells[r][c] = 0;
        return false;
    }

    public String toString() {
        String s = "";
        for (int[] row : cells) {
            for (int v : row) s += (v == 0 ? "_" : "" + v) + "\t";
            s += "\n";
        }
        return s;
    }
}
