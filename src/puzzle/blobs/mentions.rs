//! The numbers in an output, each with what the words around it make of it.

use super::vocabulary::{ROLES, Role};
use super::{Blobs, Picture};
use crate::puzzle::denial;
use crate::puzzle::words::{Kind, Token, spelled_number, tokens};

/// How surely the words make a number the count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// `17 cells`, `Largest blob: 5`, `Blob 2`.
    Unlikely,
    /// `Found a blob`, `Hay una mancha`: the count only if there is no number.
    Implied,
    /// No words, or unknown ones.
    Possible,
    /// `Total: 3`, `Blobs on the border: 3`.
    Likely,
    /// `There are 3 blobs`, and nothing to qualify it.
    Stated,
}

#[derive(Debug, Clone)]
pub struct Mention {
    pub value: i64,
    pub rank: Rank,
    /// The same wherever one print statement puts a number.
    pub slot: String,
    /// Where its line starts in the output.
    pub offset: usize,
}

struct Line<'a> {
    offset: usize,
    tokens: Vec<Token<'a>>,
}

/// Every number that is not part of a grid, a list or a size, in order.
pub fn mentions(blobs: Blobs, picture: &Picture, text: &str) -> Vec<Mention> {
    const LONGEST: usize = 4096;
    let lines: Vec<Line> = denial::ends(text)
        .flat_map(|(offset, line)| {
            let head = line.floor_char_boundary(LONGEST);
            let tail = line.floor_char_boundary(line.len().saturating_sub(LONGEST)).max(head);
            [&line[..head], &line[tail..]].map(|part| Line { offset, tokens: tokens(part) })
        })
        .filter(|line| !line.tokens.is_empty())
        .collect();
    let in_grid = grid_lines(picture, &lines);
    let mut found = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let has_words = line.tokens.iter().any(Token::is_word);
        if in_grid[at] && !has_words {
            continue;
        }
        // A label may stand on the line above its number.
        let above = lines[..at].iter().rev().take(2).find(|line| line.tokens.iter().any(|t| !t.is("-=*~|+")));
        let label =
            above.filter(|above| !has_words && is_label(&above.tokens)).map_or(&[][..], |line| &line.tokens);
        if let Some(columns) =
            table_row(label, &line.tokens).filter(|_| label.last().is_some_and(|last| !last.is(":=")))
        {
            for (heading, number) in columns {
                found.extend(Sentence::new(blobs, heading, number).mentions(line.offset));
            }
            continue;
        }
        let cells = line.tokens.iter().filter(|token| is_cell(token)).count();
        let sentence = Sentence::new(blobs, if cells > 2 { &[] } else { label }, &line.tokens);
        let on_line = sentence.mentions(line.offset);
        found.extend(on_line.filter(|mention| !in_grid[at] || mention.rank == Rank::Stated));
    }
    found
}

fn is_label(line: &[Token]) -> bool {
    line.iter().any(Token::is_word)
        && (line.last().is_some_and(|last| last.is(":="))
            || line.iter().all(|token| token.number().is_none()))
}

/// Each number of a row with the heading of its column, if there is one heading for each.
fn table_row<'t, 'a>(
    headings: &'t [Token<'a>],
    row: &'t [Token<'a>],
) -> Option<Vec<(&'t [Token<'a>], &'t [Token<'a>])>> {
    let is_ruled = headings.iter().any(|token| token.is("|,"));
    let columns = headings.chunk_by(|one, next| is_ruled && !one.is("|,") && !next.is("|,"));
    let columns: Vec<_> = columns.filter(|column| column[0].is_word()).collect();
    let numbers: Vec<_> = row.chunks(1).filter(|token| token[0].number().is_some()).collect();
    (columns.len() > 1 && columns.len() == numbers.len()).then(|| columns.into_iter().zip(numbers).collect())
}

/// Which lines redraw the picture: as it came, wiped, or with its blobs labelled.
fn grid_lines(picture: &Picture, lines: &[Line]) -> Vec<bool> {
    let Picture { height, width, .. } = *picture;
    let rows: Vec<Option<Vec<bool>>> = lines.iter().map(|line| row(&line.tokens, width)).collect();
    let mut in_grid = vec![false; lines.len()];
    let mut first = 0;
    while picture.cells.len() > 1 && first + height <= lines.len() {
        let block = &rows[first..first + height];
        let drawn = || block.iter().flatten().flatten().copied();
        let wordless = |line: &Line| !line.tokens.iter().any(Token::is_word);
        let whole =
            block.iter().all(Option::is_some) && lines[first + 1..first + height].iter().all(wordless);
        if whole && (drawn().eq(picture.cells.iter().copied()) || drawn().all(|filled| !filled)) {
            in_grid[first..first + height].fill(true);
            first += height;
        } else {
            first += 1;
        }
    }
    in_grid
}

fn is_cell(token: &Token) -> bool {
    token.number().is_some() || (token.spaced && token.is(".-·"))
}

