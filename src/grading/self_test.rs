//! Runs a program that is known to be right on a toolchain, before a student's is marked with it.
//!
//! A toolchain can be installed and still not work: it is too old for our launcher, or it lacks a library in
//! the sandbox. Every program would then fail, through no fault of its own. So the built-in Hanoi solution,
//! in the submission's language and form, must first pass one case.
//!
//! The result is kept for the run. A pass is also kept for a day in the user's cache folder, so that `check`
//! stays quick. A failure never is, since the next run may come after the cause is mended.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, bail};

use super::execution::{Execution, Recipe};
use super::judge_for;
use super::tool::explain_build_error;
use crate::exercise::Exercise;
use crate::language::{BuildError, Start, Toolchain, Toolchains, cache};
use crate::model::{Form, Language};
use crate::submission::choose;
use crate::text::{clip, excerpt};

const REMEMBERED_FOR: Duration = Duration::from_secs(24 * 60 * 60);

/// For each language, as a program and as a function.
#[derive(Default)]
struct Results([[OnceLock<Result<(), String>>; 2]; Language::ALL.len()]);

/// Refuses a toolchain that is missing, or that cannot run a right submission of this form.
pub(super) fn require(language: Language, form: Form, toolchains: &Toolchains) -> Result<(), BuildError> {
    let toolchain = toolchains.toolchain(language).map_err(|it| BuildError::NoToolchain(it.clone()))?;
    let results = toolchains.shared::<Results>();
    let result = results.0[language as usize][usize::from(form == Form::Function)].get_or_init(|| {
        if Pass::of(language, form, toolchain, toolchains).is_some_and(|pass| pass.is_remembered()) {
            return Ok(());
        }
        self_test(language, form, toolchain, toolchains)
    });
    result.clone().map_err(|cause| {
        let name = match toolchain.version(toolchains.level) {
            Ok(version) => format!("{} {}", version.tool(language), version.number),
            Err(_) => language.title().to_owned(),
        };
        let program = toolchain.program.display();
        BuildError::BadToolchain(format!(
            "{name} ({program}) does not work with the grader, which is no fault of this submission: \
             {cause}. Put another version first on PATH, and try it with `gradewright doctor`"
        ))
    })
}

/// Runs the test now, and remembers how it went. The error is the cause.
pub fn self_test(
    language: Language,
    form: Form,
    toolchain: &Toolchain,
    toolchains: &Toolchains,
) -> Result<(), String> {
    let result = run_solution(language, form, toolchains);
    if let Some(pass) = Pass::of(language, form, toolchain, toolchains) {
        pass.remember(result.is_ok());
    }
    let what = if form == Form::Function { "function" } else { "program" };
    result.map_err(|cause| format!("a {what} that is known to be right {cause}"))
}

fn run_solution(language: Language, form: Form, toolchains: &Toolchains) -> anyhow::Result<()> {
    let exercise = Exercise::builtin("hanoi")?;
    let name = format!("{}-{}", language.id(), if form == Form::Function { "function" } else { "program" });
    let files = exercise.own.program(&format!("solutions/correct/{name}"));
    let case = exercise.cases.iter().find(|case| case.input.trim() == "3").context("has no case")?;

    let (task, start) = (&exercise.task, Start::Cold);
    let build = |program| {
        Execution::build(Recipe { program: &program, task, exercise: &exercise, toolchains, start })
    };
    let mut execution = match choose(&files, &exercise.task).and_then(build) {
        Ok(execution) => execution,
        Err(error) => bail!("{}", one_line(&explain_build_error(&error))),
    };
    let mut judge = judge_for(&exercise, toolchains);
    let runs = execution.run_cases(std::slice::from_ref(case), &[], &mut judge, None)?;
    let (verdict, said) = (&runs.judged.verdicts[0], runs.outcomes[0].stderr.trim());
    if verdict.passed() {
        return Ok(());
    }
    // A runtime that cannot start says why in its first line, or in the one that names an error.
    match said.lines().find(|line| line.to_lowercase().contains("error")).or(said.lines().next()) {
        Some(line) => bail!("failed: {}", one_line(line)),
        None => bail!("failed: {}", one_line(&verdict.message)),
    }
}

fn one_line(text: &str) -> String {
    clip(&excerpt(text, 3).split_whitespace().collect::<Vec<_>>().join(" "), 240)
}

/// The file that says that a self-test passed.
struct Pass {
    file: PathBuf,
    /// What the result depends on.
    stamp: String,
}

impl Pass {
    fn of(language: Language, form: Form, toolchain: &Toolchain, toolchains: &Toolchains) -> Option<Self> {
        let grader = std::env::current_exe().ok()?;
        let subject =
            format!("{grader:?} {:?} {language:?} {form:?} {:?}", toolchain.program, toolchains.level);
        let name = blake3::hash(subject.as_bytes()).to_hex();
        Some(Self {
            file: cache::folder()?.join("self-tests").join(&name[..24]),
            stamp: format!("{}\n{}\n", *super::GRADER, toolchain.stamp()),
        })
    }

    fn is_remembered(&self) -> bool {
        let age = std::fs::metadata(&self.file).ok().and_then(|file| file.modified().ok()?.elapsed().ok());
        age.is_some_and(|age| age < REMEMBERED_FOR)
            && std::fs::read_to_string(&self.file).is_ok_and(|stamp| stamp == self.stamp)
    }

    /// Where the cache cannot be written, the test is simply run again next time.
    fn remember(&self, passed: bool) {
        if passed {
            crate::files::write(&self.file, &self.stamp).ok();
        } else {
            std::fs::remove_file(&self.file).ok();
        }
    }
}
