use std::io;

fn fits(grid: &[Vec<i32>], row: usize, col: usize, digit: i32) -> bool {
    let in_box = |i: usize| grid[row / 3 * 3 + i / 3][col / 3 * 3 + i % 3];
    (0..9).all(|i| grid[row][i] != digit && grid[i][col] != digit && in_box(i) != digit)
}

fn fill_sudoku(grid: &mut Vec<Vec<i32>>) -> bool {
    let Some(cell) = (0..81).find(|cell| grid[cell / 9][cell % 9] == 0) else {
        return true;
    };
    let (row, col) = (cell / 9, cell % 9);
    for digit in 1..=9 {
        if fits(grid, row, col, digit) {
            grid[row][col] = digit;
            if fill_sudoku(grid) {
                return true;
            }
            grid[row][col] = 0;
        }
    }
    false
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let cells = |line: &str| line.split_whitespace().map(|cell| cell.parse().unwrap()).collect();
    let mut grid: Vec<Vec<i32>> = input.lines().map(cells).collect();
    if !fill_sudoku(&mut grid) {
        return println!("No solution");
    }
    for row in grid {
        println!("{}", row.iter().map(i32::to_string).collect::<Vec<_>>().join(" "));
    }
}
