struct Solution;

impl Solution {
    pub fn num_islands(mut grid: Vec<Vec<char>>) -> i32 {
        let mut count = 0;
        for r in 0..grid.len() {
            for c in 0..grid[0].len() {
                count += sink(&mut grid, r, c);
            }
        }
        count
    }
}

fn sink(grid: &mut Vec<Vec<char>>, r: usize, c: usize) -> i32 {
    if r >= grid.len() || c >= grid[0].len() || grid[r][c] != '1' {
        return 0;
    }
    grid[r][c] = '0';
    for (down, right) in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)] {
        sink(grid, down, right);
    }
    1
}
