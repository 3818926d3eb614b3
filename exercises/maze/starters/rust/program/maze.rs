// {{title}}
use std::io;{{when:stdin}}
use std::{env, fs};{{when:argument}}
use std::{fs, io};{{when:filename-on-stdin}}

// Marks a path from (row, col) to {{finish}} with {{path}}, and returns whether there is one.
// maze[row][col] is one character: {{wall}} is a wall and {{open}} is open.
#[allow(non_snake_case)]
fn {{function}}(maze: &mut Vec<Vec<char>>, row: usize, col: usize) -> bool {
    // TODO: search from this cell.
    false
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();{{when:stdin}}
    let input = fs::read_to_string(env::args().nth(1).unwrap()).unwrap();{{when:argument}}
    let name = io::read_to_string(io::stdin()).unwrap();{{when:filename-on-stdin}}
    let input = fs::read_to_string(name.trim()).unwrap();{{when:filename-on-stdin}}
    let mut maze: Vec<Vec<char>> = input.lines().map(|line| line.chars().collect()).collect();
    // TODO: find {{start}} and call {{function}} there. Print the marked maze, or "No path".
}
