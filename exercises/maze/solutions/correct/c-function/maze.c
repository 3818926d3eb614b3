#include <stdbool.h>

// A cell that leads nowhere keeps a mark of its own, so it is never tried again.
bool findPath(char **maze, int rows, int cols, int row, int col) {
    if (row < 0 || row >= rows || col < 0 || col >= cols) return false;
    if (maze[row][col] == 'F') return true;
    if (maze[row][col] != '.' && maze[row][col] != 'S') return false;
    maze[row][col] = '*';
    if (findPath(maze, rows, cols, row, col + 1) || findPath(maze, rows, cols, row + 1, col) ||
        findPath(maze, rows, cols, row, col - 1) || findPath(maze, rows, cols, row - 1, col)) {
        return true;
    }
    maze[row][col] = 'x';
    return false;
}
