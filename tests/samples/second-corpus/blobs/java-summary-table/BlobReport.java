import java.util.*;

public class BlobReport {
    static List<String[]> g = new ArrayList<>();

    static int size(int r, int c) {
        if (r < 0 || r >= g.size() || c < 0 || c >= g.get(r).length || !g.get(r)[c].equals("1")) return 0;
        g.get(r)[c] = "x";
        return 1 + size(r + 1, c) + size(r - 1, c) + size(r, c + 1) + size(r, c - 1);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        while (in.hasNextLine()) g.add(in.nextLine().trim().split(" "));
        int blobs = 0, filled = 0;
        for (int r = 0; r < g.size(); r++)
            for (int c = 0; c < g.get(r).length; c++) {
                int s = size(r, c);
                if (s > 0) blobs++;
                filled += s;
            }
        System.out.println("CS 102 - Assignment 4");
        System.out.printf("%-8s%-8s%-8s%-8s%n", "Rows", "Cols", "Blobs", "Filled");
        System.out.println("--------------------------------");
        System.out.printf("%-8d%-8d%-8d%-8d%n", g.size(), g.get(0).length, blobs, filled);
    }
}
