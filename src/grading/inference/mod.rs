//! Deciding which contract a submission keeps, when it has failed under the one in force.
//!
//! `submission::infer` proposes contracts from the code, and each is tried on a few public cases. Take a
//! right `carry(count, start, goal, spare)` beside `carry(3, "A", "C", "B")`. Run as a program it passes one
//! case. Its entry point reads nothing, so `carry(n, from, to, via)` is tried, passes, and is what it is
//! marked under.

mod choice;
mod first_try;
mod fit;
mod trial;
mod wording;

pub use choice::{Finding, Grounds, decide};
pub use first_try::FirstTry;
pub use fit::Fit;
pub use trial::Trials;
pub use wording::way;

use crate::contract::Stdin;
use crate::exercise::Task;
use crate::language::Program;
use crate::model::{Case, Flag, Others, Record, Status, Verdict, VerdictKind};
use crate::puzzle::Puzzle;

/// Says in the record that its contract was inferred. A failure under that costs marks only if the mistake
/// behind it can be named, in the cases or in the trials.
pub fn note(
    program: &Program,
    fit: Fit,
    grounds: &Grounds,
    task: &Task,
    cases: &[Case],
    record: &mut Record,
) {
    let Grounds { trials, lacks } = grounds;
    record.flags.push(Flag::OtherContract);
    if let Some(contract) = &mut record.contract {
        let (used, asked) = (&program.contract.layout, &task.contract(program.language).layout);
        contract.inferred = true;
        contract.input_file = (used.file != asked.file).then(|| used.file.clone());
        contract.asks_for_file = used.stdin == Stdin::FileName && asked.stdin != Stdin::FileName;
    }
    // Under another course's contract, printing nothing may be how to say that there is no answer.
    let mut failed = cases.iter().zip(&record.cases).filter(|(_, result)| !result.verdict.passed());
    let is_only_silent =
        failed.all(|(case, result)| case.empty_answer && result.verdict.kind == VerdictKind::NoAnswer);
    let is_excused = fit.passed > 0 && record.allowed_by.is_some() && !is_only_silent;
    let is_explained = fit.is_explained || trials.is_explained || is_excused;
    let is_understood = fit.is_right || (is_explained && lacks.is_empty());
    if !fit.is_right && counts_on_wrapping(program, record) {
        (record.status, record.reason) = (Status::NeedsReview, Some(wording::WRAPS.to_owned()));
        return;
    }
    if !is_understood {
        let needs = if is_only_silent && lacks.is_empty() { record.allowed_by.as_slice() } else { lacks };
        record.reason = Some(wording::why_in_doubt(program, needs));
        record.allowed_by = lacks.first().cloned().or(record.allowed_by.take());
        record.status = Status::NeedsReview;
        record.notes.extend(wording::what_was_asked(program, task));
        return;
    }
    record.notes.push(wording::how_it_was_run(program, task));
    if task.others == Others::Review {
        record.status = Status::NeedsReview;
        record.reason = Some("the code is not written as the exercise asks, so a person marks it".to_owned());
    }
}

fn failures(record: &Record) -> impl Iterator<Item = &Verdict> {
    record.cases.iter().map(|case| &case.verdict).filter(|verdict| !verdict.passed())
}

/// The sites that ask for Rust in an `impl Solution` make a release build, in which `0 - 1` wraps round.
fn counts_on_wrapping(program: &Program, record: &Record) -> bool {
    let is_for_a_site = program.outline.functions.iter().any(|it| it.owner.as_deref() == Some("Solution"));
    is_for_a_site && failures(record).all(|verdict| verdict.message.contains("subtract with overflow"))
}

/// A promise that would remove every case that failed, and keep some that passed.
pub fn excusing_promise(puzzle: &dyn Puzzle, cases: &[Case], verdicts: &[Verdict]) -> Option<String> {
    let (mut failed, mut passed) = (Vec::new(), Vec::new());
    for (case, verdict) in cases.iter().zip(verdicts) {
        match verdict.passed() {
            true if case.empty_answer => {}
            true => passed.push(puzzle.broken_promises(&case.input)),
            false => failed.push(puzzle.broken_promises(&case.input)),
        }
    }
    let excuses = |promise: &&String| {
        let kept = passed.iter().filter(|broken| !broken.contains(promise)).count();
        kept >= 2 && failed.iter().all(|broken| broken.contains(promise))
    };
    // The one that says most about why they failed is the one that fewest passes break.
    let passes_despite = |promise: &&String| passed.iter().filter(|broken| broken.contains(promise)).count();
    failed.first()?.iter().filter(excuses).min_by_key(passes_despite).cloned()
}
