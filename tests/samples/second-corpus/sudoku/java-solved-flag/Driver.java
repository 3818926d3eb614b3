import java.io.File;
import java.util.Scanner;

public class Driver {
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(new File("input.txt"));
        Board b = new Board();
        for (int i = 0; i < 81; i++) b.cells[i / 9][i % 9] = in.nextInt();
        System.out.println("Solved? " + b.solve(0, 0));
        System.out.println(b);
    }
}
