// {{title}}. Write only the function: the grader calls it.

// Fills each 0 in the grid with a digit, and returns whether that could be done.
#[allow(non_snake_case)]
fn {{function}}(grid: &mut Vec<Vec<i32>>) -> bool {
    // TODO: fill in the grid.
    false
}
