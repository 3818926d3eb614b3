// {{title}}. Write only the function: the grader calls it.
#include <stdbool.h>
#include <stdio.h>

// Returns how many blobs of 1s the grid has.
// {{joining_rule}}
int {{function}}(int **grid, int rows, int cols) {
    // TODO: count the blobs.
    return 0;
}