/// The last `width` cells of a line, as filled or not.
fn row(line: &[Token], width: usize) -> Option<Vec<bool>> {
    let numbers = line.iter().rev().take_while(|token| !token.is_word()).filter(|token| is_cell(token));
    let last = numbers.clone().next()?;
    if width > 1 && last.text.len() == width && last.text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(last.text.bytes().map(|digit| digit != b'0').collect());
    }
    let mut cells: Vec<bool> =
        numbers.take(width).map(|token| token.number().is_some_and(|value| value != 0)).collect();
    cells.reverse();
    (cells.len() == width).then_some(cells)
}

#[derive(Clone, Copy, PartialEq)]
enum Part<'a> {
    Value(i64),
    /// A number in words.
    Spelled(i64),
    /// `a`, as in "a blob".
    Article,
    Word(&'a str, Option<Role>),
    /// `:` or `=`.
    Is,
    /// The end of a clause.
    Stop,
}

/// A line with its sizes, lists and positions taken out.
struct Sentence<'a> {
    parts: Vec<Part<'a>>,
    /// Whether it speaks of the other way of joining cells.
    other_rule: bool,
}

impl<'a> Sentence<'a> {
    fn new(blobs: Blobs, label: &[Token<'a>], line: &[Token<'a>]) -> Self {
        let mut sentence = Self { parts: Vec::new(), other_rule: false };
        if !label.is_empty() {
            sentence.add(blobs, label);
            sentence.parts.retain(|part| matches!(part, Part::Word(..)));
            sentence.parts.push(Part::Is);
        }
        sentence.add(blobs, line);
        sentence
    }

    fn add(&mut self, blobs: Blobs, mut rest: &[Token<'a>]) {
        while let [token, after @ ..] = rest {
            let mut used = 1;
            match (token.kind, after) {
                (Kind::Number(_), _) if let Some(length) = not_a_count(rest) => used = length,
                (Kind::Number(ways @ (4 | 8)), [dash, word, ..]) if dash.is("-") && word.is_word() => {
                    self.other_rule |= ways != blobs.connectivity() as i64;
                    used = 3;
                }
                (Kind::Number(value), _) => self.parts.push(Part::Value(value)),
                (Kind::Mark('(' | '[' | '{'), _) if let Some(length) = bracketed_numbers(rest) => {
                    used = length
                }
                (Kind::Mark('('), [ending, close, ..]) if close.is(")") && ending.says(&["s", "es"]) => {
                    used = 3
                }
                (Kind::Mark(':' | '='), _) => self.parts.push(Part::Is),
                (Kind::Mark('.'), _)
                    if matches!(self.parts.last(), Some(Part::Word(_, Some(Role::Tally)))) => {}
                (Kind::Mark(',' | ';' | '.' | '!' | '|' | '(' | ')'), _) | (Kind::Fraction, _) => {
                    self.parts.push(Part::Stop);
                }
                (Kind::Mark('%'), _) => self.parts.push(Part::Word("%", Some(Role::Other))),
                (Kind::Mark(_), _) => {}
                (Kind::Word, _) => self.add_word(token, after),
            }
            rest = &rest[used..];
        }
    }

    fn add_word(&mut self, word: &Token<'a>, after: &[Token]) {
        let role = ROLES.get(word.text);
        let is_no =
            word.says(&["no"]) && after.first().is_some_and(|next| next.is_word() && !next.says(&["of"]));
        let part = match (spelled_number(word), role, self.parts.last_mut()) {
            (Some(units @ 1..=9), _, Some(Part::Spelled(tens @ 20..))) => return *tens += units,
            (_, Some(Role::One), Some(Part::Article | Part::Spelled(1))) => return,
            (Some(value), ..) => Part::Spelled(value),
            (_, Some(Role::One), _) if after.first().is_some_and(Token::is_word) => Part::Article,
            _ if is_no || role == Some(Role::Zero) => Part::Spelled(0),
            _ => Part::Word(word.text, role),
        };
        self.parts.push(part);
    }

    fn mentions(&self, offset: usize) -> impl Iterator<Item = Mention> {
        let numbers = self.parts.iter().enumerate().filter_map(|(at, part)| match *part {
            Part::Value(value) => Some((at, value, false)),
            Part::Spelled(value) => Some((at, value, true)),
            Part::Article => Some((at, 1, true)),
            _ => None,
        });
        numbers.enumerate().filter_map(move |(place, (at, value, spelled))| {
            let (before, after) = (&self.parts[..at], &self.parts[at + 1..]);
            let rank = rank(before, after).min(if self.other_rule { Rank::Likely } else { Rank::Stated });
            // "A blob counter" and "Blob one" say nothing of how many there are.
            let is_title =
                value == 1 && matches!(after, [Part::Word(..), Part::Word(_, Some(Role::Tally)), ..]);
            let rank = match rank {
                _ if !spelled => rank,
                _ if is_title || rank < Rank::Likely => return None,
                Rank::Stated if self.parts[at] != Part::Article => rank,
                _ => Rank::Implied,
            };
            let slot = format!("{}#{}#{place}", stem(before.iter().rev()), stem(after.iter()));
            Some(Mention { value, rank, slot, offset })
        })
    }
}

/// The start of the nearest word, which singular and plural share.
fn stem<'a>(parts: impl Iterator<Item = &'a Part<'a>>) -> String {
    let word = parts.take(3).find_map(|part| if let Part::Word(word, _) = part { Some(*word) } else { None });
    word.unwrap_or_default().chars().take(4).flat_map(char::to_lowercase).collect()
}

