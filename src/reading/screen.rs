//! A program's output as a person at a terminal would read it.
//!
//! `Blobs: 99`, a carriage return and `Blobs:  2` are read as `Blobs:  2`, which is all that stays in sight.

use std::borrow::Cow;
use std::iter::Peekable;
use std::str::Chars;
use std::sync::LazyLock;

use regex::Regex;

/// NumPy prints 3 as `np.int64(3)`.
static WRAPPED_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"np\.[a-z]+[0-9]*\((-?[0-9.]+)\)").expect("a valid pattern"));

/// Decodes any bytes, removes colour codes, cursor codes and whatever was typed over, and undoes what NumPy
/// and MATLAB add to a matrix. Every line ends in `\n` and keeps its number.
pub fn text(output: &[u8]) -> Cow<'_, str> {
    let mut text = crate::text::decode_output(output);
    // No early exit, so that the scan is vectorised.
    let acts = |byte: u8| (byte < b' ' && byte != b'\n' && byte != b'\t') || byte == 0x7f;
    let has_codes = text.bytes().fold(false, |found, byte| found | acts(byte));
    if has_codes || (!text.is_ascii() && text.contains(|c| c == '\u{feff}' || plain(c) != c)) {
        text = shown(&text).into();
    }
    if text.contains("np.") {
        text = WRAPPED_NUMBER.replace_all(&text, "$1").into_owned().into();
    }
    if text.contains("Columns 1 ") { join_columns(&text).into() } else { text }
}

/// MATLAB prints a wide matrix in parts, under headings such as `Columns 1 through 8` and `Column 9`.
fn join_columns(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    // The lines of the first part, and how many of them the present part has added to.
    let (mut rows, mut added, mut is_inside) = (Vec::new(), None, false);
    for line in text.lines() {
        let (words, mut kept) = (line.trim_start(), "");
        if words.contains("Columns 1 ") {
            (rows, added, is_inside) = (Vec::new(), None, true);
        } else if is_inside && words.starts_with("Column") {
            added = Some(0);
        } else if !is_inside || !words.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
            (kept, is_inside) = (line, is_inside && words.is_empty());
        } else if let Some(&row) = added.and_then(|done| rows.get(done)) {
            let joined: &mut String = &mut lines[row];
            joined.extend([" ", line]);
            added = added.map(|done| done + 1);
        } else {
            (kept, is_inside) = (line, added.is_none());
            rows.push(lines.len());
        }
        lines.push(kept.to_owned());
    }
    lines.join("\n") + "\n"
}

fn shown(text: &str) -> String {
    let return_ends_lines = !text.contains('\n');
    let mut screen = String::with_capacity(text.len());
    let (mut line_start, mut returned) = (0, false);
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\x1b' => skip_code(&mut chars),
            '\r' if !return_ends_lines || chars.peek() == Some(&'\n') => returned = true,
            '\n' | '\r' => {
                screen.push('\n');
                (line_start, returned) = (screen.len(), false);
            }
            '\x08' if screen.len() > line_start => drop(screen.pop()),
            '\0'..='\x08' | '\x0b'..='\x1f' | '\x7f' | '\u{feff}' => {}
            _ => {
                if std::mem::take(&mut returned) {
                    screen.truncate(line_start);
                }
                screen.push(plain(c));
            }
        }
    }
    screen
}

/// The ordinary form of a fixed space, or of a wide or circled digit.
fn plain(c: char) -> char {
    let digit = |zero: u32| char::from_digit(u32::from(c) - zero, 10).unwrap_or(c);
    match c {
        '\u{a0}' => ' ',
        '０'..='９' => digit(u32::from('０')),
        '①'..='⑨' => digit(u32::from('①') - 1),
        _ => c,
    }
}

/// Skips what follows an escape character, but never past the end of the line.
fn skip_code(chars: &mut Peekable<Chars>) {
    match chars.next_if(|c| (' '..='~').contains(c)) {
        Some('[') => {
            while chars.next_if(|c| (' '..='?').contains(c)).is_some() {}
            chars.next_if(|c| ('@'..='~').contains(c));
        }
        // A window title.
        Some(']') => while chars.next_if(|c| !matches!(c, '\x07' | '\x1b' | '\n')).is_some() {},
        // A character set.
        Some(' '..='/') => drop(chars.next_if(|c| ('0'..='~').contains(c))),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::text;

    #[test]
    fn codes_go_and_lines_stay() {
        assert_eq!(text(b"\x1b[2J\x1b[H\x1b[1;32m5\x1b(B\x1b[m 3\r\n\x1b]0;title\x07\n\x1b[\n"), "5 3\n\n\n");
    }

    #[test]
    fn what_was_typed_over_is_gone() {
        assert_eq!(text(b"10%\r99%\rA -> \x08\x08\x08\x08\n\x08B\r\r\n\rC\n"), "A\nB\nC\n");
        assert_eq!(text(b"A\rB\r"), "A\nB\n");
    }

    #[test]
    fn any_encoding_is_read() {
        assert_eq!(text(b"Z\xfcge \xe2\x86\x92"), "Züge →");
        assert_eq!(text(b"\xff\xfeA\0\r\0\n\0"), "A\n");
        assert_eq!(text("\u{feff}A\u{a0}B".as_bytes()), "A B");
        assert_eq!(text("０９ ①⑨".as_bytes()), "09 19");
    }
}
