//! The cells on a line, as one character each, in the three ways that programs lay out a row.

use unicode_width::UnicodeWidthChar;

use crate::reading::token::{Token, TokenKind};
use crate::reading::transcript::Line;

/// Stands for a cell such as `12`, which is not one character.
const FIRST_NUMBER: u32 = 0xf0000;
/// Stands for a word, which is no cell at all.
pub const WORD: char = '\u{fffc}';

pub fn is_padding(c: char) -> bool {
    matches!(
        c,
        ' ' | '\t' | ',' | ';' | '|' | '[' | ']' | '(' | ')' | '{' | '}' | '\'' | '"' | '│' | '║' | '┃'
    )
}

/// The number that a cell stands for.
pub fn number(cell: char) -> Option<i16> {
    let large = (cell as u32).checked_sub(FIRST_NUMBER).map(|number| number as i16);
    large.or(cell.to_digit(10).map(|digit| digit as i16))
}

/// Each token is a cell: `# . 12 True`, or `['#', ' ']`.
pub fn spaced(line: &Line) -> Vec<char> {
    let mut cells = Vec::new();
    for (at, token) in line.tokens.iter().enumerate() {
        let is_quoted_space = matches!(&line.tokens[..=at], [.., before, open, close]
            if close.spaced && close.is("'\"") && open.text == close.text && before.is("[,"));
        match token.kind {
            _ if is_quoted_space => cells.push(' '),
            TokenKind::Mark(mark) => cells.extend((!is_padding(mark)).then_some(mark)),
            _ => cells.push(symbol(token)),
        }
    }
    cells
}

fn symbol(token: &Token) -> char {
    let first = token.text.chars().next().unwrap_or(WORD);
    let is_packed = token.text.len() > 1 && first == '0' && !token.text.contains('.');
    match token.number().filter(|_| !is_packed) {
        Some(digit @ 0..=9) => char::from(b'0' + digit as u8),
        Some(number @ -99..=999) => char::from_u32(FIRST_NUMBER + u32::from(number as u16)).unwrap_or(WORD),
        _ if token.says(&["true"]) => '1',
        _ if token.says(&["false"]) => '0',
        _ if token.is_letter() => first,
        _ => WORD,
    }
}

/// Each character is a cell: `#..S`, or `530 070`. Letters are, only if `has_letters`.
pub fn packed(line: &Line, has_letters: bool) -> Vec<char> {
    let mut cells = Vec::new();
    for token in &line.tokens {
        match token.kind {
            TokenKind::Word if !has_letters => cells.push(WORD),
            _ => cells.extend(token.text.chars().filter(|&c| !is_padding(c))),
        }
    }
    cells
}

/// The character in each column of the screen, for grids in which a space is a cell. An emoji fills two.
pub fn columns(line: &Line) -> Vec<char> {
    line.text.chars().flat_map(|c| std::iter::repeat_n(c, c.width().unwrap_or(1))).collect()
}
