//! Grading the exercise's own solutions and starters, each of which must get the mark that it should.

use anyhow::Result;

use super::{Check, CheckStatus};
use crate::exercise::{BrokenRule, CodeRules, Exercise, Programs};
use crate::grading::tool::explain_build_error;
use crate::grading::{Grader, Options, Worker, code_rules, in_parallel, mistake_of};
use crate::language::{BuildError, Toolchains, time_factor};
use crate::model::{FileBytes, Form, Language, Record, Status, Student, VerdictKind};
use crate::source::CONSTRUCTS;
use crate::submission::choose;
use crate::text;

/// A correct solution should leave a slower one this many times its own time.
const HEADROOM: f64 = 3.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum SolutionRole {
    /// May be in any language and need not keep the rules on code.
    Reference,
    Correct,
    Wrong,
    Starter,
}

struct Subject {
    role: SolutionRole,
    name: String,
    files: Vec<FileBytes>,
    /// Not the author's own, so a missing compiler is no reason to withhold the result.
    is_inherited: bool,
}

impl Subject {
    fn mistake(&self) -> &str {
        mistake_of(self.name.rsplit('/').next().unwrap_or_default())
    }
}

pub fn missing_toolchain(exercise: &Exercise, toolchains: &Toolchains) -> Option<Check> {
    let Programs { reference, generator, checker } = &exercise.programs;
    [("reference", reference), ("generator", generator), ("checker", checker)].into_iter().find_map(
        |(name, files)| {
            let language = files.iter().flatten().find_map(|file| Language::of_file(&file.path))?;
            let missing = toolchains.toolchain(language).err()?.clone();
            Some(Check::new(
                "fixtures",
                CheckStatus::NotJudged,
                format!("the {name} {}", explain_build_error(&BuildError::NoToolchain(missing))),
            ))
        },
    )
}

fn subjects(exercise: &Exercise) -> Vec<Subject> {
    let mut subjects = Vec::new();
    let mut add =
        |role, name, files, is_inherited| subjects.push(Subject { role, name, files, is_inherited });
    if let Some(files) = &exercise.programs.reference {
        add(SolutionRole::Reference, "the reference".to_owned(), files.clone(), false);
    }
    let is_allowed = |files: &[FileBytes]| {
        files
            .iter()
            .filter_map(|file| Language::of_file(&file.path))
            .any(|language| exercise.task.languages.contains(&language))
    };
    for (role, which) in [(SolutionRole::Correct, "correct"), (SolutionRole::Wrong, "wrong")] {
        if exercise.path.is_some() || exercise.has_builtin_task() {
            let own = exercise
                .own
                .solutions(which)
                .into_iter()
                .filter(|(_, files)| exercise.path.is_some() || is_allowed(files));
            own.for_each(|(name, files)| add(role, format!("solutions/{which}/{name}"), files, false));
        }
    }
    // The built-in's solutions show that the instructor's own cases are fair, where the task is the same.
    for (name, files) in exercise
        .inherited
        .solutions("correct")
        .into_iter()
        .filter(|(_, files)| exercise.has_builtin_task() && is_allowed(files))
    {
        add(SolutionRole::Correct, format!("the built-in solution {name}"), files, true);
    }
    for &language in &exercise.task.languages {
        for (form, noun) in [(Form::Program, "program"), (Form::Function, "function")] {
            if let Some(files) = exercise.starter(language, form).filter(|_| exercise.takes(language, form)) {
                add(
                    SolutionRole::Starter,
                    format!("the {} {noun} starter", language.title()),
                    files,
                    exercise.path.is_some(),
                );
            }
        }
    }
    subjects
}

