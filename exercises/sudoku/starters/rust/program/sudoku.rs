// {{title}}
use std::io;{{when:stdin}}
use std::{env, fs};{{when:argument}}
use std::{fs, io};{{when:filename-on-stdin}}

// Fills each 0 in the grid with a digit, and returns whether that could be done.
#[allow(non_snake_case)]
fn {{function}}(grid: &mut Vec<Vec<i32>>) -> bool {
    // TODO: fill in the grid.
    false
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();{{when:stdin}}
    let input = fs::read_to_string(env::args().nth(1).unwrap()).unwrap();{{when:argument}}
    let name = io::read_to_string(io::stdin()).unwrap();{{when:filename-on-stdin}}
    let input = fs::read_to_string(name.trim()).unwrap();{{when:filename-on-stdin}}
    let cells = |line: &str| line.split_whitespace().map(|cell| cell.parse().unwrap()).collect();
    let mut grid: Vec<Vec<i32>> = input.lines().map(cells).collect();
    // TODO: call {{function}}. Print the nine rows, or "No solution".
}
