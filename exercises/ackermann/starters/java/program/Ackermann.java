// {{title}}
import java.util.Scanner;

public class Ackermann {
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);{{when:stdin}}
        Scanner in = new Scanner(new java.io.File(args[0]));{{when:argument}}
        Scanner in = new Scanner(new java.io.File(new Scanner(System.in).nextLine()));{{when:filename-on-stdin}}
        int m = in.nextInt();
        int n = in.nextInt();

        // TODO: print ack(m, n), using a recursive function.
    }
}
