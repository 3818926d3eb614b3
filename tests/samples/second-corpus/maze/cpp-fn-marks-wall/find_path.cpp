#include <string>
#include <vector>
using namespace std;

bool findPath(vector<string>& maze, int row, int col) {
    if (maze[row][col] == 'F') return true;
    if (maze[row][col] == '*' || maze[row][col] == '~') return false;
    maze[row][col] = '*';
    int h = maze.size(), w = maze[0].size();
    if (col + 1 < w && maze[row][col + 1] != '#' && findPath(maze, row, col + 1)) return true;
    if (row + 1 < h && maze[row][col] != '#' && findPath(maze, row + 1, col)) return true;
    if (col > 0 && maze[row][col - 1] != '#' && findPath(maze, row, col - 1)) return true;
    if (row > 0 && maze[row - 1][col] != '#' && findPath(maze, row - 1, col)) return true;
    maze[row][col] = '~';
    return false;
}
