//! Finding the count in what a program printed or a function returned.
//!
//! A returned number is the count. In text, each number is a *mention*, which the words around it rank and
//! whose *slot* names the print statement that wrote it. One slot is chosen for a submission and held for all
//! its cases. Of `Rows: 4, total: 3` and `Rows: 2, total: 1`, the slot after `total` outranks the one after
//! `Rows`, so the counts are 3 and 1.

mod mentions;
mod sentence;
mod vocabulary;

use std::collections::{BTreeMap, HashSet};

use self::sentence::{Mention, Rank};
use self::vocabulary::{SENSES, Sense};
use super::problem::{BlobGrid, Connectivity};
use super::solve;
use crate::model::Value;
use crate::puzzle::Attempt;
use crate::puzzle::denial::{self, UsualLines};
use crate::puzzle::words::tokens;

/// With this many different right answers, no number matches them all by chance.
const ENOUGH_COUNTS: usize = 3;

/// One case's output.
pub struct BlobOutput<'a> {
    text: &'a str,
    mentions: Vec<Mention>,
    pub expected: i64,
}

impl<'a> BlobOutput<'a> {
    pub fn new(connectivity: Connectivity, grid: &BlobGrid, text: &'a str) -> Self {
        let mentions = mentions::mentions(connectivity, grid, text);
        Self { text, mentions, expected: solve::count(grid, connectivity) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CountAnswer {
    Count {
        value: i64,
        line: usize,
    },
    /// Two numbers with an equal claim, one of them right.
    Either(i64, i64),
    Missing,
}

#[derive(Default)]
pub struct CountReader {
    choice: Choice,
    /// Slots printed along with the chosen one, which therefore never stand in for it.
    others: HashSet<String>,
    usual_lines: UsualLines,
    /// What it says, in place of a number, of a grid that has not exactly one blob.
    never_one: HashSet<String>,
}

#[derive(Default, Clone)]
enum Choice {
    /// Too few cases to learn from: the words alone decide.
    #[default]
    ByWords,
    /// The last number that is plainly called the count.
    Stated,
    Slot {
        slot: String,
        first: bool,
    },
}

impl CountReader {
    pub fn settle(outputs: &[&BlobOutput]) -> Self {
        let counts: HashSet<i64> = outputs.iter().map(|output| output.expected).collect();
        if counts.len() < ENOUGH_COUNTS {
            return Self::default();
        }
        let with = |choice: Choice| Self::holding(choice, outputs);
        let right = |reader: &Self| outputs.iter().filter(|output| reader.is_right(output)).count();
        // A line for each blob, or for each row, is not the answer, however it is worded.
        let stated = |output: &BlobOutput| output.mentions.iter().filter(|m| m.rank == Rank::Stated).count();
        let states = outputs.iter().filter(|output| stated(output) > 0).count() * 2 > outputs.len();
        let states_once = states && outputs.iter().all(|output| stated(output) == 1 || output.expected == 0);
        let binding =
            outputs.iter().all(|output| stated(output) <= 2) && varies(outputs, |m| m.rank == Rank::Stated);
        let mut candidates = Vec::new();
        if states {
            let reader = with(Choice::Stated);
            if right(&reader) == outputs.len() {
                return reader;
            }
            candidates.push((Rank::Stated, reader));
        }
        for (slot, rank) in common_slots(outputs) {
            if slot.starts_with("##") {
                candidates.push((rank, with(Choice::Slot { slot: slot.to_owned(), first: true })));
            }
            candidates.push((rank, with(Choice::Slot { slot: slot.to_owned(), first: false })));
        }
        let best = candidates.into_iter().rev().filter_map(|(rank, reader)| {
            let right = right(&reader);
            let always = right == outputs.len();
            let is_printed_once = |slot: &String| {
                outputs.iter().all(|output| output.mentions.iter().filter(|m| m.slot == *slot).count() <= 1)
            };
            let is_overruled = |output: &&&BlobOutput| {
                let last_stated = output.mentions.iter().rfind(|m| m.rank == Rank::Stated);
                // A stated number that is the same in every case is not an answer, unless it is 0.
                let answer = last_stated.filter(|last| binding || last.value == 0);
                reader.chosen(output).zip(answer).is_some_and(|(own, last)| own.offset < last.offset)
            };
            let believable = match &reader.choice {
                // A right number on the way does not make up for a wrong answer after it.
                Choice::Slot { .. }
                    if states_once
                        && rank < Rank::Stated
                        && outputs.iter().filter(is_overruled).count() * 2 > outputs.len() =>
                {
                    false
                }
                // "Total: 3" may be the count even beside a line that only looks plainer.
                Choice::Slot { slot, .. } if states && binding => {
                    always && rank == Rank::Likely && is_printed_once(slot)
                }
                Choice::Slot { first: true, .. } => always,
                Choice::Slot { slot, .. } if slot.starts_with('[') => {
                    right * 2 > outputs.len() && is_printed_once(slot)
                }
                // The words may have been misjudged, but a numbered list of blobs is not a count.
                Choice::Slot { slot, .. } if rank < Rank::Possible => always && is_printed_once(slot),
                _ => true,
            };
            let chosen: Vec<&Mention> = outputs.iter().filter_map(|output| reader.chosen(output)).collect();
            // A number that never changes is part of a title, unless it is all there is.
            let changes = chosen.iter().any(|mention| mention.value != chosen[0].value);
            let lateness: usize = chosen.iter().map(|mention| mention.offset).sum();
            believable.then_some(((always, right * 2 > outputs.len(), changes, rank, lateness), reader))
        });
        best.max_by_key(|(merit, _)| *merit).map(|(_, reader)| reader).unwrap_or_default()
    }

    fn holding(choice: Choice, outputs: &[&BlobOutput]) -> Self {
        let mut reader = Self { choice, ..Self::default() };
        let answered: Vec<_> = outputs.iter().filter(|output| reader.chosen(output).is_some()).collect();
        if answered.len() < outputs.len() {
            reader.usual_lines = UsualLines::learn(answered.iter().map(|output| output.text));
            let said =
                outputs.iter().filter(|output| output.expected != 1 && reader.chosen(output).is_none());
            let said = said.filter_map(|output| reader.usual_lines.denial(output.text));
            reader.never_one = said.map(|(_, line)| wording(line)).collect();
        }
        reader.others = answered.iter().flat_map(|output| &output.mentions).map(|m| m.slot.clone()).collect();
        reader
    }

    fn is_right(&self, output: &BlobOutput) -> bool {
        matches!(self.read_text(output), CountAnswer::Count { value, .. } if value == output.expected)
    }

    fn chosen<'a>(&self, output: &'a BlobOutput) -> Option<&'a Mention> {
        let mut mentions = output.mentions.iter();
        match &self.choice {
            Choice::ByWords | Choice::Stated => mentions.rfind(|mention| mention.rank == Rank::Stated),
            Choice::Slot { slot, first: true } => mentions.find(|mention| mention.slot == *slot),
            Choice::Slot { slot, first: false } => mentions.rfind(|mention| mention.slot == *slot),
        }
    }

    pub fn read(&self, attempt: &Attempt, output: &BlobOutput) -> CountAnswer {
        match attempt.answer.map(|answer| &answer.value) {
            None | Some(Value::Text(_)) => self.read_text(output),
            Some(value) => {
                value.as_int().map_or(CountAnswer::Missing, |value| CountAnswer::Count { value, line: 1 })
            }
        }
    }

    fn read_text(&self, output: &BlobOutput) -> CountAnswer {
        let count = |mention: &Mention| CountAnswer::Count {
            value: mention.value,
            line: denial::line_number(output.text, mention.offset),
        };
        if let Some(mention) = self.chosen(output) {
            return count(mention);
        }
        // The wording may change for 1 and for 0.
        let rest =
            output.mentions.iter().filter(|m| m.rank > Rank::Unlikely && !self.others.contains(&m.slot));
        let Some(best) = rest.clone().max_by_key(|mention| mention.rank) else {
            return self.count_in_words(output).unwrap_or(CountAnswer::Missing);
        };
        let mut rivals = rest.filter(|m| m.rank == best.rank && m.slot != best.slot && m.value != best.value);
        match rivals.find(|rival| [rival.value, best.value].contains(&output.expected)) {
            Some(rival) => CountAnswer::Either(rival.value, best.value),
            None => count(best),
        }
    }

    /// A line with no number that the program keeps for no blobs, or for one.
    fn count_in_words(&self, output: &BlobOutput) -> Option<CountAnswer> {
        let (line, said) = self.usual_lines.denial(output.text)?;
        let words = tokens(said);
        let has = |sense| words.iter().any(|word| SENSES.get(word.text) == Some(sense));
        // "Could not find any blobs" is no trouble.
        let in_trouble =
            has(Sense::Trouble) && !(has(Sense::Blob) && words.iter().any(|word| word.says(&["find"])));
        let has_words = words.iter().any(|word| word.is_word() && word.text.len() > 1);
        let value = match output.expected {
            _ if denial::denies(said) => 0,
            0 => 0,
            1 if !self.never_one.contains(&wording(said)) => 1,
            _ => return None,
        };
        (has_words && !in_trouble).then_some(CountAnswer::Count { value, line })
    }
}

/// A line's last words, which no prompt before them changes.
fn wording(line: &str) -> String {
    tokens(line)
        .iter()
        .rev()
        .take_while(|token| !token.is(":>"))
        .filter(|token| token.is_word())
        .map(|word| word.text)
        .collect()
}

/// Whether the last such number differs between cases.
fn varies(outputs: &[&BlobOutput], such: impl Fn(&Mention) -> bool) -> bool {
    let values = outputs.iter().filter_map(|output| output.mentions.iter().rfind(|mention| such(mention)));
    values.map(|mention| mention.value).collect::<HashSet<_>>().len() > 1
}

/// The likeliest of the slots that at least half of the outputs have, each with its highest rank.
fn common_slots<'a>(outputs: &[&'a BlobOutput]) -> Vec<(&'a str, Rank)> {
    const MOST: usize = 16;
    let mut slots: BTreeMap<&str, (Rank, HashSet<usize>)> = BTreeMap::new();
    for (case, output) in outputs.iter().enumerate() {
        for mention in &output.mentions {
            let (rank, cases) = slots.entry(&mention.slot).or_insert((mention.rank, HashSet::new()));
            *rank = mention.rank.max(*rank);
            cases.insert(case);
        }
    }
    let common = slots.into_iter().filter(|(_, (_, cases))| cases.len() * 2 >= outputs.len());
    let mut common: Vec<_> = common.map(|(slot, (rank, _))| (slot, rank)).collect();
    common.sort_by_key(|&(_, rank)| std::cmp::Reverse(rank));
    common.truncate(MOST);
    common
}
