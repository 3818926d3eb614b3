//! The names that people give to the three pegs.

use std::sync::LazyLock;

use super::sample::Sample;
use super::tokens::{self, PackedToken};
use super::words;
use crate::puzzle::hanoi::problem::NO_PEG;

/// First, spare and last. Where two could fit, the earlier wins. `65 66 67` are letters printed as numbers.
pub const FAMILIES: [[&str; 3]; 22] = [
    ["A", "B", "C"],
    ["1", "2", "3"],
    ["0", "1", "2"],
    ["S", "A", "D"],
    ["S", "A", "T"],
    ["L", "M", "R"],
    ["X", "Y", "Z"],
    ["P", "Q", "R"],
    ["O", "A", "D"],
    ["S", "M", "E"],
    ["S", "H", "Z"],
    ["S", "A", "G"],
    ["F", "A", "T"],
    // Here T is a temporary peg, or S the second.
    ["S", "T", "E"],
    ["S", "T", "G"],
    ["S", "T", "Z"],
    ["P", "S", "T"],
    ["F", "S", "T"],
    ["I", "II", "III"],
    ["А", "Б", "В"],
    ["А", "В", "С"],
    ["65", "66", "67"],
];

pub static FAMILY_TOKENS: LazyLock<[[PackedToken; 3]; FAMILIES.len()]> =
    LazyLock::new(|| FAMILIES.map(|names| names.map(PackedToken::of)));

/// The token that tells each of the exercise's pegs from the others: the `Left` of `Left tower`.
pub fn configured(names: &[String; 3]) -> [PackedToken; 3] {
    let all = names.each_ref().map(|name| tokens::tokens(name));
    std::array::from_fn(|peg| {
        let is_own = |token: &&PackedToken| {
            token.as_mark().is_none() && all.iter().filter(|other| other.contains(token)).count() == 1
        };
        all[peg].iter().find(is_own).copied().unwrap_or(PackedToken::of(&names[peg]))
    })
}

pub fn number(names: &[PackedToken], name: PackedToken) -> u8 {
    names.iter().position(|&known| known == name).map_or(NO_PEG, |peg| peg as u8)
}

pub fn is_usual(name: PackedToken) -> bool {
    FAMILY_TOKENS.as_flattened().contains(&name) || words::role(name).is_some()
}

/// The family that holds all the names, or else one whose first and last peg are among them.
pub fn family(names: &[PackedToken], configured: &[PackedToken; 3]) -> Option<[PackedToken; 3]> {
    let mut families = std::iter::once(configured).chain(FAMILY_TOKENS.iter()).copied();
    let whole = families.clone().find(|family| names.iter().all(|name| family.contains(name)));
    whole.or_else(|| families.find(|[first, _, last]| names.contains(first) && names.contains(last)))
}

/// How much the names look like pegs', from 0 to 3.
pub fn familiarity(names: &[PackedToken], configured: &[PackedToken; 3], sample: &Sample) -> u8 {
    let numbers = names.iter().filter(|name| name.number().is_some()).count();
    let has_roles = names.iter().filter(|&&name| words::role(name).is_some()).count() >= 2;
    // A lone move between a number and a word is more likely a count and its label.
    let is_mixed =
        numbers > 0 && (numbers < names.len() || sample.excerpts.iter().all(|excerpt| excerpt.disks == 1));
    match family(names, configured) {
        Some(_) => 3,
        None if has_roles => 2,
        None => u8::from(
            numbers == 0 || (!is_mixed && names.len() == 3 && names.iter().all(|n| n.number() > Some(3))),
        ),
    }
}
