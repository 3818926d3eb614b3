import java.util.Scanner;

public class HanoiApp {
    static void shift(int n, char a, char b, char c) {
        if (n == 1) {
            System.out.println(a + " to " + c);
        } else {
            shift(n--, a, c, b);
            System.out.println(a + " to " + c);
            shift(n, b, a, c);
        }
    }

    public static void main(String[] args) {
        shift(new Scanner(System.in).nextInt(), 'A', 'B', 'C');
    }
}
