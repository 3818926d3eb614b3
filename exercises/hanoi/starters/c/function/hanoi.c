// {{title}}. Write only the function: the grader calls it.
#include <stdbool.h>
#include <stdio.h>

// Prints the moves that take n disks from source to destination, one a line, like this:
// {{example_move}}
void {{function}}(int n, const char *source, const char *auxiliary, const char *destination) {
    // TODO: print the moves.
}
