#include <vector>
using std::vector;

bool canPlace(const vector<vector<int>>& g, int r, int c, int d) {
    for (int i = 0; i < 9; ++i)
        if (g[r][i] == d || g[i][c] == d || g[r / 3 * 3 + i / 3][c / 3 * 3 + i % 3] == d) return false;
    return true;
}

bool fillSudoku(vector<vector<int>>& grid) {
    for (int r = 0; r < 9; ++r)
        for (int c = 0; c < 9; ++c)
            if (grid[r][c] == 0) {
                for (int d = 1; d <= 9; ++d)
                    if (canPlace(grid, r, c, d)) {
                        grid[r][c] = d;
                        fillSudoku(grid);
                        grid[r][c] = 0;
                    }
                return false;
            }
    return true;
}
