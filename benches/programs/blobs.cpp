#include <iostream>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

void floodSTUDENT(vector<vector<int>>& grid, int r, int c) {
    if (r < 0 || r >= (int)grid.size() || c < 0 || c >= (int)grid[r].size() || !grid[r][c]) return;
    grid[r][c] = 0;
    floodSTUDENT(grid, r, c + 1);
    floodSTUDENT(grid, r + 1, c);
    floodSTUDENT(grid, r, c - 1);
    floodSTUDENT(grid, r - 1, c);
}

int main() {
    vector<vector<int>> grid;
    for (string line; getline(cin, line);) {
        istringstream cells(line);
        grid.emplace_back();
        for (int cell; cells >> cell;) grid.back().push_back(cell);
    }
    int count = 0;
    for (size_t r = 0; r < grid.size(); r++)
        for (size_t c = 0; c < grid[r].size(); c++)
            if (grid[r][c]) count++, floodSTUDENT(grid, r, c);
    cout << count << endl;
}
