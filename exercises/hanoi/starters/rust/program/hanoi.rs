// {{title}}
use std::io;{{when:stdin}}
use std::{env, fs};{{when:argument}}
use std::{fs, io};{{when:filename-on-stdin}}

// Prints the moves that take n disks from source to destination, one a line, like this:
// {{example_move}}
#[allow(non_snake_case)]
fn {{function}}(n: u32, source: &str, auxiliary: &str, destination: &str) {
    // TODO: print the moves.
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();{{when:stdin}}
    let input = fs::read_to_string(env::args().nth(1).unwrap()).unwrap();{{when:argument}}
    let name = io::read_to_string(io::stdin()).unwrap();{{when:filename-on-stdin}}
    let input = fs::read_to_string(name.trim()).unwrap();{{when:filename-on-stdin}}
    let n: u32 = input.trim().parse().unwrap();
    {{function}}(n, "{{first}}", "{{spare}}", "{{last}}");
}
