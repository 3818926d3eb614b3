#include <iostream>

using namespace std;

void towerOfHanoi(int n, char source, char auxiliary, char destination) {
    if (n == 0) return;
    towerOfHanoi(n - 1, source, destination, auxiliary);
    cout << "Move disk " << n << " from peg " << source << " to peg " << destination << '\n';
    towerOfHanoi(n - 1, auxiliary, source, destination);
}
