//! MATLAB source as tokens. Unlike a syntax tree, this also reads Octave's dialect and broken code.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Name,
    Keyword,
    /// A name after a dot.
    Field,
    Number,
    /// `'text'`
    Characters,
    /// `"text"`
    Text,
    Operator,
    Open,
    Close,
    /// What ends a statement: a line end, `;` or `,` outside brackets.
    Stop,
    /// The words after a command, such as the `on` of `hold on`.
    Words,
    /// A comment that begins with `#`.
    Hash,
}

#[derive(Debug, Clone)]
pub struct MatlabToken<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
    /// The index of the bracket that this is inside. A bracket is not inside itself.
    pub inside: Option<usize>,
    /// Of an opening bracket, the index of the one that closes it.
    pub close: Option<usize>,
}

impl MatlabToken<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn bytes(&self) -> Range<usize> {
        self.start..self.end()
    }

    /// What lies between the quotes of a literal.
    pub fn quoted(&self) -> Option<&str> {
        let is_literal = matches!(self.kind, Kind::Characters | Kind::Text);
        self.text.get(1..self.text.len().saturating_sub(1)).filter(|_| is_literal)
    }
}

const KEYWORDS: &str = "break case catch classdef continue else elseif end for function global if otherwise \
                        parfor persistent return spmd switch try while";

/// Keywords that MATLAB does not have.
pub const OCTAVE_KEYWORDS: &str = "endif endfor endwhile endfunction endswitch end_try_catch endparfor \
                                   endclassdef endmethods endproperties until unwind_protect \
                                   unwind_protect_cleanup end_unwind_protect";

const PAIRS: &str = "== ~= != <= >= && || += -= *= /= ^= |= &= ** .* ./ .^ .\\ .'";

/// Whether `word` is one of a list with white space between its words.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic()) && text.len() < 200 && name_length(text) == text.len()
}

fn name_length(text: &str) -> usize {
    text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count()
}

pub fn tokens(source: &str) -> Vec<MatlabToken<'_>> {
    let mut tokens: Vec<MatlabToken> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    let mut at = 0;
    while let Some(first) = source[at..].chars().next() {
        let rest = &source[at..];
        let line_length = || rest.find('\n').unwrap_or(rest.len());
        let previous = tokens.last();
        let is_spaced = previous.is_none_or(|previous| previous.end() < at);
        let in_a_list = open.last().is_some_and(|&open| tokens[open].text != "(");
        let follows_a_value = previous.is_some_and(|previous| match previous.kind {
            Kind::Operator => matches!(previous.text, "'" | ".'"),
            kind => matches!(kind, Kind::Name | Kind::Field | Kind::Number | Kind::Close | Kind::Text),
        });
        let (kind, length) = match first {
            '%' => (None, comment_length(source, at, line_length())),
            '#' => (Some(Kind::Hash), comment_length(source, at, line_length())),
            '.' if rest.starts_with("...") => (None, rest.len().min(line_length() + 1)),
            '\n' | ';' | ',' if open.is_empty() => (Some(Kind::Stop), 1),
            '\n' if in_a_list => (Some(Kind::Operator), 1),
            _ if first.is_whitespace() => (None, first.len_utf8()),
            _ if is_spaced && is_command(&tokens, rest) => (Some(Kind::Words), words_length(rest)),
            '\'' if follows_a_value && !(is_spaced && in_a_list) => (Some(Kind::Operator), 1),
            '\'' => (Some(Kind::Characters), literal_length(rest)),
            '"' => (Some(Kind::Text), literal_length(rest)),
            '(' | '[' | '{' => (Some(Kind::Open), 1),
            ')' | ']' | '}' => (Some(Kind::Close), 1),
            '0'..='9' => (Some(Kind::Number), name_length(rest)),
            'a'..='z' | 'A'..='Z' | '_' => {
                let word = &rest[..name_length(rest)];
                let is_do = word == "do" && ends_statement(&rest[2..]);
                // In MATLAB, Octave's keywords are free to be variables.
                let is_octave = is_do || is_among(word, OCTAVE_KEYWORDS);
                let is_assigned = rest[word.len()..].trim_start_matches(' ').starts_with('=');
                let kind = if !is_spaced && previous.is_some_and(|previous| previous.text == ".") {
                    Kind::Field
                } else if open.is_empty() && (is_among(word, KEYWORDS) || is_octave && !is_assigned) {
                    Kind::Keyword
                } else {
                    Kind::Name
                };
                (Some(kind), word.len())
            }
            _ if rest.get(..2).is_some_and(|pair| is_among(pair, PAIRS)) => (Some(Kind::Operator), 2),
            _ => (Some(Kind::Operator), first.len_utf8()),
        };
        if let Some(kind) = kind {
            if kind == Kind::Close
                && let Some(opened) = open.pop()
            {
                tokens[opened].close = Some(tokens.len());
            }
            tokens.push(MatlabToken {
                kind,
                text: &rest[..length],
                start: at,
                inside: open.last().copied(),
                close: None,
            });
            if kind == Kind::Open {
                open.push(tokens.len() - 1);
            }
        }
        at += length;
    }
    tokens
}

