// {{title}}
#include <fstream>{{when:argument}}
#include <fstream>{{when:filename-on-stdin}}
#include <iostream>
#include <string>
#include <vector>

using namespace std;

// Marks a path from (row, col) to {{finish}} with {{path}}, and returns whether there is one.
// maze[row][col] is one character: {{wall}} is a wall and {{open}} is open.
bool {{function}}(vector<string>& maze, int row, int col) {
    // TODO: search from this cell.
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
    vector<string> maze;
    for (string line; input >> line;) maze.push_back(line);
    // TODO: find {{start}} and call {{function}} there. Print the marked maze, or "No path".
}
