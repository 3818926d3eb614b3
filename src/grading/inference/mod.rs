//! Deciding which contract a submission keeps, when it has failed under the one in force.
//!
//! `submission::infer` proposes contracts from the code, and each is tried on a few public cases. Take a right
//! `carry(count, start, goal, spare)` beside `carry(3, "A", "C", "B")`. Run as a program it passes one case. Its
//! entry point reads nothing, so `carry(n, from, to, via)` is tried, passes, and is what it is marked under.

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
use crate::model::{Case, Flag, Others, Record, Status, Verdict};
use crate::puzzle::Puzzle;

/// Says in the record that its contract was inferred. A failure under that costs marks only if the mistake
/// behind it can be named, in the cases or in the trials.
pub fn note(program: &Program, fit: Fit, grounds: &Grounds, task: &Task, record: &mut Record) {
    let Grounds { trials, lacks } = grounds;
    record.flags.push(Flag::OtherContract);
    if let Some(contract) = &mut record.contract {
        let (used, asked) = (&program.contract.layout, &task.contract(program.language).layout);
        contract.inferred = true;
        contract.input_file = (used.file != asked.file).then(|| used.file.clone());
        contract.asks_for_file = used.stdin == Stdin::FileName && asked.stdin != Stdin::FileName;
    }
    let is_excused = fit.passed > 0 && record.allowed_by.is_some();
    let is_explained = fit.is_explained || trials.is_explained || is_excused;
    let is_understood = fit.is_right || (is_explained && lacks.is_empty());
    if !is_understood {
        record.allowed_by = lacks.first().cloned().or(record.allowed_by.take());
        record.status = Status::NeedsReview;
        record.reason = Some(wording::why_in_doubt(program, lacks));
        record.notes.extend(wording::what_was_asked(program, task));
        return;
    }
    record.notes.push(wording::how_it_was_run(program, task));
    if task.others == Others::Review {
        record.status = Status::NeedsReview;
        record.reason = Some("the code is not written as the exercise asks, so a person marks it".to_owned());
    }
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
    failed.first()?.iter().find(excuses).cloned()
}