/// How many tokens make up a size (`3 x 4`), the name of a cell (`1s`) or a row of numbers.
fn not_a_count(tokens: &[Token]) -> Option<usize> {
    match tokens {
        [_, by, other, ..] if (by.says(&["x", "by"]) || by.is("×*")) && other.number().is_some() => Some(3),
        [_, dash, by, _, other, ..] if dash.is("-") && by.says(&["by"]) && other.number().is_some() => {
            Some(5)
        }
        [digit, s, ..] if digit.text.len() == 1 && s.says(&["s"]) && !s.spaced => Some(2),
        [_, mark, s, ..] if mark.is("'’") && s.says(&["s"]) => Some(3),
        [packed, ..]
            if packed.text.len() > 3 && packed.text.starts_with('0') && !packed.text.contains('.') =>
        {
            Some(1)
        }
        _ => {
            let length = tokens.iter().take_while(|token| token.number().is_some() || token.is(",|")).count();
            (tokens[..length].iter().filter_map(Token::number).count() > 3).then_some(length)
        }
    }
}

/// How many tokens make up a position or a list: `(2, 3)`, `[5]`.
fn bracketed_numbers(tokens: &[Token]) -> Option<usize> {
    let inside = tokens[1..].iter().take_while(|token| token.number().is_some() || token.is(",;")).count();
    let is_list = inside > 1 || (inside == 1 && tokens[0].is("["));
    (is_list && tokens.get(inside + 1)?.is(")]}")).then_some(inside + 2)
}

/// Judges a number by the words on either side of it.
fn rank(before: &[Part], after: &[Part]) -> Rank {
    let labelled = before.last() == Some(&Part::Is);
    let label = label(before);
    let following =
        after.iter().map_while(|part| if let Part::Word(_, role) = part { Some(*role) } else { None });
    let mut unit: Vec<Option<Role>> = following.take(12).collect();
    // In "Blobs: 3 Largest: 5" the words after the 3 belong to the 5.
    if labelled && after.get(unit.len()) == Some(&Part::Is) {
        unit.clear();
    }
    let head = |roles: &[Option<Role>]| {
        roles.iter().flatten().copied().find(|role| matches!(role, Role::Blob | Role::Other | Role::Some))
    };
    let is_plain = |roles: &[Option<Role>]| {
        roles.iter().all(|role| matches!(role, Some(Role::Blob | Role::Tally | Role::Filler)))
    };
    let stated_if = |plain: bool| if plain { Rank::Stated } else { Rank::Likely };
    let next_to_it = &unit[..unit.len().min(3)];
    let is_ordinal = !labelled
        && matches!(before.last(), Some(Part::Word(word, Some(Role::Blob))) if !word.ends_with(['s', 'S']) && word.is_ascii());
    match (head(next_to_it), head(&label)) {
        (Some(Role::Blob), _) if !is_ordinal => {
            let noun = unit.iter().position(|&role| role == Some(Role::Blob)).unwrap_or(0);
            let goes_on = matches!(after.get(unit.len()), Some(Part::Value(_)));
            stated_if(is_plain(&unit[..if goes_on { noun } else { unit.len() }]) && is_plain(&label))
        }
        _ if is_ordinal || unit.first() == Some(&Some(Role::Other)) => Rank::Unlikely,
        (_, Some(Role::Blob))
            if label.windows(2).any(|pair| pair == [Some(Role::Blob), Some(Role::Other)]) =>
        {
            Rank::Unlikely
        }
        (_, Some(Role::Blob)) => stated_if(is_plain(&label) && is_plain(&unit)),
        (_, Some(_)) => Rank::Unlikely,
        _ if label.contains(&Some(Role::Tally)) || unit.contains(&Some(Role::Tally)) => Rank::Likely,
        _ => Rank::Possible,
    }
}

/// The roles of the words that lead up to a number, in order.
fn label(mut before: &[Part]) -> Vec<Option<Role>> {
    // Past a remark in brackets: "Blobs (4-connected): 3".
    let labelled = before.last() == Some(&Part::Is);
    while let [rest @ .., Part::Is | Part::Stop] = before
        && labelled
    {
        before = rest;
    }
    let words =
        before.iter().rev().map_while(|part| if let Part::Word(_, role) = part { Some(*role) } else { None });
    let mut roles: Vec<_> = words.take(12).collect();
    // In "17 cells, 3 blobs" without the comma, "cells" belongs to the 17.
    if roles.len() > 1 && matches!(before.iter().rev().nth(roles.len()), Some(Part::Value(_))) {
        roles.pop();
    }
    roles.reverse();
    roles
}
