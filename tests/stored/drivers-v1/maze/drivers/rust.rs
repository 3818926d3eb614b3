// Expects: fn {{function}}(maze: &mut Vec<Vec<char>>, row: usize, col: usize) -> bool
fn main() {
    let before: Vec<Vec<char>> = read_input().lines().map(|line| line.chars().collect()).collect();
    let row = before.iter().position(|row| row.contains(&'{{start}}')).unwrap();
    let col = before[row].iter().position(|&cell| cell == '{{start}}').unwrap();
    let mut maze = before.clone();
    let found: bool = {{function}}(&mut maze, row, col);
    if !found {
        return println!("No path");
    }
    for (was, now) in before.iter().zip(&maze) {
        let mut line = String::new();
        for (&was, &now) in was.iter().zip(now) {
            let is_marked = now != was && (now == '{{path}}' || now == '*');
            line.push(if is_marked && was != '{{start}}' && was != '{{finish}}' { '{{path}}' } else { was });
        }
        println!("{}", line);
    }
}
