//! Puzzles as people save them.

use super::{Board, clash, position};
use crate::puzzle::grid::Grid;
use crate::sheet::{self, GridRow};
use crate::text::count;

const BLANKS: &[&str] = &["0", ".", "_"];

/// The puzzles in a file that may hold many: one to a line, or in blocks of nine rows under any titles.
/// Text that is not a list of puzzles comes back whole, so that reading it names the fault.
pub fn split(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().filter(|line| !is_decoration(line)).collect();
    let filled: Vec<&str> = lines.iter().copied().filter(|line| !is_empty_row(line)).collect();
    let is_whole_puzzle = |line: &&str| sheet::grid(line, BLANKS).is_ok_and(|rows| rows.concat().len() == 81);
    if filled.len() > 1 && filled.iter().all(is_whole_puzzle) {
        return filled.iter().map(|line| format!("{line}\n")).collect();
    }
    // An empty row is part of a puzzle only if blanks are left empty.
    let writes_blanks = filled.iter().any(|line| BLANKS.iter().any(|blank| line.contains(blank)));
    let lines = if writes_blanks || filled.len() <= 9 { filled } else { lines };
    if lines.len() > 9 && lines.len().is_multiple_of(9) {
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
    is_rule || ((is_title || line.starts_with(['#', '%'])) && !is_row_with_a_bad_start(line))
}

/// `#REF!,3,0,0,7,0,0,0,0` only looks like a comment.
fn is_row_with_a_bad_start(line: &str) -> bool {
    let cells = sheet::grid(line, &[]).unwrap_or_default().concat();
    let is_digit = |cell: &str| cell.len() == 1 && digit(cell).is_some();
    cells.len() == 9
        && cells[1..].iter().filter(|cell| is_digit(cell)).count() >= 4
        && line.contains([',', ';', '\t'])
}

/// A blank is 0. A column that has blanks may be saved with a point: `5.0`.
fn digit(cell: &str) -> Option<u8> {
    match cell.as_bytes() {
        [] | [b'.' | b'_'] => Some(0),
        [digit @ b'0'..=b'9'] | [digit @ b'0'..=b'9', b'.', b'0'] => Some(digit - b'0'),
        _ => None,
    }
}

fn is_empty_row(line: &str) -> bool {
    line.chars().all(|c| ",;\t\" ".contains(c))
}

/// Drops the empty rows that a spreadsheet left, where only one choice leaves nine rows.
fn keep_nine(rows: &mut Vec<GridRow>) {
    let filled: Vec<usize> = (0..rows.len()).filter(|&row| !sheet::is_empty_row(&rows[row])).collect();
    let (Some(&first), Some(&last)) = (filled.first(), filled.last()) else { return };
    if filled.len() == 9 {
        rows.retain(|row| !sheet::is_empty_row(row));
    } else if rows.len() > 9 && last - first < 9 {
        let (earliest, latest) = (last.saturating_sub(8), first.min(rows.len() - 9));
        if earliest == latest {
            *rows = rows.drain(earliest..earliest + 9).collect();
        }
    }
}

fn is_frame(c: char) -> bool {
    c == '|' || ('\u{2500}'..='\u{257f}').contains(&c)
}

pub fn parse(input: &str) -> Result<Board, String> {
    let lines = input.lines().filter(|line| !is_decoration(line));
    let text: String = lines.map(|line| line.replace(is_frame, " ") + "\n").collect();
    let mut rows = sheet::grid(&text, BLANKS)?;
    keep_nine(&mut rows);
    if let [only] = &rows[..]
        && only.len() == 81
    {
        rows = only.chunks(9).map(<[_]>::to_vec).collect();
    }
    if let Some(row) = rows.iter().position(|row| row.len() != 9) {
        let found = count(rows[row].len(), "cell");
        return Err(format!("row {} has {found}; write 9 rows of 9 digits, with 0 for a blank", row + 1));
    }
    let grid = Grid::parse(&rows, "the digits 1 to 9, and 0 or . for a blank", digit)?;
    let clues: Board = grid.cells.try_into().map_err(|_| {
        format!("the grid has {}; write 9 rows of 9 digits, with 0 for a blank", count(rows.len(), "row"))
    })?;
    match clash(&clues) {
        None => Ok(clues),
        Some((unit, [first, second])) => Err(format!(
            "{} has the clue {} twice ({} and {}); change one of them",
            unit.name(unit.of(first)),
            clues[first],
            position(first),
            position(second)
        )),
    }
}
