import java.io.*;
import java.util.*;

public class Main {
    static void plan(int n, int from, int to, List<Move> out) {
        if (n < 1) return;
        int other = 6 - from - to;
        plan(n - 1, from, other, out);
        out.add(new Move(from, to, n));
        plan(n - 1, other, to, out);
    }

    public static void main(String[] args) throws IOException {
        int n = Integer.parseInt(new BufferedReader(new InputStreamReader(System.in)).readLine().trim());
        List<Move> out = new ArrayList<>();
        plan(n, 1, 3, out);
        out.forEach(System.out::println);
    }
}
