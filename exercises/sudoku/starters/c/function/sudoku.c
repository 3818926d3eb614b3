// {{title}}. Write only the function: the grader calls it.
#include <stdbool.h>
#include <stdio.h>

// Fills each 0 in the grid with a digit, and returns whether that could be done.
bool {{function}}(int grid[9][9]) {
    // TODO: fill in the grid.
    return false;
}
