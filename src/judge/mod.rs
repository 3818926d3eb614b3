//! Turns cases and outcomes into verdicts: by the rules, by a diff, or by an author's checker.

mod diff;
mod ending;
mod numbers;
mod returned;

use std::borrow::Cow;

pub use ending::failure;

use crate::contract::{Answer, AnswerSource, Contract};
use crate::exercise::{Compare, Exercise};
use crate::model::{Case, Expected, Mistake, Outcome, Verdict};
use crate::puzzle::{Attempt, ChosenReading, Verdicts};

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
    /// Where a function's answers were found.
    pub source: AnswerSource,
    reading: Option<ChosenReading>,
}

impl<'a> Judge<'a> {
    pub fn new(exercise: &'a Exercise, checker: Box<dyn Checker + 'a>) -> Self {
        Self { exercise, checker }
    }

    /// Judges all of a submission's outcomes together, so that one reading holds for them all.
    pub fn judge(&mut self, tried: &[Tried], contract: &Contract) -> Judged {
        let exercise = self.exercise;
        let outcomes: Vec<&Outcome> = tried.iter().map(|(_, outcome)| *outcome).collect();
        let source = AnswerSource::settle(contract, exercise.shape(), &outcomes);
        let answer = |(case, outcome): &Tried| answer_of(&source, exercise, contract, case, outcome);
        let answers: Vec<Option<Answer>> = tried.iter().map(answer).collect();
        let mut attempts: Vec<Attempt> = Vec::new();
        for ((case, outcome), answer) in tried.iter().zip(&answers) {
            attempts.push(Attempt { answer: answer.as_ref(), ..attempt(&case.input, outcome) });
        }

        // A value has no wording to compare, so the rules judge it unless the author has their own answers.
        let has_values = answers.iter().any(Option::is_some);
        let is_by_rules =
            exercise.compare == Compare::Rules || (has_values && exercise.compiled_reference().is_some());
        let mut judged =
            match exercise.puzzle().filter(|_| is_by_rules && exercise.programs.checker.is_none()) {
                Some(puzzle) => {
                    let Verdicts { verdicts, mistakes, allowed_by, reading } =
                        puzzle.judge(&attempts, contract, &exercise.wordings);
                    Judged { verdicts, mistakes, allowed_by, source, reading: Some(reading) }
                }
                None => {
                    let verdicts = self.by_author(tried, &answers, contract);
                    let mut judged =
                        Judged { verdicts, mistakes: Vec::new(), allowed_by: None, source, reading: None };
                    self.ask_the_puzzle_why(&mut judged, &attempts, contract);
                    judged
                }
            };

        for (verdict, (case, outcome)) in judged.verdicts.iter_mut().zip(tried) {
            if !(case.should_raise() && verdict.passed()) {
                *verdict = ending::rule(verdict.clone(), outcome, exercise.task.limits);
            }
        }
        judged
    }

    /// The puzzle still knows its mistakes, and whether only the wording is at fault.
    fn ask_the_puzzle_why(&self, judged: &mut Judged, attempts: &[Attempt], contract: &Contract) {
        let has_failed = !judged.verdicts.iter().all(Verdict::passed);
        let Some(puzzle) = self.exercise.compiled_reference().filter(|_| has_failed) else { return };
        let by_rules = puzzle.judge(attempts, contract, &self.exercise.wordings);
        if by_rules.verdicts.iter().all(Verdict::passed) && self.exercise.compare != Compare::Rules {
            judged.allowed_by = Some("compare=rules".to_owned());
        }
        judged.mistakes = by_rules.mistakes;
    }

    /// By what the author's cases expect, or by their checker.
    fn by_author(
        &mut self,
        tried: &[Tried],
        answers: &[Option<Answer>],
        contract: &Contract,
    ) -> Vec<Verdict> {
        let mut by_value: Vec<Option<Verdict>> = Vec::new();
        let mut texts: Vec<(Cow<Case>, Cow<Outcome>)> = Vec::new();
        for (&(case, outcome), answer) in tried.iter().zip(answers) {
            let verdict = self.by_value(case, outcome, answer.as_ref());
            if verdict.is_none() {
                texts.push(match answer {
                    Some(answer) => {
                        let stdout = answer.as_output(contract, self.exercise.shape()).into_bytes();
                        (Cow::Borrowed(case), Cow::Owned(Outcome { stdout, ..outcome.clone() }))
                    }
                    None => (spelled_as_printed(case, outcome), Cow::Borrowed(outcome)),
                });
            }
            by_value.push(verdict);
        }

        // Texts are judged together, so that one reading holds for them all.
        let texts: Vec<Tried> = texts.iter().map(|(case, outcome)| (&**case, &**outcome)).collect();
        let mut by_text = self.compare(&texts).into_iter();
        by_value.into_iter().filter_map(|verdict| verdict.or_else(|| by_text.next())).collect()
    }

    /// `None` where the answer must be judged as text: it was printed, or a checker decides.
    fn by_value(&self, case: &Case, outcome: &Outcome, answer: Option<&Answer>) -> Option<Verdict> {
        match case.expectation()? {
            Expected::Raises => Some(returned::judge_raising(outcome, answer)),
            Expected::Returns(_) if self.exercise.programs.checker.is_some() => None,
            Expected::Returns(wanted) => {
                Some(returned::judge(wanted, answer?, outcome, self.exercise.tolerance))
            }
        }
    }

    fn compare(&mut self, tried: &[Tried]) -> Vec<Verdict> {
        let tolerance = self.exercise.tolerance;
        match self.exercise.compare {
            Compare::Numbers => numbers::judge(tried, tolerance, &self.exercise.wordings),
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
    pub fn judge_another(
        &self,
        case: &Case,
        outcome: &Outcome,
        exercise: &Exercise,
        contract: &Contract,
    ) -> Option<Verdict> {
        let answer = answer_of(&self.source, exercise, contract, case, outcome);
        let attempt = Attempt { answer: answer.as_ref(), ..attempt(&case.input, outcome) };
        Some(ending::rule(self.reading.as_ref()?(&attempt), outcome, exercise.task.limits))
    }
}

/// The value that a function gave as its answer to a case. `None` if the answer is in what was printed.
pub fn answer_of(
    source: &AnswerSource,
    exercise: &Exercise,
    contract: &Contract,
    case: &Case,
    outcome: &Outcome,
) -> Option<Answer> {
    source.answer(outcome, |operand| contract.value(operand, &exercise.instance(case)))
}

/// The case with Python's `True` and `False` in its expected output, for a program that prints those.
fn spelled_as_printed<'a>(case: &'a Case, outcome: &Outcome) -> Cow<'a, Case> {
    let Some(wanted) = case.expectation().and_then(Expected::value) else { return Cow::Borrowed(case) };
    let output = printed(&outcome.stdout);
    let has_capitals = output.contains("True") || output.contains("False");
    if !has_capitals || wanted.has(|part| part.as_text().is_some()) {
        return Cow::Borrowed(case);
    }
    let expected = case.expected.replace("true", "True").replace("false", "False");
    Cow::Owned(Case { expected, ..case.clone() })
}

pub fn attempt<'a>(input: &'a str, outcome: &'a Outcome) -> Attempt<'a> {
    Attempt { input, output: &outcome.stdout, answer: None, ending: &outcome.ending }
}

/// What a program printed, with LF line ends.
fn printed(stdout: &[u8]) -> String {
    let text = String::from_utf8_lossy(stdout);
    text.strip_prefix('\u{feff}').unwrap_or(&text).replace("\r\n", "\n")
}
