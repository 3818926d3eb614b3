//! Which of a program's tokens are the names of the pegs: letters, words or numbers, whichever make the most
//! moves in its smallest outputs.
//!
//! In `Move disk 1 from A to C`, taking the capitals for names gives one move with a direction. Taking the
//! numbers gives none, since the 1 has no partner. So the names are the capitals.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::mentions::{self, Mention, Names, ROLES, last_clause, masked, spelling, unpacked};
use crate::reading::lexicon::Sense;
use crate::reading::token::{Token, tokens};
use crate::reading::transcript::lines;

const SAMPLED_OUTPUTS: usize = 4;
/// Of each of those.
const SAMPLED_BYTES: usize = 6_000;

pub fn settle(outputs: &[&str], usual: &[String; 3]) -> Option<Names> {
    let sample = sample(outputs);
    let lines: Vec<Vec<Token>> = lines(&sample).map(|line| unpacked(&line.tokens)).collect();
    let mut best = None;
    let mut best_total = 0;
    for (names, discount) in candidates(&lines, usual) {
        let found = mentions::find(&sample, &names);
        let total = found.iter().map(|mention| weight(mention, &names)).sum::<usize>() / discount;
        if total > best_total {
            (best, best_total) = (Some((names, found)), total);
        }
    }
    let (mut names, found) = best?;
    let unexpected = unexpected_names(&names, &found, &lines);
    names.spellings.extend(unexpected);
    Some(names)
}

fn sample(outputs: &[&str]) -> String {
    let heads = outputs.iter().map(|text| &text[..text.floor_char_boundary(SAMPLED_BYTES)]);
    let heads: Vec<&str> = heads.filter(|text| !text.trim().is_empty()).take(SAMPLED_OUTPUTS).collect();
    heads.join("\n=\n")
}

/// The sets of tokens that may be the names, each with what its weight is divided by. The earlier wins a tie.
fn candidates(lines: &[Vec<Token>], usual: &[String; 3]) -> [(Names, usize); 7] {
    let own = own_words(usual);
    let own_are_numbers = own.iter().all(|name| name.parse::<u32>().is_ok());
    let is_own =
        |it: &Token| !own_are_numbers && it.says(&own) && (it.text.len() > 1 || own.contains(&it.text));
    let is_capital = |it: &Token| {
        (it.is_letter() && it.text.starts_with(char::is_uppercase)) || matches!(it.text, "II" | "III")
    };
    let is_small_letter =
        |it: &Token| it.is_letter() && it.text.starts_with(char::is_lowercase) && it.text.is_ascii();
    let names_a_role = |it: &Token| ROLES.iter().any(|&role| it.means(role));
    let varying = interchangeable(lines);

    let tokens_where = |test: &dyn Fn(&Token) -> bool| Names {
        spellings: lines.iter().flatten().filter(|it| test(it)).map(|it| spelling(it).to_owned()).collect(),
        ..Names::default()
    };
    let likely_numbers = ["0", "1", "2", "3", "65", "66", "67", own[0], own[1], own[2]];
    let numbers =
        Names { spellings: likely_numbers.map(str::to_owned).into(), are_numbers: true, come_first: false };
    [
        (tokens_where(&is_own), 1),
        (tokens_where(&is_capital), 1),
        (tokens_where(&is_small_letter), 1),
        (tokens_where(&names_a_role), 1),
        (numbers.clone(), 1),
        (Names { come_first: true, ..numbers }, 1),
        // Unknown words are the last resort.
        (tokens_where(&|it| varying.contains(it.text)), 4),
    ]
}

/// The word that tells each of the exercise's pegs from the others: the `Left` of `Left tower`.
pub fn own_words(names: &[String; 3]) -> [&str; 3] {
    let all = names.each_ref().map(|name| tokens(name));
    std::array::from_fn(|peg| {
        let has = |other: &&Vec<Token>, word: &Token| other.iter().any(|it| it.text == word.text);
        let own = all[peg].iter().find(|word| all.iter().filter(|other| has(other, word)).count() == 1);
        own.map_or(names[peg].as_str(), |word| word.text)
    })
}

/// Whether at least one end is a likely name. The other may be a mistake.
pub fn is_possible(mention: &Mention, names: &Names) -> bool {
    mention.ends.iter().any(|end| names.spellings.contains(*end))
}

/// How much like a move a mention is. Numbers come in twos by chance more often than letters do.
pub fn weight(mention: &Mention, names: &Names) -> usize {
    let is_sound =
        mention.ends[0] != mention.ends[1] && mention.ends.iter().all(|end| names.spellings.contains(*end));
    let factors = [(mention.is_directed, 8), (!names.are_numbers, 4), (!mention.is_heading, 32)];
    usize::from(is_sound)
        * factors.iter().map(|&(holds, factor)| if holds { factor } else { 1 }).product::<usize>()
}

/// Words and pictures that take turns with another in two different places, or that follow "from" and "to".
fn interchangeable<'a>(lines: &[Vec<Token<'a>>]) -> HashSet<&'a str> {
    let mut places: HashMap<[&str; 2], BTreeSet<&str>> = HashMap::new();
    let mut cued: HashSet<&str> = HashSet::new();
    for line in lines {
        let text = |at: usize| line.get(at).map_or("", |it| if it.is_numeric() { "0" } else { it.text });
        for (at, token) in line.iter().enumerate().filter(|(_, it)| it.is_word() || it.text.len() == 4) {
            places.entry([text(at.wrapping_sub(1)), text(at + 1)]).or_default().insert(token.text);
            let is_cued = at > 0 && line[at - 1].says(&["from", "to"]) && token.senses.is_empty();
            cued.extend((is_cued && line.iter().any(|it| it.means(Sense::Disk))).then_some(token.text));
        }
    }
    let mut turns: HashMap<&str, usize> = HashMap::new();
    for &word in places.values().filter(|words| words.len() > 1).flatten() {
        *turns.entry(word).or_default() += 1;
    }
    turns.retain(|_, places| *places > 1);
    if turns.len() < 2 { cued } else { turns.into_keys().collect() }
}

/// The words that stand where a name should: the `temp` of `A to temp`.
fn unexpected_names(names: &Names, found: &[Mention], lines: &[Vec<Token>]) -> Vec<String> {
    let is_usual = |it: &&Mention| it.is_directed && weight(it, names) > 0 && !it.is_heading && it.glue != 0;
    let wordings: HashSet<(u64, u64)> =
        found.iter().filter(is_usual).map(|it| (it.clause, it.glue)).collect();
    let mut unexpected = Vec::new();
    for line in lines.iter().filter(|line| line.len() <= 30) {
        let is_name = |at: usize| names.spellings.contains(spelling(&line[at]));
        // The pairs of places between which the line is worded as a move is.
        let mut pairs = Vec::new();
        for one in 0..line.len() {
            let clause = masked(last_clause(&line[..one]), false);
            for other in (one + 2..line.len()).filter(|&other| is_name(one) || is_name(other)) {
                if wordings.contains(&(clause, masked(&line[one + 1..other], true))) {
                    pairs.push([one, other]);
                }
            }
        }
        let has_known_move = pairs.iter().any(|&[one, other]| is_name(one) && is_name(other));
        if !has_known_move && let Some(pair) = pairs.first() {
            let words = pair.iter().map(|&at| &line[at]).filter(|token| token.is_word());
            unexpected.extend(words.map(|word| word.text.to_owned()));
        }
    }
    unexpected
}
