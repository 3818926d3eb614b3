// {{title}}
import java.util.Scanner;

public class Hanoi {
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);{{when:stdin}}
        Scanner in = new Scanner(new java.io.File(args[0]));{{when:argument}}
        Scanner in = new Scanner(new java.io.File(new Scanner(System.in).nextLine()));{{when:filename-on-stdin}}
        int disks = in.nextInt();

        // TODO: print the moves that take the tower from peg {{first}} to peg {{last}}, one a line, like this:
        //   {{example_move}}
        // Use a recursive method.
    }
}
