// Expects: fn {{function}}(grid: &mut Vec<Vec<i32>>) -> usize
fn main() {
    let cells = |line: &str| line.split_whitespace().map(|cell| cell.parse().unwrap()).collect();
    let mut grid: Vec<Vec<i32>> = read_input().lines().map(cells).collect();
    let blobs: i64 = {{function}}(&mut grid);
    println!("{}", blobs);
}
