//! A submission as runs of tokens that a disguise leaves alone.
//!
//! `total = total + size(row)` and `n=n+count(r)  # add up` have the same *shape*, `1 = 1 + 2 ( 3 )`:
//! comments and layout are gone, and the student's own names are numbered as they appear in the run. Moving a
//! function changes only the few runs at its ends. Shorter runs keep the names, since a copy that was rebuilt
//! often has.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::model::{Language, Source};
use crate::source::slips::known_words;
use crate::source::{Token, TokenKind, tokens};

/// The two ways of reading a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum View {
    Shape,
    Wording,
}

pub const VIEWS: [View; 2] = [View::Shape, View::Wording];
/// More than any honest answer to these tasks has.
const MOST_TOKENS: usize = 20_000;
/// These can be added and removed at will.
const NOISE: [&str; 9] = ["{", "}", ";", "public", "private", "protected", "static", "final", "pub"];
const IMPORTS: [&str; 6] = ["import", "package", "from", "#include", "using", "use"];

impl View {
    fn length(self) -> usize {
        match self {
            Self::Shape => 10,
            Self::Wording => 3,
        }
    }
}

pub struct TokenRun {
    pub hash: u64,
    view: View,
    file: usize,
    /// Its first token, and that token's line.
    start: usize,
    line: usize,
}

/// The hashes of each view, sorted.
pub struct Fingerprint(pub [Vec<u64>; 2]);

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Fingerprint {
    pub fn of(runs: &[TokenRun], left_out: &HashSet<u64>) -> Self {
        Self(VIEWS.map(|view| {
            let mut seen: HashMap<u64, u64> = HashMap::new();
            let mut hashes = BTreeSet::new();
            for run in runs.iter().filter(|run| run.view == view && !left_out.contains(&run.hash)) {
                let times = seen.entry(run.hash).or_default();
                // A repeated shape counts again each time. A repeated run of names counts once.
                *times += u64::from(view == View::Shape);
                hashes.insert(run.hash.wrapping_add(*times));
            }
            hashes.into_iter().collect()
        }))
    }
}

fn significant_tokens(language: Language, source: &Source) -> Vec<Token> {
    let mut tokens = tokens(language, &source.text);
    tokens.truncate(MOST_TOKENS);
    let starts_line = |index: usize| index == 0 || tokens[index - 1].line != tokens[index].line;
    let imports = (0..tokens.len()).filter(|&index| starts_line(index) && tokens[index].is_any(&IMPORTS));
    let import_lines: HashSet<usize> = imports.map(|index| tokens[index].line).collect();
    tokens.retain(|token| {
        let is_docstring =
            token.kind == TokenKind::Text && ["\"\"", "''"].iter().any(|it| token.text.starts_with(it));
        !is_docstring && !token.is_any(&NOISE) && !import_lines.contains(&token.line)
    });
    tokens
}

/// The names that the student chose, and so could change.
fn own_names<'a>(tokens: &'a [Token], known: &BTreeSet<&str>) -> HashSet<&'a str> {
    let mut own = HashSet::new();
    for (index, token) in tokens.iter().enumerate() {
        let Some(name) = token.name() else { continue };
        let is_member = index > 0 && tokens[index - 1].is_any(&[".", "::"]);
        let is_assigned = tokens.get(index + 1).is_some_and(|next| next.is("="));
        if is_assigned || !(is_member || known.contains(name)) {
            own.insert(name);
        }
    }
    own
}

/// A string without its spacing, its letter case, and the names in its braces.
fn plain_text(text: &str) -> String {
    let outside_braces = text.split('{').map(|part| part.split_once('}').map_or(part, |(_, after)| after));
    outside_braces.flat_map(str::split_whitespace).collect::<String>().to_lowercase()
}

pub fn runs(language: Language, sources: &[Source]) -> Vec<TokenRun> {
    let (known, mut runs) = (known_words(language), Vec::new());
    for (file, source) in sources.iter().enumerate() {
        let tokens = significant_tokens(language, source);
        let own = own_names(&tokens, &known);
        let wording: Vec<u64> = tokens.iter().map(|token| hash_of(&token.text)).collect();
        let shape = |(token, &word): (&Token, &u64)| match token.kind {
            TokenKind::Text => Some(hash_of(('"', plain_text(&token.text)))),
            TokenKind::Name if own.contains(token.text.as_str()) => None,
            _ => Some(word),
        };
        let shapes: Vec<Option<u64>> = tokens.iter().zip(&wording).map(shape).collect();
        for view in VIEWS {
            for (start, words) in wording.windows(view.length()).enumerate() {
                let mut hash = view as u64;
                for (offset, &word) in words.iter().enumerate() {
                    let first_place = || words.iter().position(|&it| it == word).unwrap_or(offset) as u64 + 1;
                    let part = if view == View::Shape {
                        shapes[start + offset].unwrap_or_else(first_place)
                    } else {
                        word
                    };
                    hash = (hash.rotate_left(23) ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                }
                runs.push(TokenRun { hash, view, file, start, line: tokens[start].line });
            }
        }
    }
    runs
}

/// The lines with most of their tokens inside the `chosen` of `all` runs.
pub fn lines_within<'a>(
    all: &[TokenRun],
    chosen: impl Iterator<Item = &'a TokenRun>,
) -> HashSet<(usize, usize)> {
    let mut times_covered: HashMap<(usize, usize), usize> = HashMap::new();
    for run in chosen {
        for token in run.start..run.start + run.view.length() {
            // Short runs are often shared by chance, so a token counts only in the middle of shared ones.
            *times_covered.entry((run.file, token)).or_default() +=
                if run.view == View::Shape { 3 } else { 1 };
        }
    }
    let mut balance: HashMap<(usize, usize), isize> = HashMap::new();
    for run in all.iter().filter(|run| run.view == View::Wording) {
        let is_covered = times_covered.get(&(run.file, run.start)).is_some_and(|&times| times >= 3);
        *balance.entry((run.file, run.line)).or_default() += if is_covered { 1 } else { -1 };
    }
    balance.into_iter().filter(|&(_, balance)| balance > 0).map(|(line, _)| line).collect()
}
