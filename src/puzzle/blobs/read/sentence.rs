//! Ranking the numbers on one line by the words around them.
//!
//! In `Found 3 blobs in a 4x5 grid, largest: 7`, the size `4x5` is set aside first. The 3 is followed by a name
//! for a blob, so it is `Stated`. The 7 follows a qualifier, so it is `Unlikely`.

use std::collections::HashMap;

use super::vocabulary::{SENSES, Sense};
use crate::puzzle::blobs::problem::Connectivity;
use crate::puzzle::words::{Token, TokenKind, spelled_number};

/// A longer list is of cells or of sizes, and has no count in it.
const LONGEST_LIST: usize = 6;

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

#[derive(Clone, Copy, PartialEq)]
enum Part<'a> {
    Value(i64),
    /// A number in words.
    Spelled(i64),
    /// `a`, as in "a blob".
    Article,
    Word(&'a str, Option<Sense>),
    /// `:` or `=`.
    Is,
    /// The end of a clause.
    Stop,
}

/// A line with its sizes, lists and positions taken out.
pub struct Sentence<'a> {
    parts: Vec<Part<'a>>,
    /// The numbers of its short lists, such as `(3, 17)`.
    listed: Vec<i64>,
    /// Whether it speaks of the other way of joining cells.
    other_rule: bool,
}

impl<'a> Sentence<'a> {
    pub fn new(connectivity: Connectivity, label: &[Token<'a>], line: &[Token<'a>]) -> Self {
        let mut sentence = Self { parts: Vec::new(), listed: Vec::new(), other_rule: false };
        if !label.is_empty() {
            sentence.add(connectivity, label);
            sentence.parts.retain(|part| matches!(part, Part::Word(..)));
            sentence.parts.push(Part::Is);
        }
        sentence.add(connectivity, line);
        sentence
    }

    fn add(&mut self, connectivity: Connectivity, mut rest: &[Token<'a>]) {
        while let [token, after @ ..] = rest {
            if let Some(after) = self.add_kind_of_cell(rest) {
                rest = after;
                continue;
            }
            let mut used = 1;
            match (token.kind, after) {
                _ if let Some(length) = not_a_count(rest).or_else(|| bracketed_numbers(rest)) => {
                    self.listed.extend(rest[..length].iter().filter_map(Token::number));
                    used = length;
                }
                (TokenKind::Number(ways @ (4 | 8)), _) if let Some(length) = joining_rule(after) => {
                    self.other_rule |= ways != connectivity.number() as i64;
                    used += length;
                }
                // In "no 1 found", 1 names a cell.
                (TokenKind::Number(1), [next, ..]) if next.is_word() && self.is_negated() => {}
                (TokenKind::Number(value), _) => self.parts.push(Part::Value(value)),
                // The dash of "Blobs:-3" is no minus sign.
                (TokenKind::Mark(':'), [next, ..])
                    if let (Some(value @ ..0), false) = (next.number(), next.spaced) =>
                {
                    self.parts.extend([Part::Is, Part::Value(value.saturating_neg())]);
                    used = 2;
                }
                (TokenKind::Mark('('), [ending, close, ..]) if close.is(")") && ending.says(&["s", "es"]) => {
                    used = 3
                }
                (TokenKind::Mark(':' | '='), _) => self.parts.push(Part::Is),
                (TokenKind::Mark('.'), _)
                    if matches!(self.parts.last(), Some(Part::Word(_, Some(Sense::Tally)))) => {}
                (TokenKind::Mark(',' | ';' | '.' | '!' | '|' | '(' | ')'), _) | (TokenKind::Fraction, _) => {
                    self.parts.push(Part::Stop);
                }
                (TokenKind::Mark('%'), _) => self.parts.push(Part::Word("%", Some(Sense::Other))),
                (TokenKind::Mark(_), _) => {}
                (TokenKind::Word, _) => self.add_word(token, after),
            }
            rest = &rest[used..];
        }
    }

    /// Takes a 0 or a 1 that names the cells counted (`groups of 0`, `1-groups:`, `value 1:`) as a word, and
    /// gives the tokens after it.
    fn add_kind_of_cell<'t>(&mut self, tokens: &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
        let (digit, mut after) = tokens.split_first().filter(|(digit, _)| matches!(digit.text, "0" | "1"))?;
        let mut is_plural = false;
        while let [next, rest @ ..] = after
            && !next.spaced
            && (next.is("'’\"") || next.says(&["s"]))
        {
            is_plural |= next.is_word();
            after = rest;
        }
        let has_role = |token: &Token, sense| SENSES.get(token.text) == Some(sense);
        match (&self.parts[..], after) {
            // "Blobs of 1 cell" gives a size.
            (_, [unit, ..]) if has_role(unit, Sense::Other) => return None,
            ([.., Part::Word(_, Some(Sense::Blob)), Part::Word(of, _)], _)
                if is_among(of, &["of", "de", "di", "von", "aus"]) =>
            {
                self.parts.pop();
            }
            ([.., Part::Word(name, _)], [is, ..])
                if is.is(":") && is_among(name, &["value", "digit", "colour", "color"]) => {}
            (_, [dash, noun, is, ..]) if dash.is("-") && has_role(noun, Sense::Blob) && is.is(":=") => {
                self.parts.push(Part::Word(noun.text, Some(Sense::Blob)));
                after = &after[2..];
            }
            _ => return None,
        }
        self.parts.push(match digit.text {
            "0" => Part::Word("zeros", Some(Sense::Background)),
            // "Groups of 1" may be those of one cell, so it is not plainly the count.
            _ => Part::Word("ones", is_plural.then_some(Sense::Filler)),
        });
        Some(after)
    }

