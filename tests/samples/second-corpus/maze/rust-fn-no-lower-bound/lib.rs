pub fn find_path(maze: &mut Vec<Vec<char>>, row: i32, col: i32) -> bool {
    if row >= maze.len() as i32 || col >= maze[0].len() as i32 {
        return false;
    }
    let (r, c) = (row as usize, col as usize);
    match maze[r][c] {
        'F' => return true,
        '.' | 'S' => maze[r][c] = '*',
        _ => return false,
    }
    if find_path(maze, row - 1, col) || find_path(maze, row, col - 1) || find_path(maze, row + 1, col) || find_path(maze, row, col + 1) {
        return true;
    }
    maze[r][c] = '!';
    false
}
