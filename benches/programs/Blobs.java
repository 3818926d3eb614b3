import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class Blobs {
    static void floodSTUDENT(List<String[]> grid, int r, int c) {
        if (r < 0 || r >= grid.size() || c < 0 || c >= grid.get(r).length || !grid.get(r)[c].equals("1")) return;
        grid.get(r)[c] = "0";
        floodSTUDENT(grid, r, c + 1);
        floodSTUDENT(grid, r + 1, c);
        floodSTUDENT(grid, r, c - 1);
        floodSTUDENT(grid, r - 1, c);
    }

    public static void main(String[] args) {
        List<String[]> grid = new ArrayList<>();
        Scanner in = new Scanner(System.in);
        while (in.hasNextLine()) grid.add(in.nextLine().split(" "));
        int count = 0;
        for (int r = 0; r < grid.size(); r++) {
            for (int c = 0; c < grid.get(r).length; c++) {
                if (grid.get(r)[c].equals("1")) {
                    count++;
                    floodSTUDENT(grid, r, c);
                }
            }
        }
        System.out.println(count);
    }
}
