fn clear(grid: &mut Vec<Vec<i32>>, r: i32, c: i32) {
    if r < 0 || c < 0 || r as usize >= grid.len() || c as usize >= grid[0].len() || grid[r as usize][c as usize] == 0 {
        return;
    }
    grid[r as usize][c as usize] = 0;
    for (a, b) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
        clear(grid, r + a, c + b);
    }
}

fn count_blobs(grid: &mut Vec<Vec<i32>>) -> i32 {
    let mut n = 0;
    for r in 0..grid.len() - 1 {
        for c in 0..grid[0].len() - 1 {
            if grid[r][c] == 1 {
                n += 1;
                clear(grid, r as i32, c as i32);
            }
        }
    }
    n
}
