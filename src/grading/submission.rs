//! One student's files for one exercise become a record.

use std::sync::OnceLock;

use super::evidence::case_result;
use super::lookalike::{self, KnownWrong};
use super::sitting::{HOPELESS_AFTER, Sat, Sitting};
use super::{code_rules, score, shrink};
use crate::exercise::{Exercise, Task};
use crate::judge::Judge;
use crate::language::{Program, Start, Unfit, Workshop};
use crate::model::{Case, HandedIn, Language, Mistake, Record, Ruling, Source, Status, Student, Verdict};
use crate::text;

/// How much of a student's code the report keeps.
const SOURCE_BYTES: usize = 200_000;

#[derive(Debug, Clone, Copy)]
pub struct Options {
    pub start: Start,
    pub shrink: bool,
}

/// What the workers share for one exercise.
pub struct Grader<'a> {
    pub exercise: &'a Exercise,
    pub workshop: &'a Workshop,
    pub options: Options,
    /// Cases to grade in place of the exercise's own.
    only: Option<Vec<Case>>,
    known_wrong: OnceLock<KnownWrong>,
}

/// One worker's hand: grades submissions one after another.
pub struct Marker<'a> {
    pub grader: &'a Grader<'a>,
    judge: Judge<'a>,
}

impl<'a> Grader<'a> {
    pub fn new(exercise: &'a Exercise, workshop: &'a Workshop, options: Options) -> Self {
        Self { exercise, workshop, options, only: None, known_wrong: OnceLock::new() }
    }

    pub fn only(self, cases: Vec<Case>) -> Self {
        Self { only: Some(cases), ..self }
    }

    pub fn marker(&'a self) -> Marker<'a> {
        Marker { grader: self, judge: Judge::new(self.exercise, self.workshop) }
    }

    pub fn cases(&self) -> &[Case] {
        self.only.as_deref().unwrap_or(&self.exercise.cases)
    }

    pub fn unmarked(&self, student: &Student, status: Status, reason: &str) -> Record {
        Record::unmarked(
            student.clone(),
            &self.exercise.name,
            self.exercise.points,
            status,
            Some(reason.to_owned()),
        )
    }
}

impl Marker<'_> {
    /// The score is not yet rounded, since lateness may follow.
    pub(super) fn grade_chosen(
        &mut self,
        student: &Student,
        files: &[HandedIn],
        chosen: Result<Program, Unfit>,
        task: &Task,
    ) -> Record {
        let exercise = self.grader.exercise;
        let mut record =
            Record::unmarked(student.clone(), &exercise.name, exercise.points, Status::Graded, None);
        record.sources = sources(files, chosen.as_ref().ok());
        if let Err(unfit) = chosen.and_then(|program| self.examine(&program, task, &mut record)) {
            self.explain(unfit, &mut record);
        }
        record.mistakes = record.hints.iter().map(|mistake| mistake.name.clone()).collect();
        record
    }

    fn examine(&mut self, program: &Program, task: &Task, record: &mut Record) -> Result<(), Unfit> {
        let Grader { exercise, workshop, options, .. } = *self.grader;
        let cases = self.grader.cases();
        record.language = Some(program.language);
        record.form = Some(program.form());
        record.entry = Some(program.main_file().path.clone());
        record.notes.clone_from(&program.notes);

        let mut sitting = Sitting::build(program, task, exercise.puzzle(), workshop, options.start)?;
        let is_context = |case: &&Case| !case.hidden && cases.iter().all(|asked| asked.name != case.name);
        let context: Vec<&Case> = exercise.cases.iter().filter(is_context).collect();
        let sat = sitting.sit(cases, &context, &mut self.judge)?;
        record.notes.extend(sitting.runner.notes());
        let skipped = Ruling::new(
            Verdict::Skipped,
            "",
            format!("not run, because the first {HOPELESS_AFTER} cases ran out of time"),
        );
        let result = |(index, case)| {
            case_result(
                case,
                sat.findings.rulings.get(index).unwrap_or(&skipped).clone(),
                sat.outcomes.get(index),
                cases.len() == 1,
            )
        };
        record.cases = cases.iter().enumerate().map(result).collect();

        let passed: Vec<bool> = record.cases.iter().map(|case| case.ruling.passed()).collect();
        if passed.contains(&false) {
            if let Some((status, reason)) = why_no_mark(record, sitting.runner.doubt()) {
                (record.status, record.reason) = (status, Some(reason));
                return Ok(());
            }
            record.hints = self.mistakes(&sat);
            record.allowed_by.clone_from(&sat.findings.allowed_by);
            record.shrunk =
                options.shrink.then(|| shrink::shrink(exercise, cases, &sat, &mut sitting)).flatten();
        }
        let share = score::share(cases, &passed, &exercise.all_or_nothing);
        (record.score, record.deductions) = (Some(exercise.points * share.earned), share.deductions);
        code_rules::apply(&exercise.code, program, record);
        Ok(())
    }

