//! Words that give away which puzzle a program solves, when nothing in it names the puzzle.

/// In lower case and without spaces. There are none for a name that is no puzzle's.
pub fn telling_words(puzzle: &str) -> &'static [&'static str] {
    match puzzle {
        "hanoi" => &["disk", "disc", "peg", "tower", "spare", "aux"],
        "maze" => &["labyrinth", "wall", "path", "nopath", "noway"],
        "blobs" => &["flood", "island", "region"],
        "sudoku" => &["solution", "nosolution", "box", "clue"],
        _ => &[],
    }
}
