use std::io::Read;

fn fill(g: &mut [Vec<bool>], r: usize, c: usize) {
    if !std::mem::take(&mut g[r][c]) { return; }
    if r > 0 { fill(g, r - 1, c) }
    if c > 0 { fill(g, r, c - 1) }
    if r + 1 < g.len() { fill(g, r + 1, c) }
    if c + 1 < g[r].len() { fill(g, r, c + 1) }
}

fn main() {
    println!("Введите матрицу из 0 и 1:");
    let mut s = String::new();
    std::io::stdin().read_to_string(&mut s).unwrap();
    let mut g: Vec<Vec<bool>> = s.lines().map(|l| l.split_whitespace().map(|x| x == "1").collect()).collect();
    let mut n = 0;
    for r in 0..g.len() {
        for c in 0..g[r].len() {
            if g[r][c] { n += 1; fill(&mut g, r, c); }
        }
    }
    match n {
        0 => println!("Пятен нет"),
        1 => println!("Найдено 1 пятно"),
        2..=4 => println!("Найдено {} пятна", n),
        _ => println!("Найдено {} пятен", n),
    }
}
