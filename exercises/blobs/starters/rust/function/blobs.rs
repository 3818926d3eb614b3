// {{title}}. Write only the function: the grader calls it.

// Returns how many blobs of 1s the grid has.
// {{joining_rule}}
#[allow(non_snake_case)]
fn {{function}}(grid: &mut Vec<Vec<i32>>) -> usize {
    // TODO: count the blobs.
    0
}
