//! Which name is the first peg, which the spare and which the last.

use std::sync::LazyLock;

use super::choice::Choice;
use super::sample::Sample;
use super::tokens::{self, Token};
use super::words;
use crate::puzzle::hanoi::check::NO_PEG;
use crate::text::{clip, visible};

/// First, spare and last. Where two could fit, the earlier wins. `65 66 67` are letters printed as numbers.
const FAMILIES: [[&str; 3]; 22] = [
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

static FAMILY_TOKENS: LazyLock<[[Token; 3]; FAMILIES.len()]> =
    LazyLock::new(|| FAMILIES.map(|names| names.map(Token::of)));

/// The token that tells each of the exercise's pegs from the others: the `Left` of `Left tower`.
pub fn configured(names: &[String; 3]) -> [Token; 3] {
    let all = names.each_ref().map(|name| tokens::tokens(name));
    std::array::from_fn(|peg| {
        let is_own = |token: &&Token| {
            token.as_mark().is_none() && all.iter().filter(|other| other.contains(token)).count() == 1
        };
        all[peg].iter().find(is_own).copied().unwrap_or(Token::of(&names[peg]))
    })
}

pub fn number(names: &[Token], name: Token) -> u8 {
    names.iter().position(|&known| known == name).map_or(NO_PEG, |peg| peg as u8)
}

pub fn is_usual(name: Token) -> bool {
    FAMILY_TOKENS.as_flattened().contains(&name) || words::role(name).is_some()
}

/// The family that holds all the names, or else one whose first and last peg are among them.
fn family(names: &[Token], configured: &[Token; 3]) -> Option<[Token; 3]> {
    let mut families = std::iter::once(configured).chain(FAMILY_TOKENS.iter()).copied();
    let whole = families.clone().find(|family| names.iter().all(|name| family.contains(name)));
    whole.or_else(|| families.find(|[first, _, last]| names.contains(first) && names.contains(last)))
}

/// How much the names look like pegs', from 0 to 3.
pub fn familiarity(names: &[Token], configured: &[Token; 3], sample: &Sample) -> u8 {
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

/// The tokens of the first, spare and last peg, and their names as the program spells them.
pub fn roles(choice: &Choice, sample: &Sample, rules: &[String; 3]) -> ([Token; 3], [String; 3]) {
    let configured = configured(rules);
    let family = family(&choice.names, &configured);
    let mut pegs: [Option<Token>; 3] = [None; 3];
    for &name in &choice.names {
        let role = family.map_or_else(|| words::role(name), |family| Some(number(&family, name)));
        if let Some(peg) = role.and_then(|role| pegs.get_mut(usize::from(role))) {
            *peg = Some(name);
        }
    }
    // Names that say nothing take their roles from how the smallest tower starts and ends.
    let hits = choice.hits.iter().find(|hits| !hits.is_empty()).map_or(&[][..], Vec::as_slice);
    let named = |peg: Option<u8>| choice.names.get(usize::from(peg?)).copied();
    let guesses =
        [(0, named(hits.first().map(|hit| hit.step.from))), (2, named(hits.last().map(|hit| hit.step.to)))];
    let leftovers =
        [1, 2, 0].into_iter().flat_map(|role| choice.names.iter().map(move |&name| (role, Some(name))));
    for (role, name) in guesses.into_iter().chain(leftovers) {
        if pegs[role].is_none() && !pegs.contains(&name) {
            pegs[role] = name;
        }
    }
    let spell = |role: usize| {
        let places = choice
            .hits
            .iter()
            .flatten()
            .flat_map(|hit| [hit.at, hit.at + choice.wordings[hit.wording].span()]);
        let printed = places
            .into_iter()
            .find(|&at| Some(sample.tokens[at]) == pegs[role])
            .map(|at| sample.spellings[at]);
        let usual =
            FAMILY_TOKENS.iter().position(|known| Some(*known) == family).map(|index| FAMILIES[index][role]);
        let unprinted = if family == Some(configured) {
            &rules[role]
        } else {
            usual.unwrap_or(["first", "spare", "last"][role])
        };
        visible(&clip(printed.unwrap_or(unprinted), 16))
    };
    let token = |role: usize| pegs[role].or(family.map(|family| family[role])).unwrap_or(Token::LINE_END);
    ([0, 1, 2].map(token), [0, 1, 2].map(spell))
}
