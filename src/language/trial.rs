//! For tests that hold a warm run against a cold one. Through the binary, grading would hide a warm fault by
//! running the case again cold.

use std::time::Duration;

use super::{BuildError, Program, Runner, Start, Toolchains};
use crate::contract::Instance;
use crate::exercise::Exercise;
use crate::model::{Diagnostic, Ending, FileBytes, Language, Limits, Outcome, Value};
use crate::submission::choose;

/// A built-in exercise with tight limits, in one language.
fn exercise(name: &str, language: Language) -> Exercise {
    let mut exercise = Exercise::builtin(name).unwrap();
    exercise.task.languages = vec![language];
    exercise.task.limits = Limits { cpu_seconds: 0.5, memory_mb: 128, ..Limits::default() };
    // These tests give programs any text, not only puzzles.
    exercise.task.contracts.values_mut().for_each(|contract| contract.layout.input = None);
    exercise
}

pub(super) struct Trial {
    runner: Runner,
    exercise: Exercise,
    is_called: bool,
}

impl Trial {
    /// Nothing if the language is not installed.
    pub fn try_of(exercise: &str, files: &[(&str, &str)]) -> Option<Result<Self, BuildError>> {
        Self::edited(exercise, files, |program| program)
    }

    /// `edit` changes the program before it is built.
    pub fn edited(
        exercise: &str,
        files: &[(&str, &str)],
        edit: fn(Program) -> Program,
    ) -> Option<Result<Self, BuildError>> {
        let files: Vec<_> =
            files.iter().map(|&(path, text)| FileBytes { path: path.into(), bytes: text.into() }).collect();
        let toolchains = Toolchains::new(crate::sandbox::available().unwrap().level, Vec::new());
        let language = Language::of_file(&files[0].path).unwrap();
        let exercise = self::exercise(exercise, language);
        let task = exercise.task.clone();
        if toolchains.toolchain(language).is_err() {
            assert!(std::env::var_os("CI").is_none(), "{} is not installed, and CI needs it", language.id());
            eprintln!("skipped: {} is not installed", language.id());
            return None;
        }
        Some(choose(&files, &task).map(edit).and_then(|program| {
            let runner = Runner::build(&program, &task, &toolchains, Start::Warm)?;
            Ok(Self { runner, exercise, is_called: program.binding.is_some() })
        }))
    }

    #[track_caller]
    pub fn of(exercise: &str, files: &[(&str, &str)]) -> Option<Self> {
        Some(Self::try_of(exercise, files)?.unwrap())
    }

    /// Why the files do not build.
    #[track_caller]
    pub fn refusal(exercise: &str, files: &[(&str, &str)]) -> Option<Diagnostic> {
        match Self::try_of(exercise, files)? {
            Err(BuildError::Broken(_, diagnostic) | BuildError::Mismatch(_, diagnostic)) => Some(diagnostic),
            other => panic!("{:?}", other.err()),
        }
    }

    pub fn run(&mut self, input: &str, start: Start) -> Outcome {
        let puzzle = self.exercise.puzzle().filter(|_| self.is_called);
        let instance =
            puzzle.map_or_else(|| Instance::Text(input.to_owned()), |puzzle| puzzle.instance(input));
        self.runner.run(&instance, start).unwrap()
    }

    pub fn is_warm(&self) -> bool {
        self.runner.can_run_warm()
    }

    /// A run's outcome, which must be the same twice warm and once cold.
    #[track_caller]
    fn agreed(&mut self, input: &str) -> Outcome {
        let [first, second, cold] = [Start::Warm, Start::Warm, Start::Cold]
            .map(|start| Outcome { cpu: Duration::ZERO, ..self.run(input, start) });
        let shown = |outcome: &Outcome| format!("{outcome:?}");
        assert_eq!(shown(&first), shown(&cold), "warm, then cold");
        assert_eq!(shown(&second), shown(&cold), "warm again, then cold");
        assert!(self.is_warm() || !cfg!(unix), "it fell back to cold");
        cold
    }

    /// What the program prints and how it ends, both warm and cold.
    #[track_caller]
    pub fn both(&mut self, input: &str) -> (String, Ending) {
        let outcome = self.agreed(input);
        (String::from_utf8_lossy(&outcome.stdout).into_owned(), outcome.ending)
    }

    /// What a function prints, and what it returns as JSON. The second is empty if it never returns.
    #[track_caller]
    pub fn call(&mut self, input: &str) -> [String; 2] {
        let outcome = self.agreed(input);
        let outputs = outcome.call.and_then(|call| call.outputs).unwrap_or_default();
        [
            String::from_utf8_lossy(&outcome.stdout).into_owned(),
            outputs.iter().map(Value::to_string).collect(),
        ]
    }

    /// What a program that ends normally prints.
    #[track_caller]
    pub fn prints(&mut self, input: &str) -> String {
        let (printed, ending) = self.both(input);
        assert_eq!(ending, Ending::Finished(0), "after printing {printed:?}");
        printed
    }
}

/// The kind of a failure, its line, and its message and detail.
#[track_caller]
pub(super) fn failure(ending: &Ending) -> (&'static str, usize, String) {
    let (kind, diagnostic) = match ending {
        Ending::EndOfInput(diagnostic) => ("end of input", diagnostic),
        Ending::OutOfRange(diagnostic) => ("out of range", diagnostic),
        Ending::Crashed(diagnostic) => ("crash", diagnostic),
        Ending::StackOverflow(diagnostic) => ("stack overflow", diagnostic),
        Ending::Unsupported(diagnostic) => ("unsupported", diagnostic),
        other => panic!("{other:?}"),
    };
    let line = diagnostic.location.as_ref().map_or(0, |location| location.line);
    (kind, line, format!("{}\n{}", diagnostic.message, diagnostic.detail))
}
