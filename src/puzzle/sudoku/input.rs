//! Puzzles as people save them.

use super::problem::{self, Board};
use crate::puzzle::grid::{self, Grid};
use crate::text::count;

/// The puzzles in a file that may hold many: one to a line, or in blocks of nine rows under any titles.
/// Text that is not a list of puzzles comes back whole, so that reading it names the fault.
pub fn split(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().filter(|line| !is_decoration(line)).collect();
    if lines.len() > 1 && lines.iter().all(|line| grid::cells(line).concat().len() == 81) {
        lines.iter().map(|line| format!("{line}\n")).collect()
    } else if lines.len() > 9 && lines.len().is_multiple_of(9) {
        lines.chunks(9).map(|rows| rows.join("\n") + "\n").collect()
    } else {
        vec![text.to_owned()]
    }
}

/// A title, a comment, a blank line or a rule between boxes.
fn is_decoration(line: &str) -> bool {
    let line = line.trim_matches([' ', '\r']);
    let is_rule = line.chars().all(|c| "-+=| ".contains(c) || is_frame(c));
    let is_title = line.chars().take_while(|c| c.is_alphabetic()).count() > 2;
    is_rule || is_title || line.starts_with(['#', '%'])
}

fn is_frame(c: char) -> bool {
    c == '|' || ('\u{2500}'..='\u{257f}').contains(&c)
}

pub fn parse(input: &str) -> Result<Board, String> {
    let lines = input.lines().filter(|line| !is_decoration(line));
    let text: String = lines.flat_map(|line| line.chars().filter(|&c| !is_frame(c)).chain(['\n'])).collect();
    let mut rows = grid::cells(&text);
    if let [only] = &rows[..]
        && only.len() == 81
    {
        rows = only.chunks(9).map(<[_]>::to_vec).collect();
    }
    if let Some(row) = rows.iter().position(|row| row.len() != 9) {
        let found = count(rows[row].len(), "cell");
        return Err(format!("row {} has {found}; write 9 rows of 9 digits, with 0 for a blank", row + 1));
    }
    let grid =
        Grid::parse(&rows, "the digits 1 to 9, and 0 or . for a blank", |cell| match cell.as_bytes() {
            [] | [b'.' | b'_'] => Some(0),
            [digit @ b'0'..=b'9'] => Some(digit - b'0'),
            _ => None,
        })?;
    let clues: Board = grid.cells.try_into().map_err(|_| {
        format!("the grid has {}; write 9 rows of 9 digits, with 0 for a blank", count(rows.len(), "row"))
    })?;
    match problem::clash(&clues) {
        None => Ok(clues),
        Some((unit, [first, second])) => Err(format!(
            "{} has the clue {} twice ({} and {}); change one of them",
            unit.name(unit.of(first)),
            clues[first],
            problem::position(first),
            problem::position(second)
        )),
    }
}
