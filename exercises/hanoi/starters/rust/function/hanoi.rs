// {{title}}. Write only the function: the grader calls it.

// Prints the moves that take n disks from source to destination, one a line, like this:
// {{example_move}}
#[allow(non_snake_case)]
fn {{function}}(n: u32, source: &str, auxiliary: &str, destination: &str) {
    // TODO: print the moves.
}
