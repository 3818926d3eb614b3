// {{title}}. Write only the function: the grader calls it.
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
