// {{title}}
#include <fstream>{{when:argument}}
#include <fstream>{{when:filename-on-stdin}}
#include <iostream>
#include <string>
#include <vector>

using namespace std;

// Returns how many blobs of 1s the grid has.
// {{joining_rule}}
int {{function}}(vector<vector<int>>& grid) {
    // TODO: count the blobs.
    return 0;
}

int main() {{{when:stdin}}
    istream& input = cin;{{when:stdin}}
int main(int argc, char** argv) {{{when:argument}}
    ifstream input(argv[1]);{{when:argument}}
int main() {{{when:filename-on-stdin}}
    string name;{{when:filename-on-stdin}}
    getline(cin, name);{{when:filename-on-stdin}}
    ifstream input(name);{{when:filename-on-stdin}}
    vector<vector<int>> grid;
    for (string line; getline(input, line);) {
        grid.emplace_back();
        for (char cell : line) {
            if (cell == '0' || cell == '1') grid.back().push_back(cell - '0');
        }
    }
    // TODO: call {{function}} and print the count.
}
