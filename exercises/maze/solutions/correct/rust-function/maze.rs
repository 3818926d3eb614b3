// A cell that leads nowhere keeps a mark of its own, so it is never tried again.
fn find_path(maze: &mut Vec<Vec<char>>, row: usize, col: usize) -> bool {
    match maze.get(row).and_then(|cells| cells.get(col)) {
        Some('F') => return true,
        Some('.' | 'S') => maze[row][col] = '*',
        _ => return false,
    }
    let found = find_path(maze, row, col + 1)
        || find_path(maze, row + 1, col)
        || (col > 0 && find_path(maze, row, col - 1))
        || (row > 0 && find_path(maze, row - 1, col));
    if !found {
        maze[row][col] = 'x';
    }
    found
}
