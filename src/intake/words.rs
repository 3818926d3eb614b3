//! Source code as words, strings and marks, without its comments: enough to see what a file names.

use crate::model::Language;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    Word(&'a str),
    /// What lies between quotes.
    Quoted(&'a str),
    /// Any other character but a space. Line ends are kept.
    Mark(char),
}

pub fn tokens(language: Language, mut rest: &str) -> Vec<Token<'_>> {
    let (line_comment, blocks): (_, &[_]) = match language {
        Language::Python => ("#", &[("\"\"\"", "\"\"\""), ("'''", "'''")]),
        Language::Matlab => ("%", &[("%{\n", "%}")]),
        _ => ("//", &[("/*", "*/")]),
    };
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    let mut follows_value = false;
    while let Some(first) = rest.chars().next() {
        let is_transpose = language == Language::Matlab && first == '\'' && follows_value;
        let length = if let Some((open, close)) = blocks.iter().find(|(open, _)| rest.starts_with(open)) {
            rest[open.len()..].find(close).map_or(rest.len(), |end| open.len() + end + close.len())
        } else if rest.starts_with(line_comment) {
            rest.find('\n').unwrap_or(rest.len())
        } else if is_word(first) {
            let end = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
            tokens.push(Token::Word(&rest[..end]));
            end
        } else if let Some(end) = closing_quote(rest).filter(|_| !is_transpose) {
            tokens.push(Token::Quoted(&rest[1..end]));
            end + 1
        } else {
            tokens.extend((first == '\n' || !first.is_whitespace()).then_some(Token::Mark(first)));
            first.len_utf8()
        };
        follows_value = is_word(first) || ")]}.".contains(first);
        rest = &rest[length..];
    }
    tokens
}

/// Where the string that starts `text` ends, if it does so soon and on its line.
fn closing_quote(text: &str) -> Option<usize> {
    let quote = text.bytes().next().filter(|first| b"\"'`".contains(first))?;
    let mut is_escaped = true;
    text.bytes().take(1000).take_while(|&byte| byte != b'\n').position(|byte| {
        let closes = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    })
}

/// The words among some tokens.
pub fn words<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = &'a str> {
    tokens.iter().filter_map(|token| if let Token::Word(word) = token { Some(*word) } else { None })
}
