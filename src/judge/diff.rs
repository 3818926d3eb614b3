//! Comparing with the reference's output. The comparison decides; the diff only explains.

use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use super::printed;
use crate::model::{Verdict, VerdictKind};
use crate::reading::number;
use crate::text;

/// Lines of each side that the diff looks at, from just before the first difference.
const WINDOW: usize = 40;
const SHOWN: usize = 12;

pub fn exact(expected: &str, stdout: &[u8]) -> Verdict {
    let output = printed(stdout);
    let lines = |text| str::strip_suffix(text, '\n').unwrap_or(text).split('\n');
    let (mut wanted, mut got) = (lines(expected), lines(&output));
    for line in 0.. {
        match (wanted.next(), got.next()) {
            (None, None) => break,
            (wanted, got) if wanted != got => return differs((expected, line, wanted), (&output, line, got)),
            _ => {}
        }
    }
    Verdict::pass()
}

pub fn tokens(expected: &str, stdout: &[u8], tolerance: Option<f64>) -> Verdict {
    fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
        text.lines()
            .enumerate()
            .flat_map(|(line, words)| words.split_whitespace().map(move |word| (line, word)))
    }
    let output = printed(stdout);
    let is_same = |wanted: &str, got: &str| match (tolerance, wanted.parse::<f64>(), got.parse::<f64>()) {
        (Some(_), Ok(_), Ok(_)) => number::is_same(wanted, got, tolerance),
        _ => wanted == got,
    };
    let (mut wanted, mut got) = (words(expected), words(&output));
    loop {
        match (wanted.next(), got.next()) {
            (None, None) => return Verdict::pass(),
            (Some((_, wanted)), Some((_, got))) if is_same(wanted, got) => {}
            (wanted, got) => {
                let line = |text: &str, word: Option<(usize, &str)>| {
                    word.map_or(text.lines().count(), |(line, _)| line)
                };
                let expected = (expected, line(expected, wanted), wanted.map(|(_, word)| word));
                return differs(expected, (&output, line(&output, got), got.map(|(_, word)| word)));
            }
        }
    }
}

/// A text, the line of its first difference from 0, and what stands there.
type Side<'a> = (&'a str, usize, Option<&'a str>);

fn differs((expected, expected_line, wanted): Side, (output, output_line, got): Side) -> Verdict {
    if output.trim().is_empty() && !expected.trim().is_empty() {
        return Verdict::new(VerdictKind::NoAnswer, "printed nothing");
    }
    let quote = |text: &str| format!("\"{}\"", text::clip(&reveal(text), 40));
    let message = match (wanted, got) {
        (Some(wanted), Some(got)) => {
            let [wanted, got] = from_the_difference([wanted, got]);
            format!(
                "printed {} where {} was expected{}",
                quote(&got),
                quote(&wanted),
                lookalike(&wanted, &got)
            )
        }
        (Some(wanted), None) => format!("the output ends where {} was expected", quote(wanted)),
        (None, got) => {
            format!("printed {} after the end of the expected output", quote(got.unwrap_or_default()))
        }
    };
    let window = |text: &str, line: usize| -> String {
        text.lines()
            .skip(line.saturating_sub(2))
            .take(WINDOW)
            .map(|line| text::clip(&reveal(line), 100) + "\n")
            .collect()
    };
    let (old, new) = (window(expected, expected_line), window(output, output_line));
    let diff = TextDiff::configure().timeout(Duration::from_millis(500)).diff_lines(&old, &new);
    let mut drawing = vec!["- expected, + yours".to_owned()];
    drawing.extend(diff.iter_all_changes().take(SHOWN).map(|change| {
        let sign = match change.tag() {
            ChangeTag::Delete => '-',
            ChangeTag::Insert => '+',
            ChangeTag::Equal => ' ',
        };
        format!("{sign} {}", change.value().trim_end_matches('\n'))
    }));
    // A long run of removed lines would push the student's own out of view.
    if got.is_some() && !drawing.iter().any(|line| line.starts_with('+')) {
        drawing.truncate(SHOWN / 2);
        drawing.extend(new.lines().skip(output_line.min(2)).take(SHOWN / 2).map(|line| format!("+ {line}")));
    }
    Verdict {
        output_line: got.map(|_| output_line + 1),
        drawing: Some(drawing.join("\n")),
        ..Verdict::new(VerdictKind::WrongAnswer, message)
    }
}

