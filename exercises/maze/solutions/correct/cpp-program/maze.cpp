#include <iostream>
#include <string>
#include <vector>

using namespace std;

// A cell that leads nowhere keeps a mark of its own, so it is never tried again.
bool findPath(vector<string>& maze, int row, int col) {
    if (row < 0 || row >= int(maze.size()) || col < 0 || col >= int(maze[row].size())) return false;
    if (maze[row][col] == 'F') return true;
    if (maze[row][col] != '.' && maze[row][col] != 'S') return false;
    maze[row][col] = '*';
    if (findPath(maze, row, col + 1) || findPath(maze, row + 1, col) ||
        findPath(maze, row, col - 1) || findPath(maze, row - 1, col)) {
        return true;
    }
    maze[row][col] = 'x';
    return false;
}

int main() {
    vector<string> maze;
    for (string line; cin >> line;) maze.push_back(line);
    int row = 0;
    while (maze[row].find('S') == string::npos) row++;
    int col = int(maze[row].find('S'));
    if (!findPath(maze, row, col)) {
        cout << "No path\n";
        return 0;
    }
    maze[row][col] = 'S';
    for (const string& line : maze) {
        for (char cell : line) cout << (cell == 'x' ? '.' : cell);
        cout << '\n';
    }
}
