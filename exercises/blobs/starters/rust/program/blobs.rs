// {{title}}
use std::io;{{when:stdin}}
use std::{env, fs};{{when:argument}}
use std::{fs, io};{{when:filename-on-stdin}}

// Returns how many blobs of 1s the grid has.
// {{joining_rule}}
#[allow(non_snake_case)]
fn {{function}}(grid: &mut Vec<Vec<i32>>) -> usize {
    // TODO: count the blobs.
    0
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();{{when:stdin}}
    let input = fs::read_to_string(env::args().nth(1).unwrap()).unwrap();{{when:argument}}
    let name = io::read_to_string(io::stdin()).unwrap();{{when:filename-on-stdin}}
    let input = fs::read_to_string(name.trim()).unwrap();{{when:filename-on-stdin}}
    let cells = |line: &str| line.split_whitespace().map(|cell| cell.parse().unwrap()).collect();
    let mut grid: Vec<Vec<i32>> = input.lines().map(cells).collect();
    // TODO: call {{function}} and print the count.
}
