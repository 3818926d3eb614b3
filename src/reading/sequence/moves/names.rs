//! Which of a program's tokens are the names of the pegs: letters, words or numbers, whichever make the most
//! moves in its smallest outputs.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::mentions::{self, Mention, Names, ROLES, masked, spelling, unpacked};
use crate::reading::lexicon::Sense;
use crate::reading::token::{Token, tokens};
use crate::reading::transcript::lines;

/// So many bytes of so many outputs are studied.
const SAMPLE: [usize; 2] = [6_000, 4];

pub fn settle(outputs: &[&str], usual: &[String; 3]) -> Option<Names> {
    let heads = outputs.iter().map(|text| &text[..text.floor_char_boundary(SAMPLE[0])]);
    let sample =
        heads.filter(|text| !text.trim().is_empty()).take(SAMPLE[1]).collect::<Vec<_>>().join("\n=\n");
    let lines: Vec<Vec<Token>> = lines(&sample).map(|line| unpacked(&line.tokens)).collect();
    let of = |test: &dyn Fn(&Token) -> bool| Names {
        spellings: lines.iter().flatten().filter(|it| test(it)).map(|it| spelling(it).to_owned()).collect(),
        ..Names::default()
    };
    let numbers = |spellings: &[&str], come_first: bool| Names {
        spellings: spellings.iter().map(|&it| it.to_owned()).collect(),
        are_numbers: true,
        come_first,
    };
    let own = own_words(usual);
    let are_numbers = own.iter().all(|name| name.parse::<u32>().is_ok());
    let small = ["0", "1", "2", "3", "65", "66", "67", own[0], own[1], own[2]];
    let is_capital = |it: &Token| {
        (it.is_letter() && it.text.starts_with(char::is_uppercase)) || matches!(it.text, "II" | "III")
    };
    let varying = interchangeable(&lines);
    let candidates = [
        of(&|it| !are_numbers && it.says(&own) && (it.text.len() > 1 || own.contains(&it.text))),
        of(&is_capital),
        of(&|it| it.is_letter() && it.text.starts_with(char::is_lowercase) && (it.text.is_ascii())),
        of(&|it| ROLES.iter().any(|&role| it.means(role))),
        numbers(&small, false),
        numbers(&small, true),
        of(&|it| varying.contains(it.text)),
    ];
    let scored = candidates.into_iter().enumerate().map(|(nth, names)| {
        let found = mentions::find(&sample, &names);
        // Unknown words are the last resort.
        let total =
            found.iter().map(|mention| weight(mention, &names)).sum::<usize>() / if nth == 6 { 4 } else { 1 };
        (total, names, found)
    });
    let (_, mut names, found) =
        scored.rev().filter(|(total, ..)| *total > 0).max_by_key(|(total, ..)| *total)?;
    add_strangers(&mut names, &found, &lines);
    Some(names)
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

/// Also takes for names the words that stand where a name should: the `temp` of `A to temp`.
fn add_strangers(names: &mut Names, found: &[Mention], lines: &[Vec<Token>]) {
    let is_usual = |it: &&Mention| it.is_directed && weight(it, names) > 0 && !it.is_heading && it.glue != 0;
    let wordings: HashSet<(u64, u64)> =
        found.iter().filter(is_usual).map(|it| (it.clause, it.glue)).collect();
    let mut strangers = Vec::new();
    for line in lines.iter().filter(|line| line.len() <= 30) {
        let is_name = |at: usize| names.spellings.contains(spelling(&line[at]));
        let clause =
            |at: usize| masked(line[..at].rsplit(|it| it.is(":?>")).next().unwrap_or_default(), false);
        let places = (0..line.len()).flat_map(|one| (one + 2..line.len()).map(move |other| (one, other)));
        let fits: Vec<(usize, usize)> = places
            .filter(|&(one, other)| is_name(one) || is_name(other))
            .filter(|&(one, other)| wordings.contains(&(clause(one), masked(&line[one + 1..other], true))))
            .collect();
        if let Some(&(one, other)) =
            fits.first().filter(|_| !fits.iter().any(|&(one, other)| is_name(one) && is_name(other)))
        {
            strangers.extend(
                [one, other].into_iter().filter(|&at| line[at].is_word()).map(|at| line[at].text.to_owned()),
            );
        }
    }
    names.spellings.extend(strangers);
}
