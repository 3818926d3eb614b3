// {{title}}
import java.util.Scanner;

public class Queens {
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);{{when:stdin}}
        Scanner in = new Scanner(new java.io.File(args[0]));{{when:argument}}
        Scanner in = new Scanner(new java.io.File(new Scanner(System.in).nextLine()));{{when:filename-on-stdin}}
        int n = in.nextInt();

        // TODO: print each row's queen's column, or "No solution". Use a recursive function.
    }
}
