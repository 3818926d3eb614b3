// Expects: fn {{function}}(grid: &mut Vec<Vec<i32>>) -> bool
fn main() {
    let cells = |line: &str| line.split_whitespace().map(|cell| cell.parse().unwrap()).collect();
    let mut grid: Vec<Vec<i32>> = read_input().lines().map(cells).collect();
    let solved: bool = {{function}}(&mut grid);
    if !solved {
        return println!("No solution");
    }
    for row in grid {
        println!("{}", row.iter().map(i32::to_string).collect::<Vec<_>>().join(" "));
    }
}
