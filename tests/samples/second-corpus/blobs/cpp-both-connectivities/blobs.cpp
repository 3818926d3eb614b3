#include <iostream>
#include <sstream>
#include <vector>
using namespace std;
typedef vector<vector<int>> Grid;

void flood(Grid &g, int r, int c, bool diag) {
    if (r < 0 || c < 0 || r >= (int)g.size() || c >= (int)g[r].size() || !g[r][c]) return;
    g[r][c] = 0;
    for (int a = -1; a <= 1; a++)
        for (int b = -1; b <= 1; b++)
            if (diag || a == 0 || b == 0) flood(g, r + a, c + b, diag);
}

int count(Grid g, bool diag) {
    int n = 0;
    for (size_t r = 0; r < g.size(); r++)
        for (size_t c = 0; c < g[r].size(); c++)
            if (g[r][c]) { flood(g, r, c, diag); n++; }
    return n;
}

int main() {
    Grid g;
    for (string line; getline(cin, line);) {
        istringstream in(line);
        g.emplace_back();
        for (int v; in >> v;) g.back().push_back(v);
    }
    cout << "Number of blobs: " << count(g, false) << endl;
    cout << "(Extra credit) Number of blobs if diagonals counted: " << count(g, true) << endl;
}
