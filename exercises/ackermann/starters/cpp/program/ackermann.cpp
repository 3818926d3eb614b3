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
    int m = 0, n = 0;
    input >> m >> n;

    // TODO: print ack(m, n), using a recursive function.
}
