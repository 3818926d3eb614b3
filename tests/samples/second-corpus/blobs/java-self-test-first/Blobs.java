import java.util.*;

public class Blobs {
    static void erase(int[][] g, int r, int c) {
        g[r][c] = 0;
        if (r > 0 && g[r-1][c] == 1) erase(g, r-1, c);
        if (c > 0 && g[r][c-1] == 1) erase(g, r, c-1);
        if (r+1 < g.length && g[r+1][c] == 1) erase(g, r+1, c);
        if (c+1 < g[r].length && g[r][c+1] == 1) erase(g, r, c+1);
    }

    static int countBlobs(int[][] g) {
        int n = 0;
        for (int r = 0; r < g.length; r++)
            for (int c = 0; c < g[r].length; c++)
                if (g[r][c] == 1) { n++; erase(g, r, c); }
        return n;
    }

    public static void main(String[] args) {
        System.out.println("Test 1: " + countBlobs(new int[][] {{1, 0}, {0, 1}}) + " blobs (expected 2)");
        System.out.println("Test 2: " + countBlobs(new int[][] {{0}}) + " blobs (expected 0)");
        ArrayList<int[]> rows = new ArrayList<>();
        Scanner s = new Scanner(System.in);
        while (s.hasNextLine()) rows.add(Arrays.stream(s.nextLine().split(" ")).mapToInt(Integer::parseInt).toArray());
        System.out.println("Your grid: " + countBlobs(rows.toArray(new int[0][])));
    }
}
