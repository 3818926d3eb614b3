//! The small outputs from which a program's wording is learned.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::tokens::{self, PackedToken};
use super::words::{self, Sense};

/// What a program printed for one tower.
pub struct TowerOutput<'a> {
    pub disks: u32,
    pub text: &'a str,
    pub finished: bool,
}

/// Of a long output only this many bytes at the start, and an eighth as many at the end, are studied.
const HEAD: usize = 8_000;

pub struct Excerpt {
    pub disks: u32,
    pub tokens: Range<usize>,
    /// Where the end begins, if the middle is left out.
    pub cut: Option<usize>,
}

pub struct Sample<'a> {
    pub tokens: Vec<PackedToken>,
    pub spellings: Vec<&'a str>,
    /// For each token, how many line ends come before it.
    pub lines: Vec<u32>,
    pub excerpts: Vec<Excerpt>,
    /// The words that may name a peg.
    pub names: Names,
}

#[derive(Debug, Clone, Default)]
pub struct Names(BTreeSet<PackedToken>);

impl Names {
    /// A token as it stands in a pattern.
    pub fn mask(&self, token: PackedToken) -> PackedToken {
        match token.number() {
            Some(_) => PackedToken::ANY_NUMBER,
            None if token.is_word() && self.0.contains(&token) => PackedToken::ANY_NAME,
            None => token,
        }
    }
}

impl<'a> Sample<'a> {
    /// `configured` are the names that the exercise gives the pegs.
    pub fn of(outputs: &[&TowerOutput<'a>], configured: &[PackedToken]) -> Self {
        let (mut tokens, mut spellings, mut excerpts) = (Vec::new(), Vec::new(), Vec::new());
        for output in outputs {
            let start = tokens.len();
            let mut add = |text: &'a str| {
                // Enough line ends that no move can reach from one piece into the next.
                let gap = std::iter::repeat_n(PackedToken::LINE_END, 3);
                tokens.extend(gap);
                spellings.resize(tokens.len(), "");
                tokens::scan(text, |token, spelling| {
                    tokens.push(token);
                    spellings.push(spelling);
                });
                tokens.len()
            };
            let (head, tail) = ends(output.text);
            let head_end = add(head);
            let end = tail.map_or(head_end, add);
            excerpts.push(Excerpt { disks: output.disks, tokens: start..end, cut: tail.map(|_| head_end) });
        }
        let is_letter = |spelling: &str| {
            spelling.chars().count() == 1 && !spelling.starts_with(crate::puzzle::denial::is_unspaced)
        };
        let is_name = |&(token, spelling): &(&PackedToken, &&str)| {
            token.is_word()
                && (is_letter(spelling)
                    || matches!(*spelling, "II" | "III" | "ii" | "iii")
                    || configured.contains(token)
                    || words::role(*token).is_some())
        };
        let names = Names(tokens.iter().zip(&spellings).filter(is_name).map(|(&token, _)| token).collect());
        let count_ends = |ends: &mut u32, &token: &PackedToken| {
            Some(std::mem::replace(ends, *ends + u32::from(token == PackedToken::LINE_END)))
        };
        let lines = tokens.iter().scan(0, count_ends).collect();
        Self { tokens, spellings, lines, excerpts, names }
    }

    pub fn mask(&self, at: usize) -> PackedToken {
        self.tokens.get(at).map_or(PackedToken::LINE_END, |&token| self.names.mask(token))
    }

    pub fn is_slot(&self, at: usize) -> bool {
        matches!(self.mask(at), PackedToken::ANY_NUMBER | PackedToken::ANY_NAME)
    }

    /// Up to `most` tokens that come before `at` on its line.
    pub fn lead(&self, at: usize, most: usize) -> &[PackedToken] {
        let lead = &self.tokens[at.saturating_sub(most)..at];
        lead.rsplit(|&token| token == PackedToken::LINE_END).next().unwrap_or(lead)
    }

    pub fn excerpt_of(&self, at: usize) -> usize {
        self.excerpts.partition_point(|excerpt| excerpt.tokens.end <= at)
    }

    /// Also takes for names the unknown words that are used as names are. Says whether there were any.
    pub fn widen(&mut self) -> bool {
        let known = self.names.0.len();
        let found: Vec<PackedToken> =
            self.interchangeable().into_iter().chain(self.after_prepositions()).collect();
        self.names.0.extend(found.into_iter().filter(|token| token.is_word()));
        self.names.0.len() > known
    }

    /// Words that take turns with another in two different places.
    fn interchangeable(&self) -> Vec<PackedToken> {
        let plain =
            |token: PackedToken| if token.number().is_some() { PackedToken::ANY_NUMBER } else { token };
        let mut places: HashMap<[PackedToken; 2], BTreeSet<PackedToken>> = HashMap::new();
        for &[before, word, after] in self.tokens.array_windows().filter(|[_, word, _]| word.is_word()) {
            places.entry([plain(before), plain(after)]).or_default().insert(word);
        }
        let mut turns: HashMap<PackedToken, usize> = HashMap::new();
        for &word in places.values().filter(|words| words.len() > 1).flatten() {
            *turns.entry(word).or_default() += 1;
        }
        turns.into_iter().filter(|&(_, places)| places > 1).map(|(word, _)| word).collect()
    }

    /// The words that tell the two sides of a `to` apart, which is all that one move can show.
    fn after_prepositions(&self) -> Vec<PackedToken> {
        let mut found = Vec::new();
        for line in self.tokens.split(|&token| token == PackedToken::LINE_END) {
            let last = |sense| line.iter().rposition(|&token| words::last_cue(&[token]) == Some(sense));
            let Some(to) = last(Sense::To) else { continue };
            let (before, after) = (&line[..to], &line[to + 1..]);
            let differing = match last(Sense::From) {
                Some(from) => line[from + 1..].iter().zip(after).find(|(one, other)| one != other),
                None => {
                    let is_word = |token: &&PackedToken| token.as_mark().is_none();
                    before
                        .iter()
                        .filter(is_word)
                        .rev()
                        .zip(after.iter().filter(is_word).rev())
                        .find(|(one, other)| one != other)
                }
            };
            found.extend(differing.into_iter().flat_map(|(&one, &other)| [one, other]));
        }
        found
    }
}

/// The whole of a short text, or the start and the end of a long one, in whole lines where it has lines.
fn ends(text: &str) -> (&str, Option<&str>) {
    if text.len() <= 2 * HEAD {
        return (text, None);
    }
    let head = &text[..text.floor_char_boundary(HEAD)];
    let tail = &text[text.floor_char_boundary(text.len() - HEAD / 8)..];
    let head = head
        .rfind('\n')
        .filter(|&end| end > HEAD / 2)
        .or_else(|| head.rfind(' '))
        .map_or(head, |end| &head[..end]);
    let start = tail.find('\n').filter(|&end| end < HEAD / 16).or_else(|| tail.find(' '));
    (head, Some(&tail[start.unwrap_or(0)..]))
}
