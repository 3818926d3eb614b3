//! Which of a program's names is the first peg, which the spare and which the last.

use super::choice::Choice;
use super::pegs::{FAMILIES, FAMILY_TOKENS, configured, family, number};
use super::sample::Sample;
use super::tokens::PackedToken;
use super::words;
use crate::text::{clip, visible};

/// The tokens of the first, spare and last peg, and their names as the program spells them.
pub fn assign(choice: &Choice, sample: &Sample, rules: &[String; 3]) -> ([PackedToken; 3], [String; 3]) {
    let configured = configured(rules);
    let family = family(&choice.names, &configured);
    let mut pegs: [Option<PackedToken>; 3] = [None; 3];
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
    let token =
        |role: usize| pegs[role].or(family.map(|family| family[role])).unwrap_or(PackedToken::LINE_END);
    ([0, 1, 2].map(token), [0, 1, 2].map(spell))
}
