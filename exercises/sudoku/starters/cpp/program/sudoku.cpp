// {{title}}
#include <fstream>{{when:argument}}
#include <fstream>{{when:filename-on-stdin}}
#include <iostream>
#include <string>
#include <vector>

using namespace std;

// Fills each 0 in the grid with a digit, and returns whether that could be done.
bool {{function}}(vector<vector<int>>& grid) {
    // TODO: fill in the grid.
    return false;
}

int main() {{{when:stdin}}
    istream& input = cin;{{when:stdin}}
int main(int argc, char** argv) {{{when:argument}}
    ifstream input(argv[1]);{{when:argument}}
int main() {{{when:filename-on-stdin}}
    string name;{{when:filename-on-stdin}}
    getline(cin, name);{{when:filename-on-stdin}}
    ifstream input(name);{{when:filename-on-stdin}}
    vector<vector<int>> grid(9, vector<int>(9));
    for (int cell = 0; cell < 81; cell++) input >> grid[cell / 9][cell % 9];
    // TODO: call {{function}}. Print the nine rows, or "No solution".
}
