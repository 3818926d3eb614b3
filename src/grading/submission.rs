//! One student's files for one exercise become a record.

use std::sync::OnceLock;

use super::evidence::{case_result, unrun_case};
use super::execution::{CaseRuns, Execution, HOPELESS_AFTER};
use super::lookalike::{self, KnownWrong};
use super::{code_rules, judge_for, score, shrink};
use crate::exercise::{Exercise, Task};
use crate::judge::Judge;
use crate::language::{BuildError, Program, Start, Toolchains};
use crate::model::{
    Case, FileBytes, Language, Mistake, Others, Record, Source, Status, Student, UsedContract, Verdict,
    VerdictKind,
};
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
    pub toolchains: &'a Toolchains,
    pub options: Options,
    /// Cases to grade in place of the exercise's own.
    only: Option<Vec<Case>>,
    known_wrong: OnceLock<KnownWrong>,
}

/// Grades submissions one after another.
pub struct Worker<'a> {
    pub grader: &'a Grader<'a>,
    judge: Judge<'a>,
}

impl<'a> Grader<'a> {
    pub fn new(exercise: &'a Exercise, toolchains: &'a Toolchains, options: Options) -> Self {
        Self { exercise, toolchains, options, only: None, known_wrong: OnceLock::new() }
    }

    pub fn only(self, cases: Vec<Case>) -> Self {
        Self { only: Some(cases), ..self }
    }

