// {{title}}. Write only the function: the grader calls it.
#include <iostream>
#include <string>
#include <vector>

using namespace std;

// Prints the moves that take n disks from source to destination, one a line, like this:
// {{example_move}}
void {{function}}(int n, string source, string auxiliary, string destination) {
    // TODO: print the moves.
}
