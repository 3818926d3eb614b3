//! A second look at work that lost marks: typed-in answers, the slip, and the credit that either decides.
//!
//! Work whose answers are typed in is flagged, and gets nothing more. Otherwise, a program that earned 0 of
//! 20 for a missing `;` gets 17 under `credit.slip = 0.85`.

use super::hard_coded;
use super::slips::Search;
use super::submission::Worker;
use crate::exercise::{BrokenRule, Credit};
use crate::language::Program;
use crate::model::{FileBytes, Flag, Record, Status};
use crate::text::marks;

pub fn consider(worker: &Worker, files: &[FileBytes], program: Option<&Program>, record: &mut Record) {
    let grader = worker.grader;
    let (exercise, credit) = (grader.exercise, &grader.exercise.credit);
    if !grader.has_every_case() || grader.learns_course {
        return;
    }
    if program.is_some_and(|program| hard_coded::is_proven(grader, files, program, record)) {
        return record.flags.push(Flag::HardCoded);
    }
    let wants_slip = grader.options.slips || credit.slip.is_some();
    let has_failed = record.cases.iter().any(|case| case.verdict.is_failure());
    let uses_forbidden = record.mistakes.iter().any(|name| name.starts_with("forbidden-"));
    if !has_failed || uses_forbidden || (!wants_slip && credit.mistakes.is_empty()) {
        return;
    }
    if record.language.is_none_or(|language| exercise.is_only_starter(language, &record.sources)) {
        return;
    }
    if wants_slip {
        let found = Search::new(worker, files, program, record).run();
        (record.slip, record.public_slip) = (found.slip, found.public);
        // A slip must not hide what the instructor would be told of the same code without it.
        if found.recursion_doubt.is_some() && record.recursion_doubt.is_none() {
            record.flags.push(Flag::RecursionUnclear);
            record.recursion_doubt = found.recursion_doubt;
        }
    }
    if record.status == Status::Graded {
        give_credit(credit, record);
    }
}

fn give_credit(credit: &Credit, record: &mut Record) {
    let for_slip = credit.slip.filter(|_| record.slip.is_some());
    let for_slip = for_slip.map(|share| (share, "one small change would earn full marks".to_owned()));
    let for_mistake = match &record.mistakes[..] {
        [only] => {
            credit.mistakes.get(only).map(|&share| (share, format!("its only known mistake is {only}")))
        }
        _ => None,
    };
    let best = for_mistake.into_iter().chain(for_slip).max_by(|a, b| a.0.total_cmp(&b.0));
    let (Some((share, why)), Some(earned)) = (best, record.score) else { return };
    let score = share * record.max_score;
    if score > earned {
        record.score = Some(score);
        record.credit =
            Some(format!("This work gets {} in place of {}, because {why}.", marks(score), marks(earned)));
        // The mended code keeps the rules, so it was the slip that broke one, as a misspelt recursive call
        // does.
        record.deductions.clear();
        record.hints.retain(|hint| BrokenRule::named(&hint.name).is_none());
        record.mistakes.retain(|name| BrokenRule::named(name).is_none());
    }
}
