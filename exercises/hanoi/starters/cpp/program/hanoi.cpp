// {{title}}
#include <fstream>{{when:argument}}
#include <fstream>{{when:filename-on-stdin}}
#include <iostream>
#include <string>
#include <vector>

using namespace std;

// Prints the moves that take n disks from source to destination, one a line, like this:
// {{example_move}}
void {{function}}(int n, string source, string auxiliary, string destination) {
    // TODO: print the moves.
}

int main() {{{when:stdin}}
    istream& input = cin;{{when:stdin}}
int main(int argc, char** argv) {{{when:argument}}
    ifstream input(argv[1]);{{when:argument}}
int main() {{{when:filename-on-stdin}}
    string name;{{when:filename-on-stdin}}
    getline(cin, name);{{when:filename-on-stdin}}
    ifstream input(name);{{when:filename-on-stdin}}
    int n = 0;
    input >> n;
    {{function}}(n, "{{first}}", "{{spare}}", "{{last}}");
}
