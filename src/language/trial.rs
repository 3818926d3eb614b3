//! For tests that hold a warm run against a cold one. Through the binary, grading would hide a warm fault by
//! running the case again cold.

use super::{BuildError, Runner, Start, Toolchains};
use crate::exercise::{Driver, Task};
use crate::model::{Diagnostic, Ending, FileBytes, InputMode, Language, Limits, Outcome};
use crate::submission::choose;

/// A built-in exercise's task, without the cost of making its cases.
pub fn task(exercise: &str, language: Language) -> Task {
    let path = format!("exercises/{exercise}/drivers/{}.{}", language.id(), language.extensions()[0]);
    let template =
        std::fs::read_to_string(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap();
    let signature = template.lines().find_map(|line| line.split_once("Expects: ")).unwrap().1.to_owned();
    let placeholders = [("first", "A"), ("spare", "B"), ("last", "C"), ("last_peg_last", "1")];
    Task {
        keywords: vec![exercise.to_owned()],
        languages: vec![language],
        form: None,
        functions: vec!["countBlobs".to_owned(), "hanoi".to_owned()],
        drivers: [(language, Driver { template, signature, function_prints: exercise == "hanoi" })].into(),
        provided: Vec::new(),
        input: InputMode::Stdin,
        input_file: "input.txt".to_owned(),
        limits: Limits { cpu_seconds: 0.5, memory_mb: 128, ..Limits::default() },
        placeholders: placeholders.map(|(name, value)| (name.to_owned(), value.to_owned())).into(),
    }
}

pub(super) struct Trial {
    runner: Runner,
}

impl Trial {
    /// Nothing if the language is not installed.
    pub fn try_of(exercise: &str, files: &[(&str, &str)]) -> Option<Result<Self, BuildError>> {
        let files: Vec<_> =
            files.iter().map(|&(path, text)| FileBytes { path: path.into(), bytes: text.into() }).collect();
        let toolchains = Toolchains::new(crate::sandbox::available().unwrap().level, Vec::new());
        let language = Language::of_file(&files[0].path).unwrap();
        let task = task(exercise, language);
        if toolchains.toolchain(language).is_err() {
            assert!(std::env::var_os("CI").is_none(), "{} is not installed, and CI needs it", language.id());
            eprintln!("skipped: {} is not installed", language.id());
            return None;
        }
        let runner = choose(&files, &task)
            .and_then(|program| Runner::build(&program, &task, &toolchains, Start::Warm));
        Some(runner.map(|runner| Self { runner }))
    }

    #[track_caller]
    pub fn of(exercise: &str, files: &[(&str, &str)]) -> Option<Self> {
        Some(Self::try_of(exercise, files)?.unwrap())
    }

    /// Why the files do not build.
    #[track_caller]
    pub fn refusal(exercise: &str, files: &[(&str, &str)]) -> Option<Diagnostic> {
        match Self::try_of(exercise, files)? {
            Err(BuildError::Broken(_, diagnostic)) => Some(diagnostic),
            other => panic!("{:?}", other.err()),
        }
    }

    pub fn run(&mut self, input: &str, start: Start) -> Outcome {
        self.runner.run(input, start).unwrap()
    }

    pub fn is_warm(&self) -> bool {
        self.runner.can_run_warm()
    }

    /// What the program prints and how it ends, which must be the same twice warm and once cold.
    #[track_caller]
    pub fn both(&mut self, input: &str) -> (String, Ending) {
        let [first, second, cold] = [Start::Warm, Start::Warm, Start::Cold].map(|start| {
            let outcome = self.run(input, start);
            (String::from_utf8_lossy(&outcome.stdout).into_owned(), outcome.ending, outcome.stderr)
        });
        assert_eq!(first, cold, "warm, then cold");
        assert_eq!(second, cold, "warm again, then cold");
        assert!(self.is_warm() || !cfg!(unix), "it fell back to cold");
        (cold.0, cold.1)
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
