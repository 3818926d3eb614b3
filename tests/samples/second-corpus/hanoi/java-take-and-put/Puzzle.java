import java.util.Scanner;

public class Puzzle {
    enum Peg { LEFT, CENTER, RIGHT }

    public static void main(String[] args) {
        Scanner kb = new Scanner(System.in);
        System.out.println("Welcome! I will move a tower from the LEFT peg to the RIGHT peg.");
        int n = 0;
        while (n < 1) {
            System.out.print("How many rings? ");
            n = kb.nextInt();
        }
        go(n, Peg.LEFT, Peg.RIGHT, Peg.CENTER);
        System.out.println("All " + n + " rings are now on the RIGHT peg.");
    }

    static void go(int n, Peg a, Peg b, Peg c) {
        if (n == 0) return;
        go(n - 1, a, c, b);
        System.out.println("Take ring #" + n + " off the " + a + " peg and put it onto the " + b + " peg.");
        go(n - 1, c, b, a);
    }
}