fn ends_statement(rest: &str) -> bool {
    rest.trim_start_matches([' ', '\t', '\r']).chars().next().is_none_or(|next| "\n%#".contains(next))
}

/// To the end of the line, or of a `%{` block.
fn comment_length(source: &str, at: usize, line_length: usize) -> usize {
    let is_alone =
        || source[..at].trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|c| c == '\n');
    if source[at + 1..at + line_length].trim() != "{" || !is_alone() {
        return line_length;
    }
    let (mut depth, mut length) = (0, 0);
    for line in source[at..].split_inclusive('\n') {
        depth +=
            i32::from(matches!(line.trim(), "%{" | "#{")) - i32::from(matches!(line.trim(), "%}" | "#}"));
        if depth == 0 {
            return length + line.trim_end().len();
        }
        length += line.len();
    }
    length
}

/// Whether `rest` is the words of a command whose name is the last token.
fn is_command(tokens: &[MatlabToken], rest: &str) -> bool {
    let starts_a_statement = match tokens {
        [.., before, name] => name.kind == Kind::Name && before.kind == Kind::Stop,
        [name] => name.kind == Kind::Name,
        [] => false,
    };
    let word = rest.strip_prefix('-').unwrap_or(rest);
    starts_a_statement
        && (word.starts_with(|c: char| c.is_ascii_alphabetic()) || rest.starts_with(['\'', '"']))
}

fn words_length(rest: &str) -> usize {
    let mut at = 0;
    while let Some(next) = rest[at..].chars().next().filter(|c| !"\n;,%".contains(*c)) {
        at += if matches!(next, '\'' | '"') { literal_length(&rest[at..]) } else { next.len_utf8() };
    }
    at
}

/// A backslash escapes a quote only in Octave, so it does here only where MATLAB's reading makes no sense.
fn literal_length(rest: &str) -> usize {
    let bytes = rest.as_bytes();
    let (quote, mut at, mut has_escapes) = (bytes[0], 1, false);
    while let Some(&byte) = bytes.get(at).filter(|&&byte| byte != b'\n') {
        let next = bytes.get(at + 1).copied();
        if byte == b'\\' && quote == b'"' && next == Some(quote) {
            let after = || bytes[at + 2..].iter().take_while(|&&byte| byte != b'\n');
            let leaves_a_quote_open = after().filter(|&&byte| byte == quote).count() % 2 == 1;
            has_escapes |= leaves_a_quote_open || after().next().is_some_and(|it| !b"),;]} +\r".contains(it));
            at += if has_escapes { 2 } else { 1 };
        } else if next == Some(byte) && (byte == quote || byte == b'\\') {
            at += 2;
        } else if byte == quote {
            return at + 1;
        } else {
            at += 1;
        }
    }
    at
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn of_kind(source: &str, kind: Kind) -> Vec<&str> {
        tokens(source).iter().filter(|token| token.kind == kind).map(|token| token.text).collect()
    }

    #[test]
    fn a_quote_is_a_transpose_only_after_a_value() {
        let source = "a = [b' 'it''s' c(end)']; % 'no'\nswitch a', case 'x%', end\nhold 'on'";
        assert_eq!(of_kind(source, Kind::Characters), ["'it''s'", "'x%'"]);
        assert_eq!(of_kind(source, Kind::Keyword), ["switch", "case", "end"]);
    }

    #[test]
    fn both_dialects_end_their_strings() {
        assert_eq!(of_kind(r#"f("\", "say \"hi\"")"#, Kind::Text), [r#""\""#, r#""say \"hi\"""#]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn any_text_gives_tokens_in_order(source in r#"[a1é'"\\%#{}()\[\].,;= \n]{0,60}"#) {
            let found = tokens(&source);
            prop_assert!(found.windows(2).all(|pair| pair[0].end() <= pair[1].start));
        }
    }
}
