use std::io::Read;

type Grid = [[u8; 9]; 9];

fn solve(mut g: Grid) -> Option<Grid> {
    let Some(p) = (0..81).find(|p| g[p / 9][p % 9] == 0) else { return Some(g) };
    let (r, c) = (p / 9, p % 9);
    for v in 1..=9 {
        if (0..9).all(|i| g[r][i] != v && g[i][c] != v && g[r / 3 * 3 + i / 3][c / 3 * 3 + i % 3] != v) {
            g[r][c] = v;
            if let Some(done) = solve(g) {
                return Some(done);
            }
        }
    }
    None
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut g = [[0; 9]; 9];
    for (p, w) in text.split_whitespace().enumerate() {
        g[p / 9][p % 9] = w.parse().unwrap();
    }
    println!("{:#?}", solve(g));
}
