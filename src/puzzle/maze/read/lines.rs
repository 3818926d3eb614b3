//! An output's lines, with the folding that MATLAB, NumPy and Node do undone.

use std::borrow::Cow;

use crate::puzzle::denial::line_number;

pub struct OutputLine<'a> {
    /// From 1.
    pub number: usize,
    pub text: Cow<'a, str>,
}

/// The lines near either end of `text`, where the answer for a maze of this many cells lies.
pub fn of(text: &str, cells: usize) -> Vec<OutputLine<'_>> {
    let window = 96 * 1024 + 64 * cells;
    let head = text.floor_char_boundary(if text.len() > 2 * window { window / 2 } else { text.len() });
    let tail = text.floor_char_boundary(text.len().saturating_sub(window)).max(head);
    let parts = [0..head, tail..text.len()].into_iter().filter(|part| !part.is_empty());
    let numbered = parts.flat_map(|part| (line_number(text, part.start)..).zip(text[part].lines()));
    join_columns(numbered.map(|(number, text)| OutputLine { number, text: text.into() }))
}

/// MATLAB prints a wide matrix in parts, each under a heading such as `Columns 14 through 20`.
fn join_columns<'a>(all: impl Iterator<Item = OutputLine<'a>>) -> Vec<OutputLine<'a>> {
    let mut lines: Vec<OutputLine> = Vec::new();
    // Where the matrix's rows start, and the row that the next line continues.
    let (mut first_row, mut next_row) = (None, None);
    for line in all {
        let heading = line.text.trim().strip_prefix("Column").map(|rest| rest.trim_start_matches('s'));
        let column = heading.and_then(|rest| rest.split([' ', ':']).nth(1)?.parse::<usize>().ok());
        match (column, first_row, next_row) {
            (Some(1), ..) => (first_row, next_row) = (Some(lines.len()), None),
            (Some(_), Some(_), _) => next_row = first_row,
            (None, Some(_), _) if line.text.trim().is_empty() => {}
            (None, _, Some(row)) if row < lines.len() => {
                lines[row].text.to_mut().push_str(&line.text);
                next_row = Some(row + 1);
            }
            _ => {
                if next_row.take().is_some() {
                    first_row = None;
                }
                lines.push(line);
            }
        }
    }
    lines
}

/// Each innermost `[...]` or `{...}` as a line, however many share a line or one is spread over.
pub fn by_brackets(lines: &[OutputLine]) -> Vec<OutputLine<'static>> {
    pieces(lines, &['[', '{'], &[']', '}'])
}

/// Each quoted string as a line.
pub fn by_quotes(lines: &[OutputLine]) -> Vec<OutputLine<'static>> {
    pieces(lines, &['\'', '"'], &['\'', '"'])
}

fn pieces(lines: &[OutputLine], opening: &[char], closing: &[char]) -> Vec<OutputLine<'static>> {
    let mut pieces = Vec::new();
    let mut open: Option<OutputLine> = None;
    for line in lines {
        for c in line.text.chars().chain([' ']) {
            match &mut open {
                Some(_) if closing.contains(&c) => pieces.extend(open.take()),
                _ if opening.contains(&c) => {
                    open = Some(OutputLine { number: line.number, text: String::new().into() })
                }
                Some(piece) => piece.text.to_mut().push(c),
                None => {}
            }
        }
        // An apostrophe opens nothing.
        if opening == closing {
            open = None;
        }
    }
    pieces
}
