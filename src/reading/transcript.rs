//! One output as lines of tokens, and what a program's outputs have in common.

use std::collections::HashSet;

use super::token::{Token, Tokeniser};

/// A long output is a trace, whose answer lies within this many bytes of its start, or of its end.
const HEAD: usize = 16 * 1024;
const TAIL: usize = 64 * 1024;

/// With fewer outputs than this, what all of them have may still be the answer.
pub const FEWEST_OUTPUTS: usize = 3;

pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
}

pub struct Transcript<'a> {
    pub lines: Vec<Line<'a>>,
}

impl<'a> Transcript<'a> {
    /// The two ends of `text`, with room for an answer of this many values.
    pub fn new(text: &'a str, values: usize) -> Self {
        let tail = text.floor_char_boundary(text.len().saturating_sub(TAIL + 64 * values));
        if tail <= HEAD {
            return Self { lines: lines(text).collect() };
        }
        let skipped = text.as_bytes()[..tail].iter().filter(|&&byte| byte == b'\n').count();
        let last = lines(&text[tail..]).map(|line| Line { number: line.number + skipped, ..line });
        Self { lines: lines(&text[..text.floor_char_boundary(HEAD)]).chain(last).collect() }
    }

    /// The same for what follows the start of a line.
    pub fn from_line(text: &'a str, first: usize) -> Self {
        let skipped: usize = text.split_inclusive('\n').take(first - 1).map(str::len).sum();
        let mut rest = Self::new(&text[skipped..], 0);
        rest.lines.iter_mut().for_each(|line| line.number += first - 1);
        rest
    }
}

/// Every line of `text`, cut only when it is reached.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut tokeniser = Tokeniser::default();
    (1..).zip(text.lines()).map(move |(number, text)| Line { number, text, tokens: tokeniser.cut(text) })
}

/// What one print statement always gives: the words in lower case, with `#` for any run of numbers.
/// `Found 3 blobs!` is `found # blobs`.
pub fn template(tokens: &[Token]) -> String {
    let mut parts: Vec<String> = Vec::new();
    for token in tokens {
        if token.is_word() {
            parts.push(token.text.to_lowercase());
        } else if (token.is_numeric() || token.is("#")) && parts.last().is_none_or(|last| last != "#") {
            parts.push("#".to_owned());
        }
    }
    parts.join(" ")
}

/// The lines that a program prints letter for letter in every case: its titles and prompts, in any language.
#[derive(Debug, Clone, Default)]
pub struct ConstantLines(HashSet<String>);

impl ConstantLines {
    pub fn of(outputs: &[&Transcript]) -> Self {
        let texts = |output: &Transcript| output.lines.iter().map(|line| line.text.to_owned()).collect();
        let Some(first) = outputs.first().filter(|_| outputs.len() >= FEWEST_OUTPUTS) else {
            return Self::default();
        };
        let mut constant: HashSet<String> = texts(first);
        for output in &outputs[1..] {
            let kept = output.lines.iter().filter_map(|line| constant.take(line.text));
            constant = kept.collect();
        }
        Self(constant)
    }

    pub fn has(&self, line: &Line) -> bool {
        self.0.contains(line.text)
    }
}
