import java.util.*;

public class MazeRunner {
    static List<String> rows = new ArrayList<>();
    static boolean[][] been;
    static LinkedList<Cell> route = new LinkedList<>();

    public static void main(String[] args) {
        Scanner kb = new Scanner(System.in);
        System.out.print("Paste the maze (Ctrl+D to end): ");
        while (kb.hasNext()) rows.add(kb.next());
        been = new boolean[rows.size()][rows.get(0).length()];
        for (int r = 0; r < rows.size(); r++)
            if (rows.get(r).contains("S")) run(r, rows.get(r).indexOf('S'));
        if (route.isEmpty()) System.out.println("The mouse will starve.");
        int n = 1;
        for (Cell c : route) System.out.println("Step " + n++ + ": " + c);
        System.out.println("Thank you for using MazeRunner 1.0");
    }

    static boolean run(int r, int c) {
        try {
            if (been[r][c] || rows.get(r).charAt(c) == '#') return false;
        } catch (IndexOutOfBoundsException e) {
            return false;
        }
        been[r][c] = true;
        boolean ok = rows.get(r).charAt(c) == 'F' || run(r, c + 1) || run(r, c - 1) || run(r + 1, c) || run(r - 1, c);
        if (ok) route.addFirst(new Cell(r, c));
        return ok;
    }
}
