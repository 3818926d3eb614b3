//! The ways in which a row of a maze is laid out on a line: packed, spaced, in a list, in a frame.

use std::cell::OnceCell;

/// Stands for a cell such as `12`, which is not one character.
const FIRST_NUMBER: u32 = 0xf0000;
/// Stands for a word, which is no cell at all.
pub const WORD: char = '\u{fffc}';

/// A line, cut up only when a layout asks.
pub struct DrawnRow<'a> {
    pub text: &'a str,
    cut: [OnceCell<Vec<char>>; 3],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Character,
    /// Whatever stands between spaces, commas, bars and quotes.
    Field,
    /// A column on the screen, of which an emoji fills two.
    Column,
}

#[derive(Debug, Clone, Copy)]
pub struct Spacing {
    pub unit: Unit,
    /// How many units a cell takes.
    pub pitch: usize,
    /// How many units lie before the first cell, or after the last if `from_right`.
    pub margin: usize,
    pub from_right: bool,
}

impl<'a> DrawnRow<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, cut: Default::default() }
    }

    pub fn units(&self, unit: Unit) -> &[char] {
        let characters = || self.text.chars().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}'));
        self.cut[unit as usize].get_or_init(|| match unit {
            Unit::Character => characters().collect(),
            Unit::Field => self.text.split(is_padding).filter(|field| !field.is_empty()).map(field).collect(),
            Unit::Column => {
                characters().flat_map(|c| std::iter::repeat_n(c, 1 + usize::from(is_wide(c)))).collect()
            }
        })
    }
}

fn is_padding(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | ';' | '|' | '[' | ']' | '(' | ')' | '{' | '}' | '\'' | '"' | '│' | '║' | '┃')
}

fn is_wide(c: char) -> bool {
    matches!(c, '⬛' | '⬜' | '⭐' | '✅' | '❌' | '⚪' | '⚫' | '\u{3000}'..='\u{9fff}' | '\u{ff01}'..='\u{ff60}' | '\u{1f300}'..)
}

pub fn is_number(symbol: char) -> bool {
    symbol.is_ascii_digit() || symbol as u32 >= FIRST_NUMBER
}

/// One symbol for a field.
fn field(text: &str) -> char {
    let mut characters = text.chars().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}'));
    let first = characters.next().unwrap_or(WORD);
    let number = || text.trim_end_matches(".0").trim_end_matches('.').parse::<i16>().ok();
    match text {
        _ if text.len() == 1 => first,
        "True" | "true" => '1',
        "False" | "false" => '0',
        _ if let Some(number) = number() => {
            let digit = u32::try_from(number).ok().and_then(|digit| char::from_digit(digit, 10));
            digit.or(char::from_u32(FIRST_NUMBER + u32::from(number as u16))).unwrap_or(WORD)
        }
        _ if characters.all(|c| c == first) => first,
        _ => WORD,
    }
}

impl Spacing {
    /// Every layout that could fit `width` cells into rows like `widest`, the usual ones first.
    pub fn all(widest: &DrawnRow, width: usize) -> impl Iterator<Item = Self> {
        let pitches = [(Unit::Character, 1), (Unit::Field, 1), (Unit::Column, 2)];
        let pitches = pitches.into_iter().chain((2..=6).map(|pitch| (Unit::Character, pitch)));
        let pitches = pitches.filter(|&(unit, _)| unit != Unit::Column || widest.text.contains(is_wide));
        pitches.flat_map(move |(unit, pitch)| {
            let most = if unit == Unit::Field { 2 } else { 10 };
            let margins = match widest.units(unit).len().checked_sub(pitch * (width - 1) + 1) {
                Some(spare) => 0..1 + spare.min(most),
                // Every row may have ended in spaces that were trimmed.
                None => 0..usize::from(unit == Unit::Character && pitch <= 2),
            };
            margins.flat_map(move |margin| {
                [true, false].map(|from_right| Self { unit, pitch, margin, from_right })
            })
        })
    }

    /// The units of a row from its first cell on, and those before it. `prompt` more than usual come first.
    pub fn split<'r>(
        self,
        row: &'r DrawnRow,
        width: usize,
        prompt: usize,
    ) -> Option<(&'r [char], &'r [char])> {
        let units = row.units(self.unit);
        let span = self.pitch * (width - 1) + 1;
        let first =
            if self.from_right { units.len().checked_sub(self.margin + span)? } else { self.margin + prompt };
        // Spaces at the end of a line may have been trimmed, but no field can have been.
        (self.unit != Unit::Field || first + span <= units.len())
            .then(|| units.split_at(first.min(units.len())))
    }

    pub fn cell(self, cells: &[char], column: usize) -> char {
        cells.get(column * self.pitch).copied().unwrap_or(' ')
    }

    /// Whether a symbol stands between two cells or just after the last, where this layout does not look.
    /// The digits of a wide number may.
    pub fn skips_a_symbol(self, cells: &[char], width: usize) -> bool {
        let is_stray = |(at, &c): (usize, &char)| {
            let cell = (at / self.pitch).min(width - 1) * self.pitch;
            c != cells[cell] && !is_padding(c) && !c.is_ascii_digit()
        };
        cells.iter().enumerate().take(self.pitch * (width - 1) + 3).any(is_stray)
    }

    /// Whether a row holds nothing but its cells and padding, and perhaps a prompt before them.
    pub fn accounts_for(self, (before, cells): (&[char], &[char]), width: usize, may_prompt: bool) -> bool {
        let lead = before.iter().rfind(|&&c| !is_padding(c));
        let is_spare = |(at, &c): (usize, &char)| {
            is_padding(c) || (at / self.pitch < width && c == cells[at - at % self.pitch])
        };
        lead.is_none_or(|&c| may_prompt && matches!(c, ':' | '?' | '>' | '=' | WORD))
            && cells.iter().enumerate().all(is_spare)
    }
}
