//! Building the programs of an exercise's author. They run in the sandbox like any other.

use crate::exercise::{Exercise, Task};
use crate::language::{Runner, Start, Unfit, Workshop, choose};
use crate::model::{Form, HandedIn, InputMode};

/// Builds a checker or a generator: a whole program that reads standard input, in any language.
pub fn build_tool(files: &[HandedIn], exercise: &Exercise, workshop: &Workshop) -> Result<Runner, Unfit> {
    let task = Task {
        form: Some(Form::Program),
        provided: Vec::new(),
        input: InputMode::Stdin,
        ..exercise.task_in_any_language()
    };
    Runner::build(&choose(files, &task)?, &task, workshop, Start::Cold)
}

/// Why an author's program could not be built, to follow its name in a sentence.
pub fn explain_unfit(unfit: &Unfit) -> String {
    match unfit {
        Unfit::Empty => "is empty".to_owned(),
        Unfit::Broken(_, problem) => format!("does not compile: {problem}"),
        Unfit::NeedsReview(_, reason) => format!("cannot be run: {reason}"),
        Unfit::NoToolchain(missing) => format!(
            "needs {}, which is not installed. Install it with: {}",
            missing.language.title(),
            missing.install
        ),
        Unfit::Grader(error) => format!("could not be started: {error}"),
    }
}
