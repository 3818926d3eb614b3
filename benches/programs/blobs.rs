fn floodSTUDENT(grid: &mut Vec<Vec<bool>>, r: i32, c: i32) {
    if r < 0 || c < 0 || r as usize >= grid.len() || c as usize >= grid[0].len() || !grid[r as usize][c as usize] {
        return;
    }
    grid[r as usize][c as usize] = false;
    floodSTUDENT(grid, r, c + 1);
    floodSTUDENT(grid, r + 1, c);
    floodSTUDENT(grid, r, c - 1);
    floodSTUDENT(grid, r - 1, c);
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut grid: Vec<Vec<bool>> = text.lines().map(|line| line.split(' ').map(|cell| cell == "1").collect()).collect();
    let mut count = 0;
    for r in 0..grid.len() {
        for c in 0..grid[r].len() {
            if grid[r][c] {
                count += 1;
                floodSTUDENT(&mut grid, r as i32, c as i32);
            }
        }
    }
    println!("{}", count);
}
