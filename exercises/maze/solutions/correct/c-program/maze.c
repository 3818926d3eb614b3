#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define MOST 1000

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

int main(void) {
    static char cells[MOST][MOST];
    char *maze[MOST];
    int rows = 0;
    while (rows < MOST && scanf("%999s", cells[rows]) == 1) {
        maze[rows] = cells[rows];
        rows++;
    }
    int cols = (int)strlen(cells[0]);
    int row = 0;
    while (!strchr(maze[row], 'S')) row++;
    int col = (int)strcspn(maze[row], "S");
    if (!findPath(maze, rows, cols, row, col)) {
        puts("No path");
        return 0;
    }
    maze[row][col] = 'S';
    for (row = 0; row < rows; row++) {
        for (col = 0; col < cols; col++) putchar(maze[row][col] == 'x' ? '.' : maze[row][col]);
        putchar('\n');
    }
    return 0;
}
