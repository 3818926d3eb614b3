// Expects: static boolean {{function}}(char[][] maze, int row, int col)
public class Driver {
    public static void main(String[] args) throws Throwable {
        String[] rows = Student.lines().toArray(new String[0]);
        char[][] maze = new char[rows.length][];
        int startRow = 0;
        for (int row = 0; row < rows.length; row++) {
            maze[row] = rows[row].toCharArray();
            startRow = rows[row].contains("{{start}}") ? row : startRow;
        }
        if (!Student.call(boolean.class, maze, startRow, rows[startRow].indexOf("{{start}}"))) {
            System.out.println("No path");
            return;
        }
        char path = "{{path}}".charAt(0);
        for (int row = 0; row < rows.length; row++) {
            char[] shown = rows[row].toCharArray();
            for (int col = 0; col < shown.length; col++) {
                char cell = maze[row][col];
                boolean marked = cell != shown[col] && (cell == path || cell == '*');
                if (marked && "{{start}}{{finish}}".indexOf(shown[col]) < 0) {
                    shown[col] = path;
                }
            }
            System.out.println(shown);
        }
    }
}
