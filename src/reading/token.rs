//! Cutting a line into words, numbers and marks. Every reader works on these tokens.
//!
//! `numBlobs=3.0, (2-1)` is `num`, `Blobs`, `=`, `3.0`, `,`, `(`, `2`, `-`, `1` and `)`.

use std::collections::HashMap;

use super::lexicon::{self, Sense, Senses};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    /// `3.00` is 3.
    Number(i64),
    /// A fraction, or a whole number that is too large for `Number`.
    Decimal,
    Mark(char),
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// Whether a space, or the start of the line, comes before it.
    pub spaced: bool,
    /// Its own, and those of any phrase that it is part of.
    pub senses: Senses,
}

impl Token<'_> {
    pub fn number(&self) -> Option<i64> {
        if let TokenKind::Number(value) = self.kind { Some(value) } else { None }
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.kind, TokenKind::Number(_) | TokenKind::Decimal)
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, TokenKind::Word)
    }

    /// Whether it is a word of one letter, in a script that has longer ones.
    pub fn is_letter(&self) -> bool {
        self.is_word() && self.text.len() <= 2 && self.text.chars().count() == 1
    }

    /// Whether it is one of these marks.
    pub fn is(&self, marks: &str) -> bool {
        matches!(self.kind, TokenKind::Mark(mark) if marks.contains(mark))
    }

    /// Whether it is one of these words, in any letter case.
    pub fn says(&self, words: &[&str]) -> bool {
        words.iter().any(|word| word.eq_ignore_ascii_case(self.text))
    }

    pub fn means(&self, senses: impl Into<Senses>) -> bool {
        self.senses.has(senses)
    }

    /// The value of an English number word from `zero` to `ninety`.
    pub fn spelled_number(&self) -> Option<i64> {
        const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen \
            fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy \
            eighty ninety";
        let mut words = NUMBERS.split(' ').take_while(|_| self.is_word() && self.text.len() > 2);
        let place = words.position(|word| self.says(&[word]))? as i64;
        Some(if place <= 20 { place } else { (place - 18) * 10 })
    }
}

/// All that some tokens mean.
pub fn senses_of(tokens: &[Token]) -> Senses {
    tokens.iter().fold(Senses::default(), |all, token| all | token.senses)
}

pub fn tokens(line: &str) -> Vec<Token<'_>> {
    Tokeniser::default().cut(line)
}

/// Remembers the words that it has looked up, since an output repeats a few of them many times.
#[derive(Default)]
pub struct Tokeniser<'a> {
    known: HashMap<&'a str, (Senses, Phrases)>,
}

type Phrases = &'static [(Vec<&'static str>, Sense)];