    pub fn worker(&'a self) -> Worker<'a> {
        Worker { grader: self, judge: judge_for(self.exercise, self.toolchains) }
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

impl Worker<'_> {
    /// The score is not yet rounded, since lateness may follow.
    pub(super) fn grade_chosen(
        &mut self,
        student: &Student,
        files: &[FileBytes],
        chosen: Result<Program, BuildError>,
        task: &Task,
    ) -> Record {
        let exercise = self.grader.exercise;
        let mut record =
            Record::unmarked(student.clone(), &exercise.name, exercise.points, Status::Graded, None);
        record.sources = sources(files, chosen.as_ref().ok());
        if let Err(build_error) = chosen.and_then(|program| self.examine(&program, task, &mut record)) {
            self.explain(build_error, &mut record);
        }
        record.mistakes = record.hints.iter().map(|mistake| mistake.name.clone()).collect();
        record
    }

    fn examine(&mut self, program: &Program, task: &Task, record: &mut Record) -> Result<(), BuildError> {
        let Grader { exercise, toolchains, options, .. } = *self.grader;
        let cases = self.grader.cases();
        record.language = Some(program.language);
        record.form = Some(program.form());
        record.entry = Some(program.main_file().path.clone());
        record.notes.clone_from(&program.notes);

        super::self_test::require(program.language, program.form(), toolchains)?;
        let mut execution = Execution::build(program, task, exercise, toolchains, options.start)?;
        let is_context = |case: &&Case| !case.hidden && cases.iter().all(|asked| asked.name != case.name);
        let context: Vec<&Case> = exercise.cases.iter().filter(is_context).collect();
        let runs = execution.run_cases(cases, &context, &mut self.judge)?;
        record.notes.extend(execution.runner.notes());
        let skipped = Verdict::new(
            VerdictKind::Skipped,
            "",
            format!("not run, because the first {HOPELESS_AFTER} cases ran out of time"),
        );
        let result = |(index, case): (usize, &Case)| match runs.outcomes.get(index) {
            Some(outcome) => {
                let verdict = runs.judged.verdicts[index].clone();
                case_result(exercise, &program.contract, (case, outcome), verdict, cases.len() == 1)
            }
            None => unrun_case(case, skipped.clone()),
        };
        if program.driver(task).is_none() && (exercise.kind.is_some() || exercise.is_function_exercise()) {
            let mut settings = program.contract.settings(program.form());
            settings.result = program.binding.as_ref().map(|_| runs.judged.source.place.to_string());
            record.contract = Some(UsedContract { settings, inferred: false });
        }
        record.cases = cases.iter().enumerate().map(result).collect();

        let passed: Vec<bool> = record.cases.iter().map(|case| case.verdict.passed()).collect();
        if passed.contains(&false) {
            if let Some((status, reason)) = why_no_mark(record, execution.runner.doubt()) {
                (record.status, record.reason) = (status, Some(reason));
                return Ok(());
            }
            record.hints = self.mistakes(&runs);
            record.allowed_by.clone_from(&runs.judged.allowed_by);
            record.shrunk =
                options.shrink.then(|| shrink::shrink(exercise, cases, &runs, &mut execution)).flatten();
        }
        let share = score::share(cases, &passed, &exercise.all_or_nothing, exercise.shape());
        (record.score, record.deductions) = (Some(exercise.points * share.earned), share.deductions);
        code_rules::apply(&exercise.code, program, record);
        Ok(())
    }

    fn mistakes(&mut self, runs: &CaseRuns) -> Vec<Mistake> {
        let Grader { exercise, toolchains, only, known_wrong, .. } = self.grader;
        let mut mistakes = runs.judged.mistakes.clone();
        if only.is_none() && !exercise.hints.is_empty() {
            let known = known_wrong.get_or_init(|| KnownWrong::learn(exercise, toolchains, &mut self.judge));
            if let Some(alike) = known.like(runs) {
                mistakes.retain(|mistake| mistake.name != alike.name);
                mistakes.insert(0, alike);
            }
        }
        if mistakes.is_empty() && exercise.compiled_reference().is_none() && only.is_none() {
            mistakes.extend(lookalike::of_any_exercise(&exercise.cases, runs));
        }
        for mistake in &mut mistakes {
            mistake.hint = exercise.hints.get(&mistake.name).unwrap_or(&mistake.hint).clone();
        }
        mistakes
    }

    fn explain(&self, build_error: BuildError, record: &mut Record) {
        let every_case = |first: Verdict| {
            // One complaint is told once.
            let rest = Verdict { drawing: None, ..first.clone() };
            let verdicts = std::iter::once(first).chain(std::iter::repeat(rest));
            self.grader
                .cases()
                .iter()
                .zip(verdicts)
                .map(|(case, verdict)| unrun_case(case, verdict))
                .collect()
        };
        let (status, language, reason) = match build_error {
            BuildError::Broken(language, diagnostic) => {
                record.cases =
                    every_case(Verdict::of_diagnostic(VerdictKind::CompileError, "compile", &diagnostic));
                record.score = Some(0.0);
                (Status::Graded, language, None)
            }
            BuildError::Mismatch(language, diagnostic)
                if self.grader.exercise.task.others == Others::Refuse =>
            {
                return self.explain(BuildError::Broken(Some(language), diagnostic), record);
            }
            BuildError::Mismatch(language, diagnostic) => {
                record.cases =
                    every_case(Verdict::of_diagnostic(VerdictKind::Undecided, "mismatch", &diagnostic));
                (Status::NeedsReview, Some(language), Some(diagnostic.to_string()))
            }
            BuildError::Empty => {
                (Status::Missing, None, Some("no file was found for this exercise".to_owned()))
            }
            BuildError::NeedsReview(language, reason) => (Status::NeedsReview, language, Some(reason)),
            BuildError::NoToolchain(missing) => {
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
            BuildError::BadToolchain(reason) => (Status::NotGraded, None, Some(reason)),
            BuildError::Grader(error) => {
                record.cases = every_case(Verdict::new(VerdictKind::GraderError, "", error.to_string()));
                (Status::NotGraded, None, Some(format!("the grader could not run this submission: {error}")))
            }
        };
        (record.status, record.language, record.reason) = (status, language.or(record.language), reason);
    }
}

/// Why the failed cases of this record cannot be turned into a mark, if they cannot.
fn why_no_mark(record: &Record, doubt: Option<String>) -> Option<(Status, String)> {
    let first = |verdict: VerdictKind| {
        let case = record.cases.iter().find(|case| case.verdict.kind == verdict)?;
        // The reason reaches the student.
        Some(if case.hidden {
            "a hidden case could not be judged".to_owned()
        } else {
            format!("{}: {}", case.name, case.verdict.message)
        })
    };
    let failed = first(VerdictKind::GraderError).map(|reason| (Status::NotGraded, reason));
    failed.or_else(|| Some((Status::NeedsReview, first(VerdictKind::Undecided).or(doubt)?)))
}

/// The code to show in the report, the file that was run first.
fn sources(files: &[FileBytes], program: Option<&Program>) -> Vec<Source> {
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
