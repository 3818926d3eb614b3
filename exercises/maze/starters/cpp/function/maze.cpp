// {{title}}. Write only the function: the grader calls it.
#include <iostream>
#include <string>
#include <vector>

using namespace std;

// Marks a path from (row, col) to {{finish}} with {{path}}, and returns whether there is one.
// maze[row][col] is one character: {{wall}} is a wall and {{open}} is open.
bool {{function}}(vector<string>& maze, int row, int col) {
    // TODO: search from this cell.
    return false;
}
