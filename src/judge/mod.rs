//! Turns cases and outcomes into verdicts: by the rules, by a diff, or by an author's checker.

mod diff;
mod ending;
mod numbers;

pub use ending::failure;

use crate::contract::Contract;
use crate::exercise::{Compare, Exercise};
use crate::model::{Case, Form, Mistake, Outcome, Verdict};
use crate::puzzle::{Attempt, Reading, Verdicts};

/// An author's own way to judge an answer.
pub trait Checker {
    fn judge(&mut self, case: &Case, outcome: &Outcome) -> Verdict;
}

/// A case and what a program did with it.
pub type Tried<'a> = (&'a Case, &'a Outcome);

/// Judges one submission at a time. It may hold a sandbox for the checker, so each worker has its own.
pub struct Judge<'a> {
    exercise: &'a Exercise,
    checker: Box<dyn Checker + 'a>,
}

pub struct Judged {
    /// One for each case tried.
    pub verdicts: Vec<Verdict>,
    pub mistakes: Vec<Mistake>,
    pub allowed_by: Option<String>,
    reading: Option<Reading>,
}

impl<'a> Judge<'a> {
    pub fn new(exercise: &'a Exercise, checker: Box<dyn Checker + 'a>) -> Self {
        Self { exercise, checker }
    }

    /// Judges all of a submission's outcomes together, so that one reading holds for them all.
    pub fn judge(&mut self, tried: &[Tried], _: Form) -> Judged {
        let exercise = self.exercise;
        let attempts: Vec<Attempt> =
            tried.iter().map(|(case, outcome)| attempt(&case.input, outcome)).collect();
        let by_puzzle = || exercise.puzzle().map(|puzzle| puzzle.judge(&attempts, &Contract::default()));
        let is_by_puzzle = exercise.compare == Compare::Rules && exercise.programs.checker.is_none();
        let (answers, mistakes, allowed_by, reading) = match is_by_puzzle.then(by_puzzle).flatten() {
            Some(Verdicts { verdicts, mistakes, allowed_by, reading }) => {
                (verdicts, mistakes, allowed_by, Some(reading))
            }
            None => {
                let answers = self.compare(tried);
                // The puzzle still knows its mistakes, and whether only the wording is at fault.
                let second = (exercise.compiled_reference().is_some()
                    && !answers.iter().all(Verdict::passed))
                .then(by_puzzle)
                .flatten();
                let is_wording =
                    second.as_ref().is_some_and(|second| second.verdicts.iter().all(Verdict::passed));
                let allowed_by =
                    (is_wording && exercise.compare != Compare::Rules).then(|| "compare=rules".to_owned());
                (answers, second.map(|second| second.mistakes).unwrap_or_default(), allowed_by, None)
            }
        };
        let verdicts = answers
            .into_iter()
            .zip(tried)
            .map(|(answer, (_, outcome))| ending::rule(answer, outcome, exercise.task.limits));
        Judged { verdicts: verdicts.collect(), mistakes, allowed_by, reading }
    }

    fn compare(&mut self, tried: &[Tried]) -> Vec<Verdict> {
        let tolerance = self.exercise.tolerance;
        match self.exercise.compare {
            Compare::Numbers => numbers::judge(tried, tolerance),
            Compare::Exact => {
                tried.iter().map(|(case, outcome)| diff::exact(&case.expected, &outcome.stdout)).collect()
            }
            Compare::Tokens => tried
                .iter()
                .map(|(case, outcome)| diff::tokens(&case.expected, &outcome.stdout, tolerance))
                .collect(),
            Compare::Rules => tried.iter().map(|(case, outcome)| self.checker.judge(case, outcome)).collect(),
        }
    }
}

impl Judged {
    /// Judges the same program on another input, if the puzzle's own rules did the judging.
    pub fn judge_another(&self, input: &str, outcome: &Outcome, exercise: &Exercise) -> Option<Verdict> {
        Some(ending::rule(self.reading.as_ref()?(&attempt(input, outcome)), outcome, exercise.task.limits))
    }
}

pub fn attempt<'a>(input: &'a str, outcome: &'a Outcome) -> Attempt<'a> {
    Attempt { input, output: &outcome.stdout, answer: None, ending: &outcome.ending }
}

/// What a program printed, with LF line ends.
fn printed(stdout: &[u8]) -> String {
    let text = String::from_utf8_lossy(stdout);
    text.strip_prefix('\u{feff}').unwrap_or(&text).replace("\r\n", "\n")
}