impl<'a> Tokeniser<'a> {
    pub fn cut(&mut self, line: &'a str) -> Vec<Token<'a>> {
        let mut tokens: Vec<Token> = Vec::new();
        let mut openings: Vec<(usize, Phrases)> = Vec::new();
        let (mut rest, mut spaced) = (line, true);
        while let Some(first) = rest.chars().next() {
            let after = &rest[first.len_utf8()..];
            if first.is_whitespace() || matches!(first, '\u{fe0e}' | '\u{fe0f}') {
                (rest, spaced) = (after, spaced || first.is_whitespace());
                continue;
            }
            let opens_a_number = matches!(first, '-' | '.')
                && after.starts_with(|c: char| c.is_ascii_digit())
                && (spaced || tokens.last().is_some_and(|last| last.is("([{,=:")));
            let (kind, length) = match first {
                _ if opens_a_number || first.is_ascii_digit() => number(rest),
                _ if first.is_alphabetic() => (TokenKind::Word, word_length(rest)),
                '：' => (TokenKind::Mark(':'), 3),
                '，' | '、' => (TokenKind::Mark(','), 3),
                _ => (TokenKind::Mark(first), first.len_utf8()),
            };
            let mut token = Token { kind, text: &rest[..length], spaced, senses: Senses::default() };
            if token.is_word() {
                let found = self.known.entry(token.text).or_insert_with(|| lexicon::look_up(token.text));
                token.senses = found.0;
                openings.extend((!found.1.is_empty()).then_some((tokens.len(), found.1)));
            }
            // `No. of blobs` denies nothing.
            if token.text == "of"
                && let Some(no) = tokens.iter_mut().rev().take(2).find(|it| !it.is("."))
                && no.says(&["no"])
            {
                no.senses = Sense::Tally.into();
            }
            tokens.push(token);
            (rest, spaced) = (&rest[length..], false);
        }
        for (at, phrases) in openings {
            mark_phrases(&mut tokens[at..], phrases);
        }
        tokens
    }
}

fn mark_phrases(tokens: &mut [Token], phrases: Phrases) {
    for (words, sense) in phrases {
        let Some(phrase) = tokens.get_mut(..words.len()) else { continue };
        if phrase.iter().zip(words).all(|(token, word)| token.says(&[word])) {
            for token in phrase {
                token.senses = token.senses | *sense;
            }
        }
    }
}

/// `text` opens with a digit, or with a sign or a point and then a digit.
fn number(text: &str) -> (TokenKind, usize) {
    let digits_from = |at: usize| at + text[at..].bytes().take_while(u8::is_ascii_digit).count();
    let whole = if text.starts_with('.') { 0 } else { digits_from(1) };
    let has_fraction = matches!(text.as_bytes()[whole..], [b'.', b'0'..=b'9', ..]);
    let end = if has_fraction { digits_from(whole + 1) } else { whole };
    if matches!(text.as_bytes()[end..], [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..])
        || (has_fraction && matches!(text.as_bytes()[end..], [b'e' | b'E', b'0'..=b'9', ..]))
    {
        let end = digits_from(end + 2);
        let value = text[..end].parse().ok().filter(|value: &f64| value.fract() == 0.0 && value.abs() < 1e15);
        return (value.map_or(TokenKind::Decimal, |value| TokenKind::Number(value as i64)), end);
    }
    let is_whole = text[whole..end].bytes().all(|byte| matches!(byte, b'.' | b'0'));
    (text[..whole].parse().ok().filter(|_| is_whole).map_or(TokenKind::Decimal, TokenKind::Number), end)
}

/// Thai, Chinese, Japanese and Korean, in which a space does not end every word.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{e7f}' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}

/// A capital after a small letter starts a new word. Without spaces, a word is a listed one or one character.
fn word_length(text: &str) -> usize {
    if text.starts_with(is_unspaced) {
        let ends = text.char_indices().take(4).map(|(at, c)| at + c.len_utf8()).enumerate();
        let words = ends.filter(|&(nth, end)| nth == 0 || lexicon::is_listed(&text[..end]));
        return words.last().map_or(text.len(), |(_, end)| end);
    }
    let mut after_lower = false;
    let is_past_it = |c: char| {
        let is_hump = std::mem::replace(&mut after_lower, c.is_lowercase()) && c.is_uppercase();
        is_hump || !c.is_alphabetic() || is_unspaced(c)
    };
    let end = text.find(is_past_it).unwrap_or(text.len());
    let contraction = ["'t", "’t", "'T"].into_iter().find(|ending| text[end..].starts_with(ending));
    end + contraction.filter(|_| text[..end].ends_with(['n', 'N'])).map_or(0, str::len)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_cut_into_words_numbers_and_marks() {
        let line = tokens("numBlobs=3.0, (2-1,-4) .5s can't 两个目标");
        let expected = "num Blobs = 3.0 , ( 2 - 1 , -4 ) .5 s can't 两 个 目标";
        assert_eq!(
            line.iter().map(|token| token.text).collect::<Vec<_>>(),
            expected.split(' ').collect::<Vec<_>>()
        );
        let kinds = ["3.00", "3.", "1.300e+01", "1.0e-03"].map(|text| tokens(text)[0].number());
        assert_eq!(kinds, [Some(3), Some(3), Some(13), None]);
        assert!(tokens("Giving up")[1].means(Sense::Impossible) && !tokens("up")[0].means(Sense::Impossible));
    }
}
