#include <bits/stdc++.h>
using namespace std;

int main() {
    vector<string> a;
    string s;
    while (getline(cin, s)) a.push_back(s);
    auto b = a;
    set<pair<int,int>> vis;
    function<bool(int,int)> dfs = [&](int i, int j) {
        if (i < 0 || j < 0 || i >= (int)a.size() || j >= (int)a[0].size() || a[i][j] == '#' || !vis.insert({i, j}).second) return false;
        if (a[i][j] == 'F') return true;
        if (!(dfs(i+1, j) || dfs(i-1, j) || dfs(i, j+1) || dfs(i, j-1))) return false;
        if (a[i][j] == '.') b[i][j] = '*';
        return true;
    };
    bool ok = false;
    for (int i = 0; i < (int)a.size(); i++) if (a[i].find('S') != string::npos) ok = dfs(i, a[i].find('S'));
    if (!ok) { cout << "NO\n"; return 0; }
    cout << "YES\nbefore / after\n";
    for (int i = 0; i < (int)a.size(); i++) cout << a[i] << "     " << b[i] << "\n";
}