    fn is_negated(&self) -> bool {
        matches!(self.parts.last(), Some(Part::Word(word, _)) if is_among(word, &["no", "not", "any"]))
    }

    fn add_word(&mut self, word: &Token<'a>, after: &[Token]) {
        let sense = SENSES.get(word.text);
        // "Not a single blob" gives no number.
        if self.is_negated() && (sense == Some(Sense::One) || word.says(&["one"])) {
            return;
        }
        let is_no =
            word.says(&["no"]) && after.first().is_some_and(|next| next.is_word() && !next.says(&["of"]));
        let part = match (spelled_number(word), sense, self.parts.last_mut()) {
            (Some(units @ 1..=9), _, Some(Part::Spelled(tens @ 20..))) => return *tens += units,
            (_, Some(Sense::One), Some(Part::Article | Part::Spelled(1))) => return,
            (Some(value), ..) => Part::Spelled(value),
            (_, Some(Sense::One), _) if after.first().is_some_and(Token::is_word) => Part::Article,
            _ if is_no || sense == Some(Sense::Zero) => Part::Spelled(0),
            _ => Part::Word(word.text, sense),
        };
        self.parts.push(part);
    }

    pub fn mentions(&self, offset: usize) -> impl Iterator<Item = Mention> {
        let numbers = self.parts.iter().enumerate().filter_map(|(at, part)| match *part {
            Part::Value(value) => Some((at, value, false)),
            Part::Spelled(value) => Some((at, value, true)),
            Part::Article => Some((at, 1, true)),
            _ => None,
        });
        let mut places: HashMap<String, usize> = HashMap::new();
        let in_words = numbers.filter_map(move |(at, value, spelled)| {
            let (before, after) = (&self.parts[..at], &self.parts[at + 1..]);
            let rank = rank(before, after).min(if self.other_rule { Rank::Likely } else { Rank::Stated });
            // "A blob counter" and "Blob one" say nothing of how many there are.
            let is_title =
                value == 1 && matches!(after, [Part::Word(..), Part::Word(_, Some(Sense::Tally)), ..]);
            let rank = match rank {
                _ if !spelled => rank,
                // "Just one!"
                Rank::Possible if value > 0 && self.parts[at] != Part::Article => Rank::Implied,
                _ if is_title || rank < Rank::Likely => return None,
                Rank::Stated if self.parts[at] != Part::Article => rank,
                _ => Rank::Implied,
            };
            let article = if self.parts[at] == Part::Article { "a" } else { "" };
            let wording = format!("{}#{}#{article}", stem(before.iter().rev()), stem(after.iter()));
            // Only numbers that are worded alike are counted: prompts may put any number of others first.
            let place = places.entry(wording.clone()).and_modify(|place| *place += 1).or_default();
            Some(Mention { value, rank, slot: format!("{wording}{place}"), offset })
        });
        let listed = if self.listed.len() <= LONGEST_LIST { &self.listed[..] } else { &[] };
        let listed = listed.iter().enumerate().map(move |(place, &value)| {
            let slot = format!("[{}#{place}", stem(self.parts.iter()));
            Mention { value, rank: Rank::Unlikely, slot, offset }
        });
        listed.chain(in_words)
    }
}

fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|other| other.eq_ignore_ascii_case(word))
}

/// The start of the nearest word, which singular and plural share.
fn stem<'a>(parts: impl Iterator<Item = &'a Part<'a>>) -> String {
    let mut parts = parts.take(3).skip_while(|part| !matches!(part, Part::Word(..)));
    let mut word = || if let Some(Part::Word(word, _)) = parts.next() { *word } else { "" };
    let (nearest, next) = (word(), word());
    // "With diagonals" and "without diagonals" label different numbers, as do "black blobs" and "white blobs".
    let next = if is_among(next, &["without", "zeros", "white", "empty", "background"]) { next } else { "" };
    nearest.chars().take(4).chain(next.chars()).flat_map(char::to_lowercase).collect()
}

