// {{title}}. Write only the function: the grader calls it.

// Returns how many blobs of 1s the grid has. grid[row][col] is 0 or 1.
// {{joining_rule}}
function {{function}}(grid) {
  // TODO: count the blobs, with a recursive helper.
  return 0;
}
