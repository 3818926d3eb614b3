import java.util.*;

public class Maze {
    static final int[] DR = {0, 1, 0, -1};
    static final int[] DC = {1, 0, -1, -1};
    static ArrayList<char[]> m = new ArrayList<>();

    static boolean solve(int r, int c) {
        for (int d = 0; d < 4; d++) {
            int a = r + DR[d], b = c + DC[d];
            if (a < 0 || b < 0 || a >= m.size() || b >= m.get(0).length) continue;
            if (m.get(a)[b] == 'F') return true;
            if (m.get(a)[b] != '.') continue;
            m.get(a)[b] = 'X';
            if (solve(a, b)) return true;
            m.get(a)[b] = ',';
        }
        return false;
    }

    public static void main(String[] args) {
        Scanner s = new Scanner(System.in);
        int r = 0, c = 0;
        while (s.hasNextLine()) {
            String line = s.nextLine();
            if (line.indexOf('S') >= 0) { r = m.size(); c = line.indexOf('S'); }
            m.add(line.toCharArray());
        }
        if (solve(r, c)) for (char[] row : m) System.out.println(Arrays.toString(row));
        else System.out.println("Maze has no exit");
    }
}
