//! Rewrites Octave's own syntax as MATLAB that the grammar can parse. Every byte keeps its place.

/// What the `do` of a `do ... until` loop becomes.
pub const DO: &str = "dO";

const WORDS: &[(&str, &str)] = &[
    ("endif", "end"),
    ("endfor", "end"),
    ("endparfor", "end"),
    ("endwhile", "end"),
    ("endswitch", "end"),
    ("endfunction", "end"),
    ("end_try_catch", "end"),
    ("unwind_protect", "try"),
    ("unwind_protect_cleanup", "catch"),
    ("end_unwind_protect", "end"),
    ("until", "dO ="),
];

pub fn as_matlab(text: &str) -> String {
    let mut code = text.as_bytes().to_vec();
    code.push(b'\n');
    let (mut comments, mut brackets) = (0usize, Vec::new());
    for line in code.split_inclusive_mut(|&byte| byte == b'\n') {
        let opens = matches!(line.trim_ascii(), b"%{" | b"#{");
        let closes = matches!(line.trim_ascii(), b"%}" | b"#}");
        comments += usize::from(opens);
        if comments > 0 {
            blank(line);
        } else {
            rewrite(line, &mut brackets);
        }
        comments = comments.saturating_sub(usize::from(closes));
    }
    String::from_utf8(code).unwrap_or_else(|_| format!("{text}\n"))
}

fn blank(bytes: &mut [u8]) {
    bytes.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// `brackets` are those still open, which may carry over from the line before.
fn rewrite(line: &mut [u8], brackets: &mut Vec<u8>) {
    let mut at = 0;
    while at < line.len() {
        let before = at.checked_sub(1).map_or(b' ', |before| line[before]);
        let follows_value = is_word(before) || b")]}'.".contains(&before);
        let (done, rest) = line.split_at_mut(at);
        let ends_statement =
            |rest: &[u8]| rest.trim_ascii_start().first().is_none_or(|next| b";,%#".contains(next));
        at += match *rest {
            [b'%' | b'#', ..] => {
                // A line that is only a comment does not end a row or a continued line.
                if !brackets.is_empty() && done.trim_ascii().is_empty() {
                    rest.fill(b' ')
                } else {
                    blank(rest)
                }
                rest.len()
            }
            [b'.', b'.', b'.', ..] => {
                blank(&mut rest[3..]);
                rest.len()
            }
            [b'"', ..] => string(rest),
            [b'\'', ..] if !follows_value => string(rest),
            [b'!', ..] => replace(rest, 1, "~"),
            [b'*', b'*', ..] => replace(rest, 2, "^"),
            [b'+' | b'-' | b'*' | b'/' | b'^' | b'|' | b'&', b'=', ..] => replace(rest, 2, "="),
            [b'+', b'+', ..] | [b'-', b'-', ..] if ends_statement(&rest[2..]) => replace(rest, 2, "=1"),
            [b'+', b'+', ..] | [b'-', b'-', ..] if done.trim_ascii().is_empty() => replace(rest, 2, ""),
            [open @ (b'(' | b'[' | b'{'), ..] => {
                brackets.push(open);
                1
            }
            [b')' | b']' | b'}', ..] => {
                brackets.pop();
                1
            }
            // Octave continues a line inside parentheses without dots.
            [b'\n'] if brackets.last() == Some(&b'(') && done.ends_with(b"   ") => {
                let start = done.len() - 3;
                replace(&mut done[start..], 3, "...")
            }
            [first, ..] if is_word(first) => {
                let length = rest.iter().position(|&byte| !is_word(byte)).unwrap_or(rest.len());
                let keyword =
                    WORDS.iter().find(|(word, _)| word.as_bytes() == &rest[..length] && before != b'.');
                match keyword {
                    Some((_, plain)) if !rest[length..].trim_ascii_start().starts_with(b"=") => {
                        replace(rest, length, plain)
                    }
                    _ if &rest[..length] == b"do" && ends_statement(&rest[2..]) => replace(rest, 2, DO),
                    _ => length,
                }
            }
            _ => 1,
        };
    }
}

fn replace(bytes: &mut [u8], length: usize, with: &str) -> usize {
    bytes[..length].fill(b' ');
    bytes[..with.len()].copy_from_slice(with.as_bytes());
    length
}

/// Leaves only plain characters in the string that `bytes` starts with, and gives its length.
fn string(bytes: &mut [u8]) -> usize {
    let quote = bytes[0];
    let mut at = 1;
    while at < bytes.len() {
        let next = bytes.get(at + 1).copied();
        let is_escape = quote == b'"' && bytes[at] == b'\\' && matches!(next, Some(b'"' | b'\\'));
        // In MATLAB a backslash escapes nothing, so `"\"` is a whole string.
        let is_escape = is_escape && bytes[at + 2..].contains(&quote);
        if is_escape || (bytes[at] == quote && next == Some(quote)) {
            at += replace(&mut bytes[at..], 2, "");
        } else if bytes[at] == quote {
            bytes[1..at].iter_mut().filter(|byte| matches!(byte, b'\\' | b'%')).for_each(|byte| *byte = b' ');
            return at + 1;
        } else {
            at += 1;
        }
    }
    1
}
