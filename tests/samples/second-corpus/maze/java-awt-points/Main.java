import java.awt.Point;
import java.io.*;
import java.util.*;

public class Main {
    static char[][] g;

    static ArrayList<Point> search(int x, int y) {
        if (y < 0 || y >= g.length || x < 0 || x >= g[y].length || g[y][x] == '#') return null;
        ArrayList<Point> p = null;
        if (g[y][x] == 'F') p = new ArrayList<>();
        g[y][x] = '#';
        if (p == null) p = search(x + 1, y);
        if (p == null) p = search(x, y - 1);
        if (p == null) p = search(x - 1, y);
        if (p == null) p = search(x, y + 1);
        if (p != null) p.add(0, new Point(x, y));
        return p;
    }

    public static void main(String[] args) throws IOException {
        g = new BufferedReader(new InputStreamReader(System.in)).lines().map(String::toCharArray).toArray(char[][]::new);
        for (int y = 0; y < g.length; y++)
            for (int x = 0; x < g[y].length; x++)
                if (g[y][x] == 'S') System.out.println("path = " + search(x, y));
    }
}