    fn mistakes(&mut self, sat: &Sat) -> Vec<Mistake> {
        let Grader { exercise, workshop, only, known_wrong, .. } = self.grader;
        let mut mistakes = sat.findings.mistakes.clone();
        if only.is_none() && !exercise.hints.is_empty() {
            let known = known_wrong.get_or_init(|| KnownWrong::learn(exercise, workshop, &mut self.judge));
            if let Some(alike) = known.like(sat) {
                mistakes.retain(|mistake| mistake.name != alike.name);
                mistakes.insert(0, alike);
            }
        }
        if mistakes.is_empty() && exercise.compiled_reference().is_none() && only.is_none() {
            mistakes.extend(lookalike::of_any_exercise(&exercise.cases, sat));
        }
        for mistake in &mut mistakes {
            mistake.hint = exercise.hints.get(&mistake.name).unwrap_or(&mistake.hint).clone();
        }
        mistakes
    }

    fn explain(&self, unfit: Unfit, record: &mut Record) {
        let every_case = |first: Ruling| {
            // One complaint is told once.
            let rest = Ruling { drawing: None, ..first.clone() };
            let rulings = std::iter::once(first).chain(std::iter::repeat(rest));
            self.grader
                .cases()
                .iter()
                .zip(rulings)
                .map(|(case, ruling)| case_result(case, ruling, None, false))
                .collect()
        };
        let (status, language, reason) = match unfit {
            Unfit::Broken(language, problem) => {
                record.cases = every_case(Ruling::of_problem(Verdict::CompileError, "compile", &problem));
                record.score = Some(0.0);
                (Status::Graded, language, None)
            }
            Unfit::Empty => (Status::Missing, None, Some("no file was found for this exercise".to_owned())),
            Unfit::NeedsReview(language, reason) => (Status::NeedsReview, language, Some(reason)),
            Unfit::NoToolchain(missing) => {
                let tool = if missing.language == Language::Matlab {
                    "GNU Octave, which runs MATLAB code,"
                } else {
                    missing.language.title()
                };
                (
                    Status::NotGraded,
                    Some(missing.language),
                    Some(format!("{tool} is not installed. Install it with: {}", missing.install)),
                )
            }
            Unfit::Grader(error) => {
                record.cases = every_case(Ruling::new(Verdict::GraderError, "", error.to_string()));
                (Status::NotGraded, None, Some(format!("the grader could not run this submission: {error}")))
            }
        };
        (record.status, record.language, record.reason) = (status, language.or(record.language), reason);
    }
}

/// Why the failed cases of this record cannot be turned into a mark, if they cannot.
fn why_no_mark(record: &Record, doubt: Option<String>) -> Option<(Status, String)> {
    let first = |verdict: Verdict| {
        let case = record.cases.iter().find(|case| case.ruling.verdict == verdict)?;
        // The reason reaches the student.
        Some(if case.hidden {
            "a hidden case could not be judged".to_owned()
        } else {
            format!("{}: {}", case.name, case.ruling.message)
        })
    };
    let failed = first(Verdict::GraderError).map(|reason| (Status::NotGraded, reason));
    failed.or_else(|| Some((Status::NeedsReview, first(Verdict::Undecided).or(doubt)?)))
}

/// The code to show in the report, the file that was run first.
fn sources(files: &[HandedIn], program: Option<&Program>) -> Vec<Source> {
    let mut sources: Vec<Source> = match program {
        Some(program) => program.sources.clone(),
        None => {
            let code = files
                .iter()
                .filter(|file| Language::of_file(&file.path).is_some() && file.bytes.len() <= SOURCE_BYTES);
            code.map(|file| Source { path: file.path.clone(), text: text::decode(&file.bytes) })
                .filter(|source| !source.text.contains('\0'))
                .collect()
        }
    };
    sources.sort_by_key(|source| program.is_none_or(|program| program.main_file().path != source.path));
    let mut room = SOURCE_BYTES;
    sources.retain_mut(|source| {
        let has_room = room > 0;
        source.text = text::clip(&source.text, room);
        room = room.saturating_sub(source.text.len() + source.path.len());
        has_room
    });
    sources
}
