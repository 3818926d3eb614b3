//! What words mean, from the lists in `words.txt`.

use std::collections::HashMap;
use std::ops::BitOr;
use std::sync::LazyLock;

macro_rules! senses {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Sense { $($(#[$doc])* $name,)* }

        const NAMED: &[(&str, Sense)] = &[$((stringify!($name), Sense::$name),)*];
    };
}

senses! {
    // Whether there is an answer.
    Negation,
    /// Says alone that there is none: `unsolvable`.
    Impossible,
    /// Says so only among known words: `failed`.
    Failure,
    /// What there may be none of: `path`.
    Subject,
    Success, True, False, Null,
    /// What is 0 where there is no path: `steps`.
    Length,
    Prompt, Condition,
    /// Makes a negation speak of something else: "no `more` solutions".
    Beside,
    Hedge, Correction,
    /// The words of an exception, or of unfinished work.
    Crash,
    /// `error`, which may also open a plain "there is none".
    Trouble,
    /// What may fail before the search begins: `file`.
    Setup,
    EndOfInput,
    /// Heads the puzzle as it was given.
    Original,
    Filler,
    // What a number is.
    Blob, Answer, Tally,
    /// Something else in a grid that can be counted: `cells`, `largest`.
    Measure,
    /// What no exercise asks for: `ms`, `debug`.
    Incidental,
    /// Takes a number out of the running, whatever else it is called: `expected`.
    Draft,
    Background, Empty, Article,
    // Moves between pegs.
    From, To, Via, Verb, Disk, Disks,
    /// May stand between `disk` and its number.
    Numbering,
    /// Labels a number that is neither a disk nor part of a cell.
    Step,
    Heading, Summary, FirstPeg, SparePeg, LastPeg,
    // Paths.
    Right, Down, Left, Up, Path,
    /// The cells that were tried, which are not the path.
    Search,
    Retreat,
    /// Not entering a cell after all.
    Refusal,
    Backwards, Axis,
    /// Makes a number an amount and not a position: `rows`.
    Extent,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Senses(u64);

impl Senses {
    pub fn has(self, senses: impl Into<Self>) -> bool {
        self.0 & senses.into().0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn without(self, senses: impl Into<Self>) -> Self {
        Self(self.0 & !senses.into().0)
    }
}

impl From<Sense> for Senses {
    fn from(sense: Sense) -> Self {
        Self(1 << sense as u8)
    }
}

impl<T: Into<Senses>> BitOr<T> for Senses {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl BitOr for Sense {
    type Output = Senses;

    fn bitor(self, other: Self) -> Senses {
        Senses::from(self) | other
    }
}

#[derive(Default)]
struct Lexicon {
    words: HashMap<&'static str, Senses>,
    stems: HashMap<&'static str, Senses>,
    /// By their first word.
    phrases: HashMap<&'static str, Vec<(Vec<&'static str>, Sense)>>,
}

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut lexicon = Lexicon::default();
    for list in include_str!("words.txt").split("\n[").skip(1) {
        let (name, words) = list.split_once(']').expect("a list has a name");
        let sense = NAMED.iter().find(|(known, _)| *known == name).expect("a list is named for a sense").1;
        for word in words.split_whitespace() {
            let senses = match (word.split_once('_'), word.strip_suffix('*')) {
                (Some((first, _)), _) => {
                    lexicon.phrases.entry(first).or_default().push((word.split('_').collect(), sense));
                    continue;
                }
                (None, Some(stem)) => lexicon.stems.entry(stem).or_default(),
                (None, None) => lexicon.words.entry(word).or_default(),
            };
            *senses = *senses | sense;
        }
    }
    lexicon
});

/// What a word means, in any letter case, and the phrases that it may open.
pub fn look_up(word: &str) -> (Senses, &'static [(Vec<&'static str>, Sense)]) {
    const LONGEST: usize = 40;
    if word.len() > LONGEST {
        return (Senses::default(), &[]);
    }
    let word = word.to_lowercase().replace(['\'', '’'], "");
    let mut senses = LEXICON.words.get(word.as_str()).copied().unwrap_or_default();
    for (at, letter) in word.char_indices() {
        senses = senses | LEXICON.stems.get(&word[..at + letter.len_utf8()]).copied().unwrap_or_default();
    }
    (senses, LEXICON.phrases.get(word.as_str()).map_or(&[], Vec::as_slice))
}

pub fn is_listed(word: &str) -> bool {
    LEXICON.words.contains_key(word)
}
