#include <stdbool.h>

bool findPath(char **maze, int rows, int cols, int row, int col)
{
    if (row < 0 || row >= rows || col < 0 || col >= cols) return false;
    if (maze[row][col] == 'F') return true;
    if (maze[row][col] != '.' && maze[row][col] != 'S') return false;
    maze[row][col] = '*';
    if (findPath(maze, rows, cols, row, col + 1)) return true;
    if (findPath(maze, rows, cols, row + 1, col)) return true;
    findPath(maze, rows, cols, row, col - 1);
    if (findPath(maze, rows, cols, row - 1, col)) return true;
    maze[row][col] = 'v';
    return false;
}
