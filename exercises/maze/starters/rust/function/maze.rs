// {{title}}. Write only the function: the grader calls it.

// Marks a path from (row, col) to {{finish}} with {{path}}, and returns whether there is one.
// maze[row][col] is one character: {{wall}} is a wall and {{open}} is open.
#[allow(non_snake_case)]
fn {{function}}(maze: &mut Vec<Vec<char>>, row: usize, col: usize) -> bool {
    // TODO: search from this cell.
    false
}
