#include <bits/stdc++.h>
using namespace std;
int a[9][9];
bitset<10> R[9], C[9], B[9];

void put(int i, int j, int v, bool on) { R[i][v] = C[j][v] = B[i/3*3 + j/3][v] = on; a[i][j] = on ? v : 0; }

bool dfs(int p) {
    if (p == 81) return true;
    int i = p / 9, j = p % 9;
    if (a[i][j]) return dfs(p + 1);
    for (int v = 1; v <= 9; v++) if (!(R[i] | C[j] | B[i/3*3 + j/3])[v]) {
        put(i, j, v, true);
        if (dfs(p + 1)) return true;
        put(i, j, v, false);
    }
    return false;
}

int main() {
    for (int p = 0, v; p < 81; p++) { cin >> v; if (v) put(p / 9, p % 9, v, true); }
    if (!dfs(0)) { cerr << "dfs failed\n"; cout << "Solutions found: 0\n"; return 0; }
    cout << "Solutions found: 1\n";
    for (auto &row : a) {
        for (int v : row) cout << v << ' ';
        cout << " (sum " << accumulate(row, row + 9, 0) << ")\n";
    }
}
