#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;
vector<int> up;
int root(int x) { while (up[x] != x) x = up[x]; return x; }

int main() {
    string all, line;
    int w = 0, n = 0;
    while (getline(cin, line)) {
        line.erase(remove(line.begin(), line.end(), ' '), line.end());
        w = line.size();
        all += line;
    }
    for (int i = 0; i < (int)all.size(); i++) {
        up.push_back(i);
        if (all[i] != '1') continue;
        n++;
        for (int j : {i % w ? i - 1 : -1, i - w})
            if (j >= 0 && all[j] == '1' && root(i) != root(j)) { up[root(i)] = root(j); n--; }
    }
    cout << "components=" << n << '\n';
}
