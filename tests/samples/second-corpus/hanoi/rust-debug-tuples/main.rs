use std::io;

fn moves(n: u32, a: char, b: char, c: char) -> Vec<(u32, char, char)> {
    match n {
        0 => vec![],
        _ => [moves(n - 1, a, c, b), vec![(n, a, c)], moves(n - 1, b, a, c)].concat(),
    }
}

fn main() {
    let mut s = String::new();
    io::stdin().read_line(&mut s).expect("no input");
    for m in moves(s.trim().parse().unwrap(), 'A', 'B', 'C') {
        println!("{:?}", m);
    }
}
