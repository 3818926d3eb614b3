// {{title}}
#include <fstream>
#include <iostream>
#include <string>

using namespace std;

int main(int argc, char** argv) {
    istream& input = cin;{{when:stdin}}
    ifstream input(argv[1]);{{when:argument}}
    string name;{{when:filename-on-stdin}}
    getline(cin, name);{{when:filename-on-stdin}}
    ifstream input(name);{{when:filename-on-stdin}}
    int n = 0;
    input >> n;

    // TODO: print each row's queen's column, or "No solution". Use a recursive function.
}
