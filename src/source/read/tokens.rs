//! Calls inside macros, where a grammar gives only tokens.

use super::walker::Walker;
use crate::source::facts::{How, Term};

impl Walker<'_> {
    /// Records each name among the tokens, but for those in `ignored`.
    pub fn read_tokens(&mut self, tokens: &[&str], ignored: &[&str], at: usize) {
        let token =
            |index: Option<usize>| index.and_then(|index| tokens.get(index)).copied().unwrap_or_default();
        for (index, &name) in tokens.iter().enumerate() {
            let (before, after) = (token(index.checked_sub(1)), token(Some(index + 1)));
            if !is_name(name) || ignored.contains(&name) || matches!(after, ":" | "=") {
                continue;
            }
            let term = match (before, token(index.checked_sub(2))) {
                ("." | "->" | "::", "self" | "Self" | "this") => Term::This.member(name),
                ("." | "->" | "::", receiver) if !is_name(receiver) => Term::Unknown.member(name),
                ("." | "->", receiver) if token(index.checked_sub(3)) == "." => {
                    let is_own = token(index.checked_sub(4)) == "self";
                    if is_own { Term::This } else { Term::Unknown }.member(receiver).member(name)
                }
                ("." | "->" | "::", receiver) => Term::name(receiver).member(name),
                _ if after == "!" => Term::Name(format!("{name}!")),
                _ => Term::name(name),
            };
            let is_generic = after == "::" && token(Some(index + 2)) == "<";
            let how = match (before, after) {
                _ if is_generic => How::Call(None),
                (_, "(" | "!") => How::Call(None),
                ("." | "->", _) | (_, "." | "->" | "::") => How::Mention,
                _ => How::Value,
            };
            self.record(term, how, at);
        }
    }
}

fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_') && !token.contains(['"', '\''])
}

/// The tokens of the body of a `#define`, without comments.
pub fn split(mut text: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next().filter(|_| !text.starts_with("//")) {
        let length = match first {
            '"' | '\'' => {
                let mut escaped = false;
                let closes = |c: char| {
                    let closes = c == first && !escaped;
                    escaped = c == '\\' && !escaped;
                    closes
                };
                text[1..].find(closes).map_or(text.len(), |end| end + 2)
            }
            _ if text.starts_with("/*") => text.find("*/").map_or(text.len(), |end| end + 2),
            _ if text.starts_with("->") || text.starts_with("::") || text.starts_with("==") => 2,
            _ if is_word(first) => text.find(|c| !is_word(c)).unwrap_or(text.len()),
            _ => first.len_utf8(),
        };
        let (token, rest) = text.split_at(length);
        // A colon here belongs to `?:`, not to a label.
        if !first.is_whitespace() && !matches!(token, "\\" | ":") && !token.starts_with("/*") {
            tokens.push(token);
        }
        text = rest;
    }
    tokens
}
