//! One replacement in a file, and how it reads as changed lines.

use std::ops::Range;

/// What sort of slip an edit would undo.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EditKind {
    /// A comparison or a limit that is off by one.
    Bound,
    /// A wrong sign or a wrong sum.
    Step,
    /// Two things that changed places.
    Order,
    /// One variable for another.
    Name,
    Return,
    Logic,
    Value,
    Syntax,
}

#[derive(Debug, Clone)]
pub struct Edit {
    pub bytes: Range<usize>,
    pub text: String,
    pub kind: EditKind,
    /// Only the order matters. About 1 is a common slip, and 5 one that the code or the complaint points at.
    pub weight: f32,
}

/// The lines that an edit changes. One side is empty if a whole line is added or removed.
#[derive(Debug, PartialEq, Eq)]
pub struct Change {
    pub line: usize,
    pub before: String,
    pub after: String,
}

impl Edit {
    pub(super) fn new(bytes: Range<usize>, text: impl Into<String>, kind: EditKind, weight: f32) -> Self {
        Self { bytes, text: text.into(), kind, weight }
    }

    pub(super) fn insert(at: usize, text: impl Into<String>, kind: EditKind, weight: f32) -> Self {
        Self::new(at..at, text, kind, weight)
    }

    pub(super) fn swap(source: &str, first: Range<usize>, second: Range<usize>, weight: f32) -> Self {
        let between = source.get(first.end..second.start).unwrap_or_default();
        let part = |bytes: &Range<usize>| source.get(bytes.clone()).unwrap_or_default();
        let text = format!("{}{between}{}", part(&second), part(&first));
        Self::new(first.start..second.end, text, EditKind::Order, weight)
    }

    /// Only for an edit that `edits` gave for this source.
    pub fn apply(&self, source: &str) -> String {
        [&source[..self.bytes.start], &self.text, &source[self.bytes.end..]].concat()
    }

    /// The same edit without the text that it keeps. `None` if it changes nothing, or lies outside `source`.
    pub(super) fn smallest(&self, source: &str) -> Option<(Range<usize>, Vec<u8>)> {
        let (old, new) = (source.get(self.bytes.clone())?.as_bytes(), self.text.as_bytes());
        let (head, tail) = shared_ends(old, new);
        let bytes = self.bytes.start + head..self.bytes.end - tail;
        (old != new).then(|| (bytes, new[head..new.len() - tail].to_vec()))
    }

    pub fn change(&self, source: &str) -> Change {
        let edited = self.apply(source);
        let (old, new): (Vec<&str>, Vec<&str>) = (source.lines().collect(), edited.lines().collect());
        let (head, tail) = shared_ends(&old, &new);
        let (before, after) =
            (old[head..old.len() - tail].join("\n"), new[head..new.len() - tail].join("\n"));
        let line = (head + 1).min(old.len()).max(1);
        // Indentation is shown only if it is what changes.
        if before.trim() == after.trim() || before.contains('\n') || after.contains('\n') {
            return Change { line, before, after };
        }
        Change { line, before: before.trim().to_owned(), after: after.trim().to_owned() }
    }
}

/// How many items two lists share at their start, and how many of the rest at their end.
fn shared_ends<T: PartialEq>(old: &[T], new: &[T]) -> (usize, usize) {
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    (head, tail)
}
