// {{title}}. Write only the function: the grader calls it.
#include <iostream>
#include <string>
#include <vector>

using namespace std;

// Fills each 0 in the grid with a digit, and returns whether that could be done.
bool {{function}}(vector<vector<int>>& grid) {
    // TODO: fill in the grid.
    return false;
}
