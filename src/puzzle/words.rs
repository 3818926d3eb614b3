//! Cutting a line of output into words, numbers and marks, and looking the words up.

use std::collections::HashMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// `numBlobs` is two words, and so is each pair of Chinese characters.
    Word,
    /// `3.00` is 3.
    Number(i64),
    Fraction,
    Mark(char),
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// Whether a space, or the start of the line, comes before it.
    pub spaced: bool,
}

impl Token<'_> {
    pub fn number(&self) -> Option<i64> {
        if let TokenKind::Number(value) = self.kind { Some(value) } else { None }
    }

    pub fn is_word(&self) -> bool {
        self.kind == TokenKind::Word
    }

    /// Whether it is one of these marks.
    pub fn is(&self, marks: &str) -> bool {
        matches!(self.kind, TokenKind::Mark(mark) if marks.contains(mark))
    }

    /// Whether it is one of these words, in any letter case.
    pub fn says(&self, words: &[&str]) -> bool {
        words.iter().any(|word| word.eq_ignore_ascii_case(self.text))
    }
}

/// Thai, Chinese, Japanese and Korean, in which a space does not end every word.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{e7f}' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}

pub fn tokens(line: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let (mut rest, mut spaced) = (line, true);
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        if first.is_whitespace() || matches!(first, '\u{fe0e}' | '\u{fe0f}' | '_') {
            (rest, spaced) = (after, true);
            continue;
        }
        let may_be_signed = spaced || tokens.last().is_some_and(|last: &Token| last.is("([{,=:"));
        let signed = first == '-' && may_be_signed && after.starts_with(|c: char| c.is_ascii_digit());
        let (kind, length) = match first {
            _ if signed || first.is_ascii_digit() => number(rest),
            _ if is_unspaced(first) => (TokenKind::Word, first.len_utf8()),
            _ if first.is_alphabetic() => (TokenKind::Word, word_length(rest)),
            '：' => (TokenKind::Mark(':'), 3),
            '，' => (TokenKind::Mark(','), 3),
            _ => (TokenKind::Mark(first), first.len_utf8()),
        };
        tokens.push(Token { kind, text: &rest[..length], spaced });
        (rest, spaced) = (&rest[length..], false);
    }
    tokens
}

fn number(text: &str) -> (TokenKind, usize) {
    let digits_from = |at: usize| at + text[at..].bytes().take_while(u8::is_ascii_digit).count();
    let whole = digits_from(1);
    let end = if text[whole..].starts_with('.') { digits_from(whole + 1) } else { whole };
    let end = if end == whole + 1 { whole } else { end };
    // C's and MATLAB's `%e`: 1.300000e+01.
    if end > whole && matches!(text.as_bytes()[end..], [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..]) {
        let end = digits_from(end + 2);
        let value = text[..end].parse().ok().filter(|value: &f64| value.fract() == 0.0 && value.abs() < 1e15);
        return (value.map_or(TokenKind::Fraction, |value| TokenKind::Number(value as i64)), end);
    }
    match text[..whole].parse() {
        Ok(value) if text[whole..end].bytes().all(|byte| matches!(byte, b'.' | b'0')) => {
            (TokenKind::Number(value), end)
        }
        _ => (TokenKind::Fraction, end),
    }
}

fn word_length(text: &str) -> usize {
    let mut after_lower = false;
    let ends = |c: char| {
        let hump = std::mem::replace(&mut after_lower, c.is_lowercase()) && c.is_uppercase();
        hump || !c.is_alphabetic() || is_unspaced(c)
    };
    text.find(ends).unwrap_or(text.len())
}

/// Words by their meaning. In a list of words, a `*` ends a stem.
pub struct Lexicon<T> {
    whole: HashMap<&'static str, T>,
    stems: Vec<(&'static str, T)>,
}

impl<T: Copy> Lexicon<T> {
    pub fn new(lists: &[(T, &'static str)]) -> Self {
        let mut lexicon = Self { whole: HashMap::new(), stems: Vec::new() };
        for &(meaning, words) in lists {
            for word in words.split_whitespace() {
                match word.strip_suffix('*') {
                    Some(stem) => lexicon.stems.push((stem, meaning)),
                    None => drop(lexicon.whole.insert(word, meaning)),
                }
            }
        }
        lexicon
    }

    /// The meaning of a word in any letter case.
    pub fn get(&self, word: &str) -> Option<T> {
        if word.len() > 40 {
            return None;
        }
        if word.contains(char::is_uppercase) {
            return self.get_lower(&word.to_lowercase());
        }
        self.get_lower(word)
    }

    fn get_lower(&self, word: &str) -> Option<T> {
        let first = word.as_bytes().first();
        let starts = |stem: &str| stem.as_bytes().first() == first && word.starts_with(stem);
        let stem = || self.stems.iter().find(|(stem, _)| starts(stem)).map(|&(_, meaning)| meaning);
        self.whole.get(word).copied().or_else(stem)
    }
}

/// The value of an English number word from `zero` to `ninety`.
pub fn spelled_number(token: &Token) -> Option<i64> {
    const SMALL: [&str; 20] = [
        "zero",
        "one",
        "two",
        "three",
        "four",
        "five",
        "six",
        "seven",
        "eight",
        "nine",
        "ten",
        "eleven",
        "twelve",
        "thirteen",
        "fourteen",
        "fifteen",
        "sixteen",
        "seventeen",
        "eighteen",
        "nineteen",
    ];
    const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
    let mut all = (0..).zip(SMALL).chain((20..).step_by(10).zip(TENS));
    all.find(|(_, word)| token.says(&[word])).map(|(value, _)| value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_cut_into_words_numbers_and_marks() {
        let cut: Vec<_> = tokens("numBlobs=3.0, (2-1,-4) 0.5s 两个").iter().map(|token| token.text).collect();
        let expected = "num Blobs = 3.0 , ( 2 - 1 , -4 ) 0.5 s 两 个";
        assert_eq!(cut, expected.split(' ').collect::<Vec<_>>());
        assert_eq!([tokens("3.00")[0].kind, tokens("3.")[0].kind], [TokenKind::Number(3); 2]);
        assert_eq!(
            [tokens("1.300e+01")[0].kind, tokens("1.0e-03")[0].kind],
            [TokenKind::Number(13), TokenKind::Fraction]
        );
    }
}
