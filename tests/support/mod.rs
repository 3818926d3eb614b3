//! What the tests share: a scratch folder in which to run the real binary.

pub mod blobs;
mod course;
pub mod language;
pub mod lms;

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub use course::Course;

/// Ends the test early unless these languages or tools are installed: `require!("python", "git")`, or
/// `require!(every language)`. Under `CI` a missing one fails the test.
macro_rules! require {
    (every language) => {
        if !$crate::support::LANGUAGES.into_iter().all($crate::support::has) {
            return;
        }
    };
    ($($needed:expr),+) => {
        if ![$($needed),+].into_iter().all($crate::support::has) {
            return;
        }
    };
}

pub const BINARY: &str = env!("CARGO_BIN_EXE_gradewright");
pub const LANGUAGES: [&str; 7] = ["python", "java", "c", "cpp", "rust", "javascript", "matlab"];
pub const PUZZLES: [&str; 4] = ["hanoi", "maze", "blobs", "sudoku"];

/// A path in the repository.
pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Whether a language or a tool is installed. Under `CI` a missing one fails the test.
pub fn has(needed: &str) -> bool {
    let program = match needed {
        "python" => "python3",
        "java" => "javac",
        "c" => "gcc",
        "cpp" => "g++",
        "rust" => "rustc",
        "javascript" => "node",
        "matlab" => "octave-cli",
        tool => tool,
    };
    let path = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&path).any(|folder| folder.join(program).is_file());
    if !found {
        lacks(&format!("{needed} is not installed"));
    }
    found
}

/// Says that the machine lacks something that this test needs. Under `CI` that fails the test.
pub fn lacks(what: &str) {
    assert!(std::env::var_os("CI").is_none(), "{what}, and CI must run every test");
    report_skip(what);
}

pub fn report_skip(why: &str) {
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    // Written directly, since the harness hides what a passing test prints.
    std::io::stderr().write_all(format!("skipped {test}: {why}\n").as_bytes()).unwrap();
}

/// A scratch folder, which is the working folder of the commands run in it.
pub struct TestDir(tempfile::TempDir);

impl TestDir {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    /// Copies a file or a folder to `to`.
    pub fn copy(&self, from: &Path, to: &str) -> &Self {
        if from.is_dir() {
            for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
                self.copy(&entry.path(), &format!("{to}/{}", entry.file_name().to_string_lossy()));
            }
            return self;
        }
        self.write(to, fs::read(from).unwrap_or_else(|error| panic!("{}: {error}", from.display())))
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn command<S: AsRef<OsStr>>(&self, arguments: impl IntoIterator<Item = S>) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments).current_dir(self.0.path()).stdin(Stdio::null());
        command.env("NO_COLOR", "1").env_remove("GITHUB_STEP_SUMMARY");
        command
    }

    pub fn run<S: AsRef<OsStr>>(&self, arguments: impl IntoIterator<Item = S>) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// The one record that `check EXERCISE PATH FLAGS` gives.
    pub fn check(&self, exercise: &str, path: &str, flags: &[&str]) -> Value {
        self.run([&["check", exercise, path, "--format", "json"], flags].concat()).json()["submissions"][0]
            .take()
    }
}

/// A command that has finished.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Exits with 2 and an error that holds each of `words`.
    #[track_caller]
    pub fn refuses(self, words: &[&str]) {
        let run = self.exits(2);
        for word in words {
            assert!(run.stderr.contains(word), "no {word:?} in:\n{}", run.stderr);
        }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }

    /// A student's first record in the printed JSON.
    #[track_caller]
    pub fn record(&self, student: &str) -> Value {
        let records = self.json()["submissions"].take();
        let found = records.as_array().unwrap().iter().find(|record| record["student"] == student);
        found.unwrap_or_else(|| panic!("no record for {student} in {records:#}")).clone()
    }
}

#[track_caller]
pub fn assert_full_marks(record: &Value) {
    let failed =
        record["cases"].as_array().and_then(|cases| cases.iter().find(|case| case["verdict"] != "pass"));
    assert!(
        record["score"].is_number() && record["score"] == record["max_score"],
        "{} scored {}: reason {}, deductions {}, first failure {failed:#?}",
        record["student"],
        record["score"],
        record["reason"],
        record["deductions"],
    );
}
