//! Reading an answer that is a sequence: `moves` between named places, `cells`, or `directions`.
//!
//! The items of a sequence come from one print statement, so they share a wording that its heading and its
//! summary do not have. Of several sequences the last counts, unless it is headed as the cells tried.

pub mod cells;
pub mod directions;
pub mod moves;

use super::lexicon::{Sense, Senses};
use super::token::Token;

/// Items that are worded alike.
#[derive(Debug, Clone, Default)]
pub struct Sequence<T> {
    /// Each with its line of output.
    pub items: Vec<(T, usize)>,
    /// It follows the search, so it may hold more than the path.
    pub is_trace: bool,
    /// Its first or its last item may be something else that is printed alike, such as a size.
    pub has_loose_end: bool,
}

impl<T> Sequence<T> {
    pub fn last_line(&self) -> usize {
        self.items.last().map_or(0, |(_, line)| *line)
    }
}

/// Whether these words head something other than the path.
pub fn is_of_the_search(senses: Senses) -> bool {
    senses.has(Sense::Search | Sense::Retreat) && !senses.has(Sense::Path)
}

/// Tells one wording from another, and is 0 for none. Single letters and directions vary within a wording.
fn wording<'a>(tokens: impl IntoIterator<Item = &'a Token<'a>>) -> u64 {
    let is_fixed =
        |token: &&Token| token.is_word() && !token.is_letter() && directions::step(token).is_none();
    hashed(tokens.into_iter().filter(is_fixed))
}

/// A plural is the same word.
fn hashed<'t, 'a: 't>(tokens: impl Iterator<Item = &'t Token<'a>>) -> u64 {
    let bytes = tokens.flat_map(|word| word.text.trim_end_matches('s').bytes());
    bytes.fold(0, |hash, byte| hash.wrapping_mul(131).wrapping_add(u64::from(byte.to_ascii_lowercase())))
}
