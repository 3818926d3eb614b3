//! A file as a flat list of tokens, the same in every language: no comments, and a string as one token.

use tree_sitter::Node;

use super::tokens::split;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// Also a keyword.
    Name,
    Number,
    /// A string or a character.
    Text,
    Symbol,
}

#[derive(Debug, Clone)]
pub struct Token {
    pub kind: TokenKind,
    /// For text, what lies between its quotes.
    pub text: String,
    /// The byte at which it starts.
    pub at: usize,
    pub line: usize,
    /// For an opening bracket, how many tokens on its partner is. Otherwise 0.
    pub span: usize,
}

const QUOTED: [&str; 6] = [
    "string",
    "string_literal",
    "raw_string_literal",
    "template_string",
    "char_literal",
    "character_literal",
];

pub fn of(root: Node, source: &str) -> Vec<Token> {
    let (mut tokens, mut waiting) = (Vec::new(), vec![root]);
    while let Some(node) = waiting.pop() {
        let text = source.get(node.byte_range()).unwrap_or_default().trim();
        let token = |text: &str| token(text, node.start_byte(), super::line(node));
        if text.is_empty() || (node.is_extra() && !node.is_error()) {
            continue;
        }
        if node.kind() == "preproc_arg" {
            tokens.extend(split(text).into_iter().map(token));
        } else if node.child_count() == 0 || QUOTED.contains(&node.kind()) {
            tokens.push(token(text));
        } else {
            let children: Vec<Node> = node.children(&mut node.walk()).collect();
            waiting.extend(children.into_iter().rev());
        }
    }
    pair_brackets(&mut tokens);
    tokens
}

fn token(text: &str, at: usize, line: usize) -> Token {
    let quoted = text.split_once(['"', '\'', '`']).and_then(|(_, rest)| rest.strip_suffix(['"', '\'', '`']));
    let (kind, text) = match quoted {
        Some(inside) => (TokenKind::Text, inside),
        None if text.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()) => {
            (TokenKind::Number, text)
        }
        None if text.starts_with(|c: char| c.is_alphabetic() || c == '_') => (TokenKind::Name, text),
        None => (TokenKind::Symbol, text),
    };
    Token { kind, text: text.to_owned(), at, line, span: 0 }
}

fn pair_brackets(tokens: &mut [Token]) {
    let mut open = Vec::new();
    for index in 0..tokens.len() {
        if tokens[index].is_any(&["(", "[", "{"]) {
            open.push(index);
        } else if tokens[index].is_any(&[")", "]", "}"])
            && let Some(opener) = open.pop()
        {
            tokens[opener].span = index - opener;
        }
    }
}

impl Token {
    /// Whether it is this name or symbol, and not a string that spells it.
    pub fn is(&self, word: &str) -> bool {
        self.kind != TokenKind::Text && self.text == word
    }

    pub fn is_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.is(word))
    }

    pub fn starts_a_loop(&self) -> bool {
        self.is_any(&["for", "while", "loop"])
    }

    pub fn name(&self) -> Option<&str> {
        (self.kind == TokenKind::Name).then_some(&self.text)
    }
}
