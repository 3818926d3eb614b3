//! Which of a program's names is the first peg, which the spare and which the last.
//!
//! A program that prints `1 -> 3` uses the known family `1 2 3`, which settles all three. One that prints
//! `start -> goal` uses words that name their pegs. One that prints `red -> blue` for one disk says nothing
//! by its names, so `red` is taken for the first peg and `blue` for the last.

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
        let used = commonest_first(outputs);
        let family = family_of(&used, usual);

        // Each claim is a peg and a name for it, the strongest first.
        let mut claims: Vec<(usize, &str)> = Vec::new();
        for &name in &used {
            let peg = family.map_or_else(|| peg_by_meaning(name), |family| peg_in(&family, name));
            claims.extend(peg.map(|peg| (peg, name)));
        }
        if let Some(smallest) = outputs.iter().find(|moves| !moves.is_empty()) {
            claims.push((0, smallest[0].ends[0]));
            claims.push((2, smallest[smallest.len() - 1].ends[1]));
        }
        for peg in [1, 2, 0] {
            claims.extend(used.iter().map(|&name| (peg, name)));
        }
        let mut spellings: [Option<String>; 3] = Default::default();
        for (peg, name) in claims {
            let is_taken = spellings.iter().flatten().any(|taken| taken == name);
            if spellings[peg].is_none() && !is_taken {
                spellings[peg] = Some(name.to_owned());
            }
        }

        let unprinted = match family {
            Some(family) if family == own_words(usual) => usual.each_ref().map(String::as_str),
            Some(family) => family,
            None => ["first", "spare", "last"],
        };
        let shown = |peg: usize| visible(&clip(spellings[peg].as_deref().unwrap_or(unprinted[peg]), 16));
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

/// Every name that ends or starts a move.
fn commonest_first<'a>(outputs: &[Vec<NamedMove<'a>>]) -> Vec<&'a str> {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for end in outputs.iter().flatten().flat_map(|step| step.ends) {
        *uses.entry(end).or_default() += 1;
    }
    let mut names: Vec<&str> = uses.keys().copied().collect();
    names.sort_by_key(|name| (std::cmp::Reverse(uses[name]), *name));
    names
}

/// The family that has the three commonest names, or else one whose first and last peg are both used.
fn family_of<'a>(used: &[&str], usual: &'a [String; 3]) -> Option<[&'a str; 3]> {
    let mut known = vec![own_words(usual)];
    for family in families() {
        known.push(family);
    }
    let has_commonest = |family: &&[&str; 3]| used.iter().take(3).all(|name| peg_in(family, name).is_some());
    let has_ends = |family: &&[&str; 3]| {
        let pegs: Vec<usize> = used.iter().filter_map(|name| peg_in(family, name)).collect();
        pegs.contains(&0) && pegs.contains(&2)
    };
    known.iter().find(has_commonest).or_else(|| known.iter().find(has_ends)).copied()
}

fn peg_in(family: &[&str; 3], name: &str) -> Option<usize> {
    family.iter().position(|it| it.eq_ignore_ascii_case(name))
}

fn peg_by_meaning(name: &str) -> Option<usize> {
    let words = tokens(name);
    let pegs = [Sense::FirstPeg, Sense::SparePeg, Sense::LastPeg];
    pegs.into_iter().position(|peg| words.iter().any(|word| word.means(peg)))
}
