//! Finding submissions that are unusually alike.
//!
//! On tasks this small, honest answers look alike. So each submission becomes a set of short runs of tokens,
//! and a run that two share counts for as much as it is rare. In a class of 40, `for row in range(len(grid))`
//! is in 30 programs and counts for next to nothing, while a way of counting that only two have counts in
//! full.

mod fingerprint;
mod pairs;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;

use crate::model::{Language, Marks, Record, SimilarPair, Source};
use fingerprint::{Fingerprint, TokenRun, runs};
use pairs::{Likeness, RunIndex};

/// The code that students were given, by exercise and language.
pub type GivenCode = BTreeMap<String, BTreeMap<Language, Vec<Source>>>;

const LEAST: Likeness = Likeness { score: 0.5, evidence: 9.0 };
/// A working solution to a built-in puzzle tends to the textbook's form by itself, and so needs more.
const LEAST_FOR_TEXTBOOK: Likeness = Likeness { score: 0.6, evidence: 50.0 };

/// The submissions to one exercise in one language.
#[derive(Default)]
struct ComparedWork {
    given: HashSet<u64>,
    students: Vec<String>,
    index: RunIndex,
}

fn given_runs(given: &GivenCode, exercise: &str, language: Language) -> HashSet<u64> {
    let sources = given.get(exercise).and_then(|languages| languages.get(&language));
    runs(language, sources.map_or(&[], Vec::as_slice)).iter().map(|run| run.hash).collect()
}

/// The pairs that are worth a look, most alike first. Only work in one language is compared.
pub fn similar_pairs(marks: &dyn Marks, given: &GivenCode) -> Result<Vec<SimilarPair>> {
    let mut groups: BTreeMap<(String, Language), ComparedWork> = BTreeMap::new();
    for records in marks.students() {
        for record in records? {
            let Some(language) = record.language else { continue };
            let group = groups.entry((record.exercise.clone(), language)).or_insert_with(|| ComparedWork {
                given: given_runs(given, &record.exercise, language),
                ..ComparedWork::default()
            });
            let is_textbook = marks.run().builtins.contains_key(&record.exercise)
                && record.cases.iter().any(|case| case.verdict.passed());
            let least = if is_textbook { LEAST_FOR_TEXTBOOK } else { LEAST };
            group.index.add(&Fingerprint::of(&runs(language, &record.sources), &group.given), least);
            group.students.push(record.student.id);
        }
    }
    let mut found = Vec::new();
    for ((exercise, _), group) in groups {
        for (pair, score) in group.index.pairs() {
            let students = pair.map(|number| group.students[number].clone());
            found.push(SimilarPair {
                students,
                exercise: exercise.clone(),
                score: (score * 100.0).round() / 100.0,
            });
        }
    }
    found.sort_by(|a, b| b.score.total_cmp(&a.score));
    Ok(found)
}

/// For each of two records, the lines that lie mostly in what both have, as a file's index and a line.
pub fn shared_lines(records: [&Record; 2], given: &GivenCode) -> [HashSet<(usize, usize)>; 2] {
    let Some(language) = records[0].language else { return Default::default() };
    let left_out = given_runs(given, &records[0].exercise, language);
    let both = records.map(|record| runs(language, &record.sources));
    [0, 1].map(|side| {
        let theirs: HashSet<u64> = both[1 - side].iter().map(|run| run.hash).collect();
        let is_shared = |run: &&TokenRun| theirs.contains(&run.hash) && !left_out.contains(&run.hash);
        fingerprint::lines_within(&both[side], both[side].iter().filter(is_shared))
    })
}
