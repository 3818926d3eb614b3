//! An instructor's exercise with only a few cases, so that a test runs few programs.

use super::TestDir;

/// Builds an exercise that extends a built-in one and replaces its cases:
/// `Course::new("hanoi").settings("points = 30").case("three", "3\n").create()`.
pub struct Course {
    extends: String,
    folder: String,
    settings: String,
    cases: Vec<(String, String)>,
}

impl Course {
    pub fn new(extends: &str) -> Self {
        Self { extends: extends.into(), folder: "hw".into(), settings: String::new(), cases: Vec::new() }
    }

    /// The exercise's folder, if it is not `hw`.
    pub fn folder(mut self, folder: &str) -> Self {
        self.folder = folder.into();
        self
    }

    /// Adds lines to `exercise.toml`.
    pub fn settings(mut self, lines: &str) -> Self {
        self.settings += lines;
        if !lines.ends_with('\n') {
            self.settings.push('\n');
        }
        self
    }

    /// Adds a case. A name such as `hidden/exam` makes it a hidden one.
    pub fn case(mut self, name: &str, input: &str) -> Self {
        self.cases.push((name.into(), input.into()));
        self
    }

    pub fn cases(self, cases: &[(&str, &str)]) -> Self {
        cases.iter().fold(self, |course, (name, input)| course.case(name, input))
    }

    /// Writes the exercise into a new scratch folder.
    pub fn create(self) -> TestDir {
        let dir = TestDir::new();
        self.write_to(&dir);
        dir
    }

    pub fn write_to(self, dir: &TestDir) {
        let Self { extends, folder, settings, cases } = self;
        let settings = format!("extends = \"{extends}\"\nbuiltin_cases = false\n{settings}");
        dir.write(&format!("{folder}/exercise.toml"), settings);
        for (name, input) in cases {
            dir.write(&format!("{folder}/fixtures/{name}.in"), input);
        }
    }
}
