//! Cutting output into numbers, words, marks and line ends, each packed in 32 bits.

use crate::puzzle::denial::is_unspaced;

/// Names of the first, spare and last peg that must stay whole in text without spaces.
pub const UNSPACED_NAMES: [&[&str]; 3] = [
    &["起始", "起点", "出発", "开始", "왼쪽", "출발", "시작"],
    &["辅助", "輔助", "中间", "中間", "中转", "中央", "作業", "補助", "가운데", "중간", "보조"],
    &["目标", "目標", "目的", "终点", "오른쪽", "도착", "목표"],
];

/// A number's value, a hash of a word in lower case, or a mark's code point.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PackedToken(u32);

const NUMBER: u32 = 1 << 31;
const WORD: u32 = 1 << 30;
const HASH_START: u32 = 0x811c_9dc5;

fn hashed(hash: u32, letter: u32) -> u32 {
    (hash ^ letter).wrapping_mul(0x0100_0193)
}

impl PackedToken {
    pub const LINE_END: Self = Self::mark('\n');
    /// In a pattern, any number.
    pub const ANY_NUMBER: Self = Self(0x20_0000);
    /// In a pattern, any word that may name a peg.
    pub const ANY_NAME: Self = Self(0x20_0001);

    pub const fn mark(c: char) -> Self {
        Self(c as u32)
    }

    /// The token for one whole word or number.
    pub fn of(text: &str) -> Self {
        if let Ok(value) = text.parse::<u32>() {
            return Self(NUMBER | value);
        }
        let letters = text.chars().flat_map(char::to_lowercase);
        Self::word(letters.fold(HASH_START, |hash, letter| hashed(hash, letter.into())))
    }

    fn word(hash: u32) -> Self {
        Self(WORD | (hash & (WORD - 1)))
    }

    pub fn number(self) -> Option<u32> {
        (self.0 & NUMBER != 0).then_some(self.0 & !NUMBER)
    }

    pub fn is_word(self) -> bool {
        self.0 & (NUMBER | WORD) == WORD
    }

    pub fn as_mark(self) -> Option<char> {
        char::from_u32(self.0)
    }
}

/// The tokens of `text`, between two line ends.
pub fn tokens(text: &str) -> Vec<PackedToken> {
    let mut tokens = Vec::with_capacity(text.len() / 3 + 2);
    scan(text, |token, _| tokens.push(token));
    tokens
}

/// Calls `found` with each token and its spelling. Spaces go, and a repeated mark counts once.
pub fn scan<'a>(text: &'a str, mut found: impl FnMut(PackedToken, &'a str)) {
    let bytes = text.as_bytes();
    found(PackedToken::LINE_END, "");
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += 1;
        let token = match byte {
            b' ' | b'\t' => continue,
            b'\n' => PackedToken::LINE_END,
            b'0'..=b'9' => {
                let mut value = u32::from(byte - b'0');
                while let Some(digit @ b'0'..=b'9') = bytes.get(at) {
                    value = value.saturating_mul(10).saturating_add(u32::from(digit - b'0'));
                    at += 1;
                }
                found(PackedToken(NUMBER | value), &text[start..at]);
                at += needless_ending(&bytes[at..]);
                continue;
            }
            b'a'..=b'z' | b'A'..=b'Z' | 0x80.. => match word(text, start) {
                Some((token, end)) => {
                    at = end;
                    token
                }
                None => {
                    let mark = text[start..].chars().next().unwrap_or(' ');
                    at = text.len() - text[start..].trim_start_matches(mark).len();
                    if mark.is_whitespace() || mark == '\u{fe0f}' {
                        continue;
                    }
                    PackedToken::mark(mark)
                }
            },
            _ => {
                while bytes.get(at) == Some(&byte) {
                    at += 1;
                }
                PackedToken::mark(byte.into())
            }
        };
        found(token, &text[start..at]);
    }
    found(PackedToken::LINE_END, "");
}

/// The length of the `nd` in `2nd`, which would make one wording look like four, or of the `.0` in `2.0`.
fn needless_ending(rest: &[u8]) -> usize {
    let length = match rest {
        [b's', b't', ..] | [b'n' | b'r', b'd', ..] | [b't', b'h', ..] => 2,
        [b'.', b'0', more @ ..] => 2 + more.iter().take_while(|&&byte| byte == b'0').count(),
        _ => 0,
    };
    if rest.get(length).is_some_and(u8::is_ascii_alphanumeric) { 0 } else { length }
}

/// The word at `start` and where it ends. A capital after a small letter starts a new one.
fn word(text: &str, start: usize) -> Option<(PackedToken, usize)> {
    let bytes = text.as_bytes();
    let (mut end, mut hash, mut small) = (start, HASH_START, false);
    while let Some(&byte) = bytes.get(end) {
        match byte {
            b'a'..=b'z' => small = true,
            b'A'..=b'Z' if !small => {}
            0x80.. => return foreign_word(text, start),
            _ => break,
        }
        hash = hashed(hash, u32::from(byte | 0x20));
        end += 1;
    }
    // `AtoC` and `AC` hold two pegs.
    match bytes[start..end] {
        [b'A'..=b'Z', b't', b'o']
        | [b'A'..=b'C', b'A'..=b'C']
        | [b'S' | b'A' | b'D', b'S' | b'A' | b'D']
        | [b'X'..=b'Z', b'X'..=b'Z'] => Some((PackedToken::of(&text[start..=start]), start + 1)),
        _ => Some((PackedToken::word(hash), end)),
    }
}

/// In scripts that use no spaces each character is a word, as is a picture.
fn foreign_word(text: &str, start: usize) -> Option<(PackedToken, usize)> {
    let rest = &text[start..];
    let first = rest.chars().next()?;
    let length = if (is_unspaced(first) && first.is_alphabetic()) || first >= '\u{1f000}' {
        let mut names = UNSPACED_NAMES.iter().flat_map(|names| names.iter());
        names.find(|name| rest.starts_with(**name)).map_or(first.len_utf8(), |name| name.len())
    } else {
        let mut small = false;
        let ends = |c: char| {
            !c.is_alphabetic()
                || is_unspaced(c)
                || (std::mem::replace(&mut small, c.is_lowercase()) && c.is_uppercase())
        };
        rest.find(ends).unwrap_or(rest.len())
    };
    (length > 0).then(|| (PackedToken::of(&rest[..length]), start + length))
}
