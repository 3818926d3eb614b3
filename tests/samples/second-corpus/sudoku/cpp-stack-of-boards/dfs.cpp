#include <array>
#include <iostream>
#include <stack>
using namespace std;

int main() {
    array<int, 81> s;
    for (int &v : s) cin >> v;
    stack<array<int, 81>> todo;
    todo.push(s);
    while (!todo.empty()) {
        s = todo.top();
        todo.pop();
        int p = 0;
        while (p < 81 && s[p]) p++;
        if (p == 81) {
            for (p = 0; p < 81; p++) cout << s[p] << (p % 9 == 8 ? "\n" : ";");
            return 0;
        }
        bool used[10] = {};
        for (int q = 0; q < 81; q++)
            if (q / 9 == p / 9 || q % 9 == p % 9 || (q / 27 == p / 27 && q % 9 / 3 == p % 9 / 3)) used[s[q]] = true;
        for (int v = 9; v; v--) if (!used[v]) { s[p] = v; todo.push(s); }
    }
    cout << "Stack is empty, giving up" << endl;
}
