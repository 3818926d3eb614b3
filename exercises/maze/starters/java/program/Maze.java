// {{title}}
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class Maze {
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);{{when:stdin}}
        Scanner in = new Scanner(new java.io.File(args[0]));{{when:argument}}
        Scanner in = new Scanner(new java.io.File(new Scanner(System.in).nextLine()));{{when:filename-on-stdin}}
        List<char[]> rows = new ArrayList<>();
        int startRow = 0;
        int startCol = 0;
        while (in.hasNextLine()) {
            String line = in.nextLine();
            if (line.contains("{{start}}")) {
                startRow = rows.size();
                startCol = line.indexOf("{{start}}");
            }
            rows.add(line.toCharArray());
        }
        char[][] maze = rows.toArray(new char[0][]);

        // TODO: find a path from {{start}} to {{finish}}. Print the maze with {{path}} on the path, or "No path".
        // Use a recursive method.
    }
}
