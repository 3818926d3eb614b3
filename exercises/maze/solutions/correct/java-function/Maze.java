public class Maze {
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
