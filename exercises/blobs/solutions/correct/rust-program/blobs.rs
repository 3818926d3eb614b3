use std::io;

fn erase(grid: &mut Vec<Vec<i32>>, row: usize, col: usize) {
    if row >= grid.len() || col >= grid[row].len() || grid[row][col] == 0 {
        return;
    }
    grid[row][col] = 0;
    erase(grid, row, col + 1);
    erase(grid, row + 1, col);
    erase(grid, row, col.wrapping_sub(1));
    erase(grid, row.wrapping_sub(1), col);
}

fn count_blobs(grid: &mut Vec<Vec<i32>>) -> usize {
    let mut count = 0;
    for row in 0..grid.len() {
        for col in 0..grid[row].len() {
            if grid[row][col] == 1 {
                count += 1;
                erase(grid, row, col);
            }
        }
    }
    count
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let cells = |line: &str| line.split_whitespace().map(|cell| cell.parse().unwrap()).collect();
    let mut grid: Vec<Vec<i32>> = input.lines().map(cells).collect();
    println!("{}", count_blobs(&mut grid));
}
