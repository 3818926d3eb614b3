#include <iostream>
using namespace std;

void moveStack(int n, int s, int t, int u) {
    if (n <= 0) return;
    moveStack(n - 1, s, u, t);
    cout << "Post " << s << " to Post " << t << '\n';
    moveStack(n - 1, u, t, s);
}

int main() {
    int n;
    cout << "Enter number of discs" << endl;
    cin >> n;
    moveStack(n - 1, 1, 3, 2);
    cout << "Done!" << endl;
}
