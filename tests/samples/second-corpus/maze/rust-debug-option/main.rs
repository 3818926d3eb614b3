use std::io::{self, BufRead};

#[derive(Debug, Clone, Copy)]
enum Dir { Up, Down, Left, Right }

fn walk(m: &mut Vec<Vec<u8>>, r: usize, c: usize) -> Option<Vec<Dir>> {
    match *m.get(r)?.get(c)? {
        b'#' => return None,
        b'F' => return Some(vec![]),
        _ => m[r][c] = b'#',
    }
    for (d, a, b) in [(Dir::Up, r.wrapping_sub(1), c), (Dir::Down, r + 1, c), (Dir::Left, r, c.wrapping_sub(1)), (Dir::Right, r, c + 1)] {
        if let Some(mut p) = walk(m, a, b) {
            p.insert(0, d);
            return Some(p);
        }
    }
    None
}

fn main() {
    let mut m: Vec<Vec<u8>> = io::stdin().lock().lines().map(|l| l.unwrap().into_bytes()).collect();
    let r = m.iter().position(|x| x.contains(&b'S')).unwrap();
    let c = m[r].iter().position(|&x| x == b'S').unwrap();
    println!("{:?}", walk(&mut m, r, c));
}
