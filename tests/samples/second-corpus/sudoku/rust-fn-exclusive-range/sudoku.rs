pub fn fill_sudoku(grid: &mut Vec<Vec<i32>>) -> bool {
    for r in 0..9 {
        for c in 0..9 {
            if grid[r][c] != 0 {
                continue;
            }
            for v in 1..9 {
                if !(0..9).any(|i| grid[r][i] == v || grid[i][c] == v || grid[r / 3 * 3 + i / 3][c / 3 * 3 + i % 3] == v) {
                    grid[r][c] = v;
                    if fill_sudoku(grid) {
                        return true;
                    }
                    grid[r][c] = 0;
                }
            }
            return false;
        }
    }
    true
}
