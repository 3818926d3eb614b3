#include <vector>
using std::vector;

void mark(vector<vector<int>> g, int r, int c) {
    if (r < 0 || c < 0 || r >= (int)g.size() || c >= (int)g[0].size() || g[r][c] != 1) return;
    g[r][c] = 2;
    mark(g, r, c + 1);
    mark(g, r + 1, c);
    mark(g, r, c - 1);
    mark(g, r - 1, c);
}

int countBlobs(vector<vector<int>>& grid) {
    int total = 0;
    for (int r = 0; r < (int)grid.size(); r++)
        for (int c = 0; c < (int)grid[0].size(); c++)
            if (grid[r][c] == 1) { total++; mark(grid, r, c); }
    return total;
}
