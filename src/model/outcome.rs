//! What a program did with one input, before anyone judges it.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq)]
pub struct Outcome {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// The program's own words: no scratch paths and no frames of ours.
    pub stderr: String,
    pub cpu: Duration,
}

impl Outcome {
    /// Of a program that printed this and ended well.
    pub fn of_output(stdout: Vec<u8>) -> Self {
        Self { ending: Ending::Finished(0), stdout, stderr: String::new(), cpu: Duration::ZERO }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Ending {
    /// Ended by itself, with any exit status: a status alone costs nothing.
    Finished(i32),
    /// Failed by reading past the end of its input, as "press Enter to exit" does.
    EndOfInput(Diagnostic),
    /// Failed by indexing outside a list, array or string.
    OutOfRange(Diagnostic),
    Crashed(Diagnostic),
    StackOverflow(Diagnostic),
    Timeout(Clock, Duration),
    MemoryLimit,
    OutputLimit,
    /// Needs something that is fair to use but that this grader cannot supply. A person must look.
    Unsupported(Diagnostic),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Clock {
    Cpu,
    Wall,
}

/// A compiler's or a runtime's complaint.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Diagnostic {
    /// One line, such as `IndexError: list index out of range`.
    pub message: String,
    pub location: Option<Location>,
    /// The lines to show under it: the student's source line, their frames, the repeating call once.
    pub detail: String,
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.message)?;
        self.location.iter().try_for_each(|location| write!(f, " ({location})"))
    }
}

/// A line of a file that the student handed in.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Location {
    pub file: String,
    /// From 1.
    pub line: usize,
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}, line {}", self.file, self.line)
    }
}
