//! Building the programs of an exercise's author. They run in the sandbox like any other.

use crate::contract::{Contract, Layout};
use crate::exercise::{Exercise, Task};
use crate::language::{BuildError, Runner, Start, Toolchains};
use crate::model::{FileBytes, Form, Language};
use crate::submission::choose;

/// Builds a checker or a generator: a whole program that reads standard input, in any language.
pub fn build_tool(
    files: &[FileBytes],
    exercise: &Exercise,
    toolchains: &Toolchains,
) -> Result<Runner, BuildError> {
    let layout = Layout { file: exercise.task.input_file.clone(), ..Layout::default() };
    let plain = Contract { layout, ..Contract::default() };
    let task = Task {
        form: Some(Form::Program),
        provided: Vec::new(),
        contracts: Language::ALL.map(|language| (language, plain.clone())).into(),
        ..exercise.task_in_any_language()
    };
    Runner::build(&choose(files, &task)?, &task, toolchains, Start::Cold)
}

/// Why an author's program could not be built, to follow its name in a sentence.
pub fn explain_build_error(build_error: &BuildError) -> String {
    match build_error {
        BuildError::Empty => "is empty".to_owned(),
        BuildError::Broken(_, diagnostic) => format!("does not compile: {diagnostic}"),
        BuildError::Mismatch(_, diagnostic) => format!("cannot be called: {diagnostic}"),
        BuildError::NeedsReview(_, reason) | BuildError::BadToolchain(reason) => {
            format!("cannot be run: {reason}")
        }
        BuildError::NoToolchain(missing) => format!(
            "needs {}, which is not installed. Install it with: {}",
            missing.language.title(),
            missing.install
        ),
        BuildError::Grader(error) => format!("could not be started: {error}"),
    }
}
