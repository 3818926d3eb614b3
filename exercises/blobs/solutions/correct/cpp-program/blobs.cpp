#include <iostream>
#include <string>
#include <vector>

using namespace std;

static void erase(vector<vector<int>>& grid, int row, int col) {
    if (row < 0 || row >= int(grid.size()) || col < 0 || col >= int(grid[row].size())) return;
    if (grid[row][col] == 0) return;
    grid[row][col] = 0;
    erase(grid, row, col + 1);
    erase(grid, row + 1, col);
    erase(grid, row, col - 1);
    erase(grid, row - 1, col);
}

int countBlobs(vector<vector<int>>& grid) {
    int count = 0;
    for (int row = 0; row < int(grid.size()); row++) {
        for (int col = 0; col < int(grid[row].size()); col++) {
            count += grid[row][col];
            erase(grid, row, col);
        }
    }
    return count;
}

int main() {
    vector<vector<int>> grid;
    for (string line; getline(cin, line);) {
        grid.emplace_back();
        for (char cell : line) {
            if (cell == '0' || cell == '1') grid.back().push_back(cell - '0');
        }
    }
    cout << countBlobs(grid) << '\n';
}