/// Two long texts that start alike would be cut before they differ, so their start is left out.
fn from_the_difference(texts: [&str; 2]) -> [String; 2] {
    let shared = texts[0].chars().zip(texts[1].chars()).take_while(|(one, other)| one == other).count();
    let skipped = if shared > 30 { shared - 20 } else { 0 };
    texts.map(|text| (skipped > 0).then_some('…').into_iter().chain(text.chars().skip(skipped)).collect())
}

/// Names the first characters that differ, if either is outside ASCII and so may look like the other.
fn lookalike(wanted: &str, got: &str) -> String {
    let shared = wanted.chars().zip(got.chars()).take_while(|(one, other)| one == other).count();
    let differing = [got, wanted].map(|text| text.chars().nth(shared));
    let [got, wanted] =
        differing.map(|c| c.map_or("nothing".to_owned(), |c| format!("U+{:04X}", u32::from(c))));
    let is_plain = differing.iter().flatten().all(char::is_ascii);
    if is_plain { String::new() } else { format!(" (yours has {got} in place of {wanted})") }
}

/// Shows tabs, spaces at a line's end or in a row, and characters that look like a space or like nothing.
fn reveal(line: &str) -> String {
    let line = text::clip(line, 400);
    let kept = line.trim_end_matches(' ');
    let shown = text::visible(kept)
        .replace("  ", "··")
        .replace('\t', "→")
        .replace('\u{a0}', "⍽")
        .replace(['\u{200b}', '\u{feff}'], "␣");
    shown + &"·".repeat(line.len() - kept.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn line_ends_and_a_last_newline_never_count() {
        assert!(exact("a b\nc\n", b"a b\r\nc").passed());
        assert!(!exact("a b\nc\n", b"a b\nc\n\n").passed());
        assert!(tokens("a b\nc\n", b" a\n\nb   c", None).passed());
    }

    #[test]
    fn invisible_differences_are_shown() {
        let verdict = exact("a\nb\n", b"a\nb \t \n");
        assert_eq!(verdict.message, "printed \"b →·\" where \"b\" was expected");
        assert_eq!(verdict.output_line, Some(2));
        assert_eq!(verdict.drawing.unwrap(), "- expected, + yours\n  a\n- b\n+ b →·");
    }

    #[test]
    fn texts_that_look_the_same_are_shown_to_differ() {
        let message = |expected: &str, output: &str| exact(expected, output.as_bytes()).message;
        assert!(message("cat", "c\u{430}t").ends_with("(yours has U+0430 in place of U+0061)"));
        assert!(message("caf\u{e9}", "cafe\u{301}").ends_with("(yours has U+0065 in place of U+00E9)"));
        assert!(message("a", "a\u{2060}").ends_with("(yours has U+2060 in place of nothing)"));
        let long = message(&format!("{}1", "7".repeat(90)), &format!("{}2", "7".repeat(90)));
        assert!(long.contains("72\" where") && long.contains("71\" was"), "{long}");
    }

    #[test]
    fn a_tolerance_never_lets_nan_pass() {
        assert!(tokens("1.0 x", b"1.0004 x", Some(1e-3)).passed());
        for output in ["1.01 x", "nan x", "inf x", "1.0"] {
            assert!(!tokens("1.0 x", output.as_bytes(), Some(1e-3)).passed(), "{output}");
        }
        assert!(!tokens("nan", b"nan", Some(1.0)).passed());
    }
}
