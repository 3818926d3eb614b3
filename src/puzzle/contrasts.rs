//! Inputs that have one size and differ in the search that they take, to tell whether recursion does it.
//!
//! The first of each set takes almost none. They are in the built-in symbols, like the fixtures.

use super::Puzzle;
use crate::contract::Instance;

/// Neither has a path, so a recursion that only draws what a loop has found does nothing in both.
pub const SHUT_MAZES: &[&str] =
    &["S#...\n#....\n.....\n....#\n...#F\n", "S...#\n...#.\n..#..\n.#...\n#...F\n"];
/// For a course that promises a path.
pub const OPEN_MAZES: &[&str] = &[
    "S####\n..###\n#..##\n##..#\n###.F\n",
    "S....\n.#.#.\n.....\n.####\n....F\n",
    "S....\n####.\n.....\n.####\n....F\n",
];
pub const BLOBS: &[&str] = &[
    "0 0 0 0\n0 1 0 0\n0 0 0 0\n0 0 0 0\n",
    "1 0 0 1\n1 0 0 1\n1 0 0 1\n1 1 1 1\n",
    "1 1 0 1\n0 0 0 1\n1 0 0 0\n1 0 1 1\n",
];

/// One blank, then two rows of them, then four. Those have several solutions, so every solver must guess.
pub fn sudokus() -> [String; 3] {
    let solved = include_str!("../../fixtures/sudoku/complete.in");
    [1, 18, 36].map(|blanks| {
        let mut digits: Vec<&str> = solved.split_whitespace().collect();
        digits[81 - blanks..].fill("0");
        digits.chunks(9).map(|row| row.join(" ") + "\n").collect()
    })
}

/// The set as the puzzle's settings have it. Empty if they rule one out, or make the sizes differ.
pub fn adapted(puzzle: &dyn Puzzle, builtin: &[&str]) -> Vec<String> {
    let inputs: Vec<String> = builtin.iter().filter_map(|input| puzzle.adapt(input)).collect();
    let size = |input: &String| match puzzle.instance(input) {
        Instance::Grid(grid) => Some(grid.size()),
        _ => None,
    };
    let is_whole = inputs.len() == builtin.len() && inputs.iter().all(|it| size(it) == size(&inputs[0]));
    if is_whole { inputs } else { Vec::new() }
}