pub fn try_all(
    exercise: &Exercise,
    toolchains: &Toolchains,
    options: Options,
    jobs: usize,
) -> Result<Vec<Check>> {
    let grader = Grader::new(exercise, toolchains, options);
    let grade = |worker: &mut Worker, subject: &Subject| {
        let task = if subject.role == SolutionRole::Reference {
            exercise.task_for_reference()
        } else {
            exercise.task.clone()
        };
        let mut record =
            worker.grade_chosen(&Student::default(), &subject.files, choose(&subject.files, &task), &task);
        // Where nothing is forbidden, this solution shows what would happen if something were.
        if subject.role == SolutionRole::Wrong
            && subject.mistake() == BrokenRule::ForbiddenConstruct.name()
            && exercise.code.forbid.is_empty()
            && let Ok(program) = choose(&subject.files, &task)
        {
            let rules = CodeRules {
                forbid: CONSTRUCTS.iter().map(|&word| word.to_owned()).collect(),
                ..exercise.code.clone()
            };
            code_rules::apply(&rules, &exercise.task, &program, None, &mut record);
        }
        Ok(check(subject, &record, exercise))
    };
    in_parallel(&subjects(exercise), jobs, |idle| grader.worker_beside(idle), grade, |_| ())
}

fn check(subject: &Subject, record: &Record, exercise: &Exercise) -> Check {
    let (check, judged) = match subject.role {
        SolutionRole::Reference | SolutionRole::Correct => {
            ("correct", correct(subject.role, record, exercise))
        }
        SolutionRole::Wrong => ("wrong", wrong(subject.mistake(), record, exercise)),
        SolutionRole::Starter => ("starter", starter(record)),
    };
    let reason = record.reason.as_deref().unwrap_or_default();
    let (status, said) = match (record.status, judged) {
        (Status::Graded, Ok(said)) => (CheckStatus::Holds, said),
        (Status::Graded, Err(fault)) => (CheckStatus::Fails, fault),
        // A record with no cases never ran, for want of a compiler.
        (Status::NotGraded, _) if record.cases.is_empty() => (
            if subject.is_inherited { CheckStatus::Skipped } else { CheckStatus::NotJudged },
            format!("was not tried: {reason}"),
        ),
        _ => (CheckStatus::Fails, format!("gets no mark: {reason}")),
    };
    Check::new(check, status, format!("{} {said}", subject.name))
}

fn correct(role: SolutionRole, record: &Record, exercise: &Exercise) -> Result<String, String> {
    if let Some(case) = record.cases.iter().find(|case| !case.verdict.passed()) {
        return Err(format!("fails the case {}: {}", case.name, case.verdict.message));
    }
    if role == SolutionRole::Correct && !record.has_full_marks() {
        return Err(format!("loses marks. {}", record.deductions.join(" ")));
    }
    let limit = exercise.task.limits.cpu_seconds * record.language.map_or(1.0, time_factor);
    match record.cases.iter().find(|case| case.cpu_seconds * HEADROOM > limit) {
        Some(case) => Err(format!(
            "takes {:.2} s on the case {}, more than a third of the time limit of {} s. Raise \
             limits.cpu_seconds, or make the case smaller",
            case.cpu_seconds,
            case.name,
            text::marks(limit)
        )),
        None if role == SolutionRole::Reference => {
            Ok("passes every case, within a third of the time limit".to_owned())
        }
        None => Ok("gets full marks, within a third of the time limit".to_owned()),
    }
}

fn wrong(mistake: &str, record: &Record, exercise: &Exercise) -> Result<String, String> {
    match record.hints.first().map(|hint| &hint.name) {
        _ if record.has_full_marks() => Err("gets full marks. Add a case that catches it".to_owned()),
        Some(named) if named == mistake => Ok(format!("loses marks, and is named {mistake}")),
        _ if !exercise.hints.contains_key(mistake) => Err(format!(
            "loses marks, but is not named {mistake}. Give it a hint under [mistakes]: {mistake} = \"…\""
        )),
        Some(named) => Err(format!("is named {named}, not {mistake}. Add a case that tells the two apart")),
        None => Err(format!("is not named {mistake}, because it does not behave the same on every run")),
    }
}

fn starter(record: &Record) -> Result<String, String> {
    match (record.cases.iter().find(|case| case.verdict.kind == VerdictKind::CompileError), record.score) {
        (Some(case), _) => Err(format!("does not compile: {}", case.verdict.message)),
        (None, Some(score)) if score > 0.0 => {
            Err(format!("earns {} points untouched. It should earn nothing", text::marks(score)))
        }
        _ => Ok("earns nothing untouched".to_owned()),
    }
}
