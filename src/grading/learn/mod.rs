//! Learning a course's task and contract from its class's work, for `init --from`.
//!
//! A few submissions are graded under the built-in settings, each under its own inferred contract. If most
//! fail, the task setting that helps most is added, until most pass. The contract that most then keep is the
//! course's.

mod vote;

use anyhow::Result;

use super::{Grader, Options, in_parallel};
use crate::contract::Cells;
use crate::exercise::{Draft, Exercise, Layer};
use crate::language::{Start, Toolchains};
use crate::model::{FileBytes, Flag, Form, Language, Record, Status, Student, VerdictKind};
use crate::submission::choose;
use vote::{as_settings, commonest, usual_contract};

/// Each is tried where the puzzle has it.
const TASK_SETTINGS: [&str; 7] = [
    "puzzle.answer=exists",
    "puzzle.connectivity=8",
    "puzzle.goal=any",
    "puzzle.ends=corners",
    "puzzle.border=true",
    "puzzle.square=true",
    "puzzle.solvable=true",
];
/// How many submissions the settings are tried on.
const SAMPLE: usize = 12;

pub struct Learner<'a> {
    /// The built-in exercise.
    pub base: &'a str,
    /// Each submission's files.
    pub class: &'a [Vec<FileBytes>],
    pub toolchains: &'a Toolchains,
    pub jobs: usize,
}

pub struct Course {
    /// The task settings that most need, as `--set` takes them.
    pub task: Vec<String>,
    /// The contract that most keep, as `--set` takes it. Empty if that is the built-in one.
    pub contract: Vec<String>,
    /// The contract in words: `called as …, with …`.
    pub way: String,
    pub fit: ClassFit,
}

/// How the whole class fares under what was learnt.
#[derive(Default)]
pub struct ClassFit {
    pub keep_it: usize,
    pub keep_another: usize,
    pub unmarked: usize,
    pub full_marks: usize,
}

impl Learner<'_> {
    /// `None` if no submission could be run in a way that gets any answer right.
    pub fn learn(&self) -> Result<Option<Course>> {
        let sample: Vec<&Vec<FileBytes>> =
            self.class.iter().step_by(self.class.len().div_ceil(SAMPLE)).collect();
        let (task, records) = self.task_settings(&sample)?;
        let Some(contract) = usual_contract(records.iter().filter(|record| works(record))) else {
            return Ok(None);
        };

        let form = if contract.settings.call.is_some() { Form::Function } else { Form::Program };
        let contract = as_settings(&contract)?;
        let exercise = self.load(&[task.as_slice(), &contract].concat())?;
        let mut fit = ClassFit::default();
        for record in self.grade(&exercise, &self.class.iter().collect::<Vec<_>>(), false)? {
            fit.full_marks += usize::from(record.has_full_marks());
            match (record.status, record.flags.contains(&Flag::OtherContract)) {
                (Status::Graded, false) => fit.keep_it += 1,
                (Status::Graded, true) => fit.keep_another += 1,
                _ => fit.unmarked += 1,
            }
        }
        let language =
            commonest(records.iter().filter_map(|record| record.language)).unwrap_or(Language::Python);
        let way = super::inference::way(exercise.task.contract(language), form, language, &Cells::default());
        Ok(Some(Course { task, contract, way, fit }))
    }

    /// The settings that most of `sample` need, and its records under them.
    fn task_settings(&self, sample: &[&Vec<FileBytes>]) -> Result<(Vec<String>, Vec<Record>)> {
        let first = self.grade(&self.load(&[])?, sample, true)?;
        let (mut settings, mut records) = (Vec::new(), first.clone());
        while !are_most(&records, |record| share_passed(record) == 1.0) {
            let Some((setting, better)) = self.most_helpful(&settings, &records, sample)? else { break };
            settings.push(setting);
            records = better;
        }

        // A setting may have helped only by chance, before the one that mattered was found.
        for setting in settings.clone().into_iter().rev().skip(1) {
            let others: Vec<String> = settings.iter().filter(|other| **other != setting).cloned().collect();
            let without = self.grade(&self.load(&others)?, sample, true)?;
            if !helps_most(&without, &records) {
                (settings, records) = (others, without);
            }
        }
        let has_mended = records.iter().any(|record| share_passed(record) == 1.0);
        Ok(if has_mended { (settings, records) } else { (Vec::new(), first) })
    }

    fn most_helpful(
        &self,
        settings: &[String],
        records: &[Record],
        sample: &[&Vec<FileBytes>],
    ) -> Result<Option<(String, Vec<Record>)>> {
        let mut untried: Vec<&str> = TASK_SETTINGS.to_vec();
        let sizes = records.iter().filter_map(|record| record.allowed_by.as_deref());
        untried.extend(commonest(sizes.filter(|setting| setting.starts_with("puzzle.size"))));
        untried.retain(|setting| settings.iter().all(|made| made != setting));

        let total = |records: &[Record]| records.iter().map(share_passed).sum::<f64>();
        let mut best: Option<(String, Vec<Record>)> = None;
        for setting in untried {
            let Ok(exercise) = self.load(&[settings, &[setting.to_owned()]].concat()) else { continue };
            let with_it = self.grade(&exercise, sample, true)?;
            let is_best = best.as_ref().is_none_or(|(_, known)| total(&with_it) > total(known));
            if is_best && helps_most(records, &with_it) {
                best = Some((setting.to_owned(), with_it));
            }
        }
        Ok(best)
    }

    fn load(&self, settings: &[String]) -> Result<Exercise> {
        let flags = settings.iter().map(|setting| Layer::of_flag(setting)).collect::<Result<_>>()?;
        Draft::builtin(self.base)?.resolve(flags, None)
    }

    fn grade(
        &self,
        exercise: &Exercise,
        class: &[&Vec<FileBytes>],
        is_learning: bool,
    ) -> Result<Vec<Record>> {
        let mut grader = Grader::new(
            exercise,
            self.toolchains,
            Options { start: Start::Warm, shrink: false, slips: false },
        );
        grader.learns_course = is_learning;
        let task = &exercise.task;
        in_parallel(
            class,
            self.jobs,
            |idle| grader.worker_beside(idle),
            |worker, files| Ok(worker.grade_chosen(&Student::default(), files, choose(files, task), task)),
            |_| {},
        )
    }
}

fn share_passed(record: &Record) -> f64 {
    let passed = record.cases.iter().filter(|case| case.verdict.passed()).count();
    passed as f64 / record.cases.len().max(1) as f64
}

/// Whether its contract can be trusted, although the work may be wrong.
fn works(record: &Record) -> bool {
    record.status == Status::Graded && share_passed(record) > 0.25
}

/// Whether it was run at all. Work that does not compile says nothing of the course.
fn has_run(record: &Record) -> bool {
    record.contract.is_some()
        && record.cases.iter().any(|case| case.verdict.kind != VerdictKind::CompileError)
}

fn are_most(records: &[Record], holds: impl Fn(&Record) -> bool) -> bool {
    let run: Vec<&Record> = records.iter().filter(|record| has_run(record)).collect();
    run.iter().filter(|record| holds(record)).count() * 2 > run.len()
}

fn helps_most(before: &[Record], after: &[Record]) -> bool {
    let pairs = before.iter().zip(after).filter(|(_, after)| has_run(after));
    let gains: Vec<bool> = pairs.map(|(before, after)| share_passed(after) > share_passed(before)).collect();
    gains.iter().filter(|&&has_gained| has_gained).count() * 2 > gains.len()
}
