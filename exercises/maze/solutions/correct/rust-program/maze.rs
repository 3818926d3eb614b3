use std::io;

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

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut maze: Vec<Vec<char>> = input.lines().map(|line| line.chars().collect()).collect();
    let row = maze.iter().position(|cells| cells.contains(&'S')).unwrap();
    let col = maze[row].iter().position(|&cell| cell == 'S').unwrap();
    if !find_path(&mut maze, row, col) {
        return println!("No path");
    }
    maze[row][col] = 'S';
    for cells in maze {
        println!("{}", String::from_iter(cells).replace('x', "."));
    }
}
