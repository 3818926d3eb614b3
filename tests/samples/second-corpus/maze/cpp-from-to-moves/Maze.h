#pragma once
#include <iostream>
#include <string>
#include <vector>
using namespace std;

class Maze {
    vector<string> g, log;
    string at(int r, int c) { return "[" + to_string(r) + "][" + to_string(c) + "]"; }
    bool step(int r, int c) {
        if (g[r][c] == 'F') return true;
        g[r][c] = '#';
        int dr[] = {-1, 1, 0, 0}, dc[] = {0, 0, -1, 1};
        string name[] = {"NORTH", "SOUTH", "WEST", "EAST"};
        for (int i = 0; i < 4; i++) {
            int a = r + dr[i], b = c + dc[i];
            if (a < 0 || b < 0 || a >= (int)g.size() || b >= (int)g[0].size() || g[a][b] == '#') continue;
            log.push_back("Moved " + name[i] + " from " + at(r, c) + " to " + at(a, b));
            if (step(a, b)) return true;
            log.pop_back();
        }
        return false;
    }
public:
    void load(istream &in) { for (string s; in >> s;) g.push_back(s); }
    void report() {
        for (size_t r = 0; r < g.size(); r++)
            if (g[r].find('S') != string::npos) step(r, g[r].find('S'));
        for (auto &s : log) cout << s << endl;
        cout << "Path length: " << log.size() << endl;
        if (log.empty()) cout << "FAILED" << endl;
    }
};
