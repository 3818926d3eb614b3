//! Work that looks its answers up.
//!
//! Take a maze program whose source holds twelve of the public mazes. That alone proves nothing, since they
//! may be its tests. It is `hard-coded` if it passes those, and fails most generated mazes that it does not
//! hold.

use std::collections::BTreeSet;

use super::submission::{Grader, Options};
use crate::exercise::Exercise;
use crate::language::Program;
use crate::model::{Case, FileBytes, Record, Verdict};
use crate::puzzle::SeededRng;
use crate::source::{TokenKind, tokens};

/// Fewer are examples or base cases.
const LEAST_HELD: usize = 4;
/// A shorter text turns up in any program.
const LEAST_CHARACTERS: usize = 9;
/// The most numbers in one entry of a table.
const LONGEST_ENTRY: usize = 8;

/// What a program's literals spell, however they are split into strings, rows and lists.
struct Literals {
    without_layout: String,
    numbers: Vec<String>,
}

/// Drops spaces, quotes and separators. It also drops the marks of a path, so a solved maze matches the maze.
fn without_layout(text: &str) -> String {
    let text = text.replace("\\n", "").replace('*', ".");
    text.chars().filter(|c| !c.is_whitespace() && !"\"'`,;:|/[](){}\\".contains(*c)).collect()
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty())
}

impl Literals {
    fn of(exercise: &Exercise, program: &Program) -> Self {
        let mut texts = Vec::new();
        for source in program.sources.iter().filter(|source| !exercise.task.provides(&source.path)) {
            let mut tokens = tokens(program.language, &source.text);
            tokens.retain(|token| matches!(token.kind, TokenKind::Text | TokenKind::Number));
            texts.extend(tokens.into_iter().map(|token| token.text));
        }
        let all = texts.join(" ");
        Self { without_layout: without_layout(&all), numbers: numbers(&all).map(str::to_owned).collect() }
    }

    /// Whether they hold the case's input or answer as text, or its numbers side by side as in a table.
    fn hold(&self, case: &Case) -> bool {
        let is_spelt = |text: &String| {
            let text = without_layout(text);
            text.len() >= LEAST_CHARACTERS && self.without_layout.contains(&text)
        };
        let [given, answer] =
            [&case.input, &case.expected].map(|text| Vec::from_iter(numbers(text).take(LONGEST_ENTRY + 1)));
        let entry = [&given[..], &answer].concat();
        let is_listed = !given.is_empty() && !answer.is_empty() && entry.len() <= LONGEST_ENTRY;
        // A table may be keyed by anything, such as a hash. Small numbers are in every program.
        let is_rare_answer = matches!(&answer[..], [one] if one.len() > 1 || *one > "3");
        let has_entry = is_listed
            && entry.iter().any(|it| *it > "1")
            && self.numbers.windows(entry.len()).any(|it| it == entry);
        let has_answer = is_rare_answer && self.numbers.iter().any(|it| it == answer[0]);
        is_spelt(&case.input) || is_spelt(&case.expected) || has_entry || has_answer
    }
}

/// What is known of work that holds many public cases, and passes them.
enum TableCheck {
    Honest,
    FailsOthers,
    /// There is no other case to try it on.
    Untested,
}

pub fn is_proven(grader: &Grader, files: &[FileBytes], program: &Program, record: &Record) -> bool {
    matches!(check_for_table(grader, files, program, record), TableCheck::FailsOthers)
}

/// Whether its marks may be owed to a table.
pub fn is_possible(grader: &Grader, files: &[FileBytes], program: &Program, record: &Record) -> bool {
    !matches!(check_for_table(grader, files, program, record), TableCheck::Honest)
}

fn check_for_table(grader: &Grader, files: &[FileBytes], program: &Program, record: &Record) -> TableCheck {
    let exercise = grader.exercise;
    let results = exercise.cases.iter().zip(record.cases.iter().map(|case| &case.verdict));
    let (generated, fixed): (Vec<(&Case, &Verdict)>, Vec<_>) =
        results.partition(|(case, _)| case.hidden || case.name.starts_with("random-"));
    let passed: Vec<&Case> = fixed.iter().filter(|(_, it)| it.passed()).map(|(case, _)| *case).collect();
    // Passing every hidden case takes a real solution, so most work is cleared without a parse.
    let hidden: Vec<_> = generated.iter().filter(|(case, _)| case.hidden).collect();
    if passed.len() * 4 < fixed.len() * 3 || (!hidden.is_empty() && hidden.iter().all(|(_, it)| it.passed()))
    {
        return TableCheck::Honest;
    }
    let literals = Literals::of(exercise, program);
    let held: BTreeSet<&str> =
        passed.iter().filter(|case| literals.hold(case)).map(|it| it.expected.as_str()).collect();
    let answers: BTreeSet<&str> = passed.iter().map(|case| case.expected.as_str()).collect();
    if held.len() < LEAST_HELD || held.len() * 3 < answers.len() {
        return TableCheck::Honest;
    }

    let is_test = |case: &Case| !case.empty_answer && (case.hidden || !literals.hold(case));
    let mut verdicts: Vec<Verdict> =
        generated.iter().filter(|(case, _)| is_test(case)).map(|(_, verdict)| (*verdict).clone()).collect();
    if verdicts.is_empty() {
        verdicts = on_new_cases(grader, files, program, record);
    }
    match verdicts.iter().filter(|verdict| !verdict.passed()).count() {
        _ if verdicts.is_empty() => TableCheck::Untested,
        failed if failed * 2 > verdicts.len() => TableCheck::FailsOthers,
        _ => TableCheck::Honest,
    }
}

/// The program's verdicts on cases that are no part of the exercise. None, unless it is a built-in puzzle.
fn on_new_cases(grader: &Grader, files: &[FileBytes], program: &Program, record: &Record) -> Vec<Verdict> {
    let exercise = grader.exercise;
    let Some(puzzle) = exercise.compiled_reference() else { return Vec::new() };
    let mut inputs = puzzle.generate(&mut SeededRng::new("not in any table"));
    inputs.retain(|input| exercise.cases.iter().all(|case| case.input != *input));
    let mut cases: Vec<Case> =
        inputs.into_iter().filter_map(|input| exercise.case("new", input).ok()).collect();
    cases.retain(|case| !case.empty_answer);
    if cases.is_empty() {
        return Vec::new();
    }
    let options = Options { shrink: false, ..grader.options };
    let grader = Grader::new(exercise, grader.toolchains, options).only(cases);
    let graded = grader.worker().grade_chosen(&record.student, files, Ok(program.clone()), &exercise.task);
    graded.cases.into_iter().map(|case| case.verdict).collect()
}
