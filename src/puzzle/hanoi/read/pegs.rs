//! Which of a program's names is the first peg, which the spare and which the last.

use std::collections::HashMap;

use crate::puzzle::hanoi::check::Move;
use crate::puzzle::hanoi::problem::NO_PEG;
use crate::reading::sequence::moves::{NamedMove, own_words};
use crate::reading::{Sense, tokens};
use crate::text::{clip, visible};

/// First, spare and last. Where two could fit, the earlier wins. `65 66 67` are letters printed as numbers.
pub fn families() -> impl Iterator<Item = [&'static str; 3]> + Clone {
    let all = "A B C,1 2 3,0 1 2,S A D,S A T,L M R,X Y Z,P Q R,O A D,S M E,S H Z,S A G,F A T,S T E,S T G,\
               S T Z,P S T,F S T,I II III,А Б В,А В С,65 66 67";
    all.split(',').filter_map(|names| names.split(' ').collect::<Vec<_>>().try_into().ok())
}

pub struct Pegs {
    /// As the program spells them, if it has a name for them.
    spellings: [Option<String>; 3],
    /// For messages.
    pub names: [String; 3],
}

impl Pegs {
    /// `outputs` are the smallest first.
    pub fn settle(outputs: &[Vec<NamedMove>], usual: &[String; 3]) -> Self {
        let mut uses: HashMap<&str, usize> = HashMap::new();
        for end in outputs.iter().flatten().flat_map(|step| step.ends) {
            *uses.entry(end).or_default() += 1;
        }
        let mut used: Vec<&str> = uses.keys().copied().collect();
        used.sort_by_key(|name| (std::cmp::Reverse(uses[name]), *name));

        let place =
            |family: &[&str; 3], name: &str| family.iter().position(|it| it.eq_ignore_ascii_case(name));
        let mut known = std::iter::once(own_words(usual)).chain(families().map(|family| family.map(|it| it)));
        let whole =
            known.clone().find(|family| used.iter().take(3).all(|name| place(family, name).is_some()));
        let has = |family: &[&str; 3], peg: usize| used.iter().any(|name| place(family, name) == Some(peg));
        let family = whole.or_else(|| known.find(|family| has(family, 0) && has(family, 2)));
        let role = |name: &str| {
            let roles = [Sense::FirstPeg, Sense::SparePeg, Sense::LastPeg];
            let by_meaning =
                || roles.iter().position(|&role| tokens(name).iter().any(|word| word.means(role)));
            family.map_or_else(by_meaning, |family| place(&family, name))
        };

        // Names that say nothing take their roles from how the smallest tower starts and ends.
        let smallest = outputs.iter().find(|moves| !moves.is_empty());
        let guesses = smallest.map(|moves| [(0, moves[0].ends[0]), (2, moves[moves.len() - 1].ends[1])]);
        let leftovers = [1, 2, 0].into_iter().flat_map(|peg| used.iter().map(move |&name| (peg, name)));
        let mut spellings: [Option<String>; 3] = Default::default();
        let named = used.iter().filter_map(|&name| Some((role(name)?, name)));
        for (peg, name) in named.chain(guesses.into_iter().flatten()).chain(leftovers) {
            if spellings[peg].is_none() && !spellings.iter().flatten().any(|taken| taken == name) {
                spellings[peg] = Some(name.to_owned());
            }
        }
        let shown = |peg: usize| {
            let unprinted = match family {
                Some(family) if family == own_words(usual) => &usual[peg],
                _ => family.unwrap_or(["first", "spare", "last"])[peg],
            };
            visible(&clip(spellings[peg].as_deref().unwrap_or(unprinted), 16))
        };
        Self { names: [0, 1, 2].map(shown), spellings }
    }

    pub fn number(&self, moves: &[NamedMove]) -> Vec<Move> {
        let peg = |name: &str| self.spellings.iter().position(|it| it.as_deref() == Some(name));
        let numbered = |step: &NamedMove| {
            let [from, to] = step.ends.map(|name| peg(name).map_or(NO_PEG, |peg| peg as u8));
            Move { from, to, disk: step.disk, line: step.line as u32 }
        };
        moves.iter().map(numbered).collect()
    }
}
