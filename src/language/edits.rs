//! Editing a student's source so that every line keeps its number, and errors still point at the right one.

use std::ops::Range;

use tree_sitter::{Node, Parser, Tree};

/// Changes to a file's text, none of which adds or removes a line.
#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn replace(&mut self, bytes: Range<usize>, text: impl Into<String>) {
        self.0.push((bytes, text.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// Replaces a node of `source`, which may have several lines, with `text`, which has one.
    pub fn replace_node(&mut self, source: &str, node: Node, text: &str) {
        let line_ends = "\n".repeat(source[node.byte_range()].matches('\n').count());
        self.replace(node.byte_range(), format!("{text}{line_ends}"));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Where a byte of the text lies once it is edited.
    pub fn moved(&self, at: usize) -> usize {
        let before = self.0.iter().filter(|(bytes, _)| bytes.end <= at);
        before.fold(at, |moved, (bytes, new)| moved + new.len() - bytes.len())
    }

    /// All of the text, edited.
    pub fn apply_to_all(&mut self, text: &str) -> String {
        self.apply(text, std::slice::from_ref(&(0..text.len())))
    }

    /// The edited text of `kept`, with a blank for each other line of the file.
    pub fn apply(&mut self, text: &str, kept: &[Range<usize>]) -> String {
        self.0.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        let line_ends = |bytes: Range<usize>| "\n".repeat(text[bytes].matches('\n').count());
        let (mut edited, mut at) = (String::new(), 0);
        for part in kept {
            edited += &line_ends(at..part.start);
            at = part.start;
            for (bytes, new) in &self.0 {
                // An edit inside one that was already made is dropped.
                if bytes.start >= at && bytes.end <= part.end {
                    edited.extend([&text[at..bytes.start], new]);
                    at = bytes.end;
                }
            }
            edited += &text[at..part.end];
            at = part.end;
        }
        edited + "\n"
    }
}

pub fn parse(grammar: &tree_sitter::Language, text: &str) -> Tree {
    let mut parser = Parser::new();
    parser.set_language(grammar).expect("the grammar suits the parser");
    parser.parse(text, None).expect("nothing cancels a parse")
}

/// `top` and what is under it, going into only the nodes that `enters` allows.
pub fn descendants(top: Node<'_>, enters: impl Fn(&Node) -> bool) -> Vec<Node<'_>> {
    let (mut found, mut next, mut cursor) = (vec![top], 0, top.walk());
    while let Some(&node) = found.get(next) {
        if enters(&node) {
            found.extend(node.children(&mut cursor));
        }
        next += 1;
    }
    found
}
