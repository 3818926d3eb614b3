import java.util.*;

public class MazeCheck {
    static boolean reach(List<StringBuilder> m, int r, int c) {
        if (r < 0 || c < 0 || r >= m.size() || c >= m.get(r).length() || m.get(r).charAt(c) == '#') return false;
        if (m.get(r).charAt(c) == 'F') return true;
        m.get(r).setCharAt(c, '#');
        return reach(m, r + 1, c) | reach(m, r - 1, c) | reach(m, r, c + 1) | reach(m, r, c - 1);
    }

    public static void main(String[] args) {
        List<StringBuilder> m = new ArrayList<>();
        for (Scanner s = new Scanner(System.in); s.hasNext();) m.add(new StringBuilder(s.next()));
        int r = 0;
        while (m.get(r).indexOf("S") < 0) r++;
        System.out.println(reach(m, r, m.get(r).indexOf("S")) ? "Maze solved!" : "Maze not solved!");
    }
}