/// How many of the tokens after a 4 or an 8 make it a way of joining cells: `-connected`, `neighbours`.
fn joining_rule(after: &[Token]) -> Option<usize> {
    match after {
        [dash, word, ..] if dash.is("-") && word.is_word() && SENSES.get(word.text) != Some(Sense::Blob) => {
            Some(2)
        }
        [word, ..]
            if word.says(&["neighbours", "neighbors", "way", "ways", "directions", "connectivity"]) =>
        {
            Some(1)
        }
        _ => None,
    }
}

/// How many tokens make up a size (`3 x 4`), the name of a cell (`1s`) or a row of numbers.
fn not_a_count(tokens: &[Token]) -> Option<usize> {
    tokens[0].number()?;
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
    if !tokens[0].is("([{") {
        return None;
    }
    let inside = tokens[1..].iter().take_while(|token| token.number().is_some() || token.is(",;")).count();
    let is_list = inside > 1 || (inside == 1 && tokens[0].is("["));
    (is_list && tokens.get(inside + 1)?.is(")]}")).then_some(inside + 2)
}

/// Judges a number by the words on either side of it.
fn rank(before: &[Part], after: &[Part]) -> Rank {
    let labelled = before.last() == Some(&Part::Is);
    let label = label(before);
    let following =
        after.iter().map_while(|part| if let Part::Word(_, sense) = part { Some(*sense) } else { None });
    let mut unit: Vec<Option<Sense>> = following.take(12).collect();
    // In "Blobs: 3 Largest: 5" the words after the 3 belong to the 5.
    if labelled && after.get(unit.len()) == Some(&Part::Is) {
        unit.clear();
    }
    let head = |roles: &[Option<Sense>]| {
        roles
            .iter()
            .flatten()
            .copied()
            .find(|sense| matches!(sense, Sense::Blob | Sense::Other | Sense::Qualifier))
    };
    let is_plain = |roles: &[Option<Sense>]| {
        roles.iter().all(|sense| matches!(sense, Some(Sense::Blob | Sense::Tally | Sense::Filler)))
    };
    let stated_if = |plain: bool| if plain { Rank::Stated } else { Rank::Likely };
    let next_to_it = &unit[..unit.len().min(3)];
    let is_ordinal = !labelled
        && matches!(before.last(), Some(Part::Word(word, Some(Sense::Blob))) if !word.ends_with(['s', 'S']) && word.is_ascii());
    match (head(next_to_it), head(&label)) {
        _ if [label.last(), unit.get(1)].contains(&Some(&Some(Sense::Background))) => Rank::Unlikely,
        (Some(Sense::Blob), _) if !is_ordinal => {
            let noun = unit.iter().position(|&sense| sense == Some(Sense::Blob)).unwrap_or(0);
            // "3 blobs in 5 rows" is all of them, but "3 blobs of size 5" is not.
            let goes_on = matches!(after.get(unit.len()), Some(Part::Value(_)))
                && unit.last() != Some(&Some(Sense::Other));
            stated_if(is_plain(&unit[..if goes_on { noun } else { unit.len() }]) && is_plain(&label))
        }
        _ if is_ordinal || unit.first() == Some(&Some(Sense::Other)) => Rank::Unlikely,
        (_, Some(Sense::Blob))
            if label.windows(2).any(|pair| pair == [Some(Sense::Blob), Some(Sense::Other)]) =>
        {
            Rank::Unlikely
        }
        (_, Some(Sense::Blob)) => stated_if(is_plain(&label) && is_plain(&unit)),
        (_, Some(_)) => Rank::Unlikely,
        _ if label.contains(&Some(Sense::Tally)) || unit.contains(&Some(Sense::Tally)) => Rank::Likely,
        _ => Rank::Possible,
    }
}

/// The roles of the words that lead up to a number, in order.
fn label(mut before: &[Part]) -> Vec<Option<Sense>> {
    // Past a remark in brackets: "Blobs (4-connected): 3".
    let labelled = before.last() == Some(&Part::Is);
    while let [rest @ .., Part::Is | Part::Stop] = before
        && labelled
    {
        before = rest;
    }
    let words = before
        .iter()
        .rev()
        .map_while(|part| if let Part::Word(_, sense) = part { Some(*sense) } else { None });
    let mut roles: Vec<_> = words.take(12).collect();
    // In "17 cells, 3 blobs" without the comma, "cells" belongs to the 17.
    if roles.len() > 1 && matches!(before.iter().rev().nth(roles.len()), Some(Part::Value(_))) {
        roles.pop();
    }
    roles.reverse();
    roles
}
