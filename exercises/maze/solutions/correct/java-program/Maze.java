import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class Maze {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        List<char[]> rows = new ArrayList<>();
        int startRow = 0;
        int startCol = 0;
        while (in.hasNextLine()) {
            String line = in.nextLine();
            if (line.contains("S")) {
                startRow = rows.size();
                startCol = line.indexOf("S");
            }
            rows.add(line.toCharArray());
        }
        char[][] maze = rows.toArray(new char[0][]);
        if (findPath(maze, startRow, startCol)) {
            maze[startRow][startCol] = 'S';
            for (char[] row : maze) {
                System.out.println(new String(row).replace('x', '.'));
            }
        } else {
            System.out.println("No path");
        }
    }

    static boolean findPath(char[][] maze, int row, int col) {
        if (row < 0 || row >= maze.length || col < 0 || col >= maze[row].length) {
            return false;
        }
        char cell = maze[row][col];
        if (cell != '.' && cell != 'S') {
            return cell == 'F';
        }
        maze[row][col] = '*';
        if (findPath(maze, row, col + 1) || findPath(maze, row + 1, col)
                || findPath(maze, row, col - 1) || findPath(maze, row - 1, col)) {
            return true;
        }
        maze[row][col] = 'x';
        return false;
    }
}
