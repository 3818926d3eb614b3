// {{title}}. Write only the function: the grader calls it.

// Prints the moves that take n disks from source to destination, one a line, like this:
// {{example_move}}
function {{function}}(n, source, auxiliary, destination) {
  // TODO: print the moves.
}
