public class PathFinder {
    public static boolean findPath(char[][] maze, int row, int col) {
        if (row <= 0 || col <= 0 || row >= maze.length || col >= maze[0].length) return false;
        if (maze[row][col] == 'F') return true;
        if (maze[row][col] != '.' && maze[row][col] != 'S') return false;
        maze[row][col] = '*';
        if (findPath(maze, row - 1, col) || findPath(maze, row, col + 1)
                || findPath(maze, row + 1, col) || findPath(maze, row, col - 1)) return true;
        maze[row][col] = '-';
        return false;
    }
}
