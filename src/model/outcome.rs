//! What a program did with one input, before anyone judges it.

use std::ops::Div;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Language, Value};

#[derive(Debug, Clone, PartialEq)]
pub struct Outcome {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// The program's own words: no scratch paths and no frames of ours.
    pub stderr: String,
    pub cpu: Duration,
    /// `None` for a whole program, and for a function that an exercise's own driver called.
    pub call: Option<CallOutcome>,
}

/// One call of a student's function, and what came of it.
#[derive(Debug, Clone, PartialEq)]
pub struct CallOutcome {
    /// As the student would write it: `findPath(maze, 1, 2)`.
    pub shown: String,
    pub language: Language,
    /// What Hanoi's first, spare and last peg were passed as.
    pub pegs: Vec<Value>,
    /// What it returned: no value, one, or MATLAB's several. `None` if it never returned.
    pub outputs: Option<Vec<Value>>,
    pub changed: Vec<Changed>,
}

/// A value that a call changed, by its name in the contract.
#[derive(Debug, Clone, PartialEq)]
pub struct Changed {
    pub name: String,
    pub after: Value,
}

impl Outcome {
    /// Whether its output is all that the program meant to print.
    pub fn ran_to_the_end(&self) -> bool {
        matches!(self.ending, Ending::Finished(_) | Ending::EndOfInput(_))
    }

    pub fn has_timed_out(&self) -> bool {
        matches!(self.ending, Ending::Timeout(..))
    }

    /// Of a program that printed this and ended well.
    pub fn of_output(stdout: Vec<u8>) -> Self {
        Self { ending: Ending::Finished(0), stdout, stderr: String::new(), cpu: Duration::ZERO, call: None }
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
    /// A function could not be given this case, or ended the program where it should have returned.
    NoReturn(Diagnostic),
    MemoryLimit,
    OutputLimit,
    /// Needs something that is fair to use but that this grader cannot supply. A person must look.
    Unsupported(Diagnostic),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Clock {
    Cpu,
    Wall,
    /// Either, cut short because another case had used up a whole limit.
    Short,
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

/// An amount of time on each clock.
#[derive(Debug, Clone, Copy)]
pub struct TimeLimit {
    pub cpu: Duration,
    pub wall: Duration,
}

impl TimeLimit {
    pub fn on(self, clock: Clock) -> Duration {
        if clock == Clock::Wall { self.wall } else { self.cpu }
    }

    /// At most this much CPU time. The wall time stays, so that a program which sleeps loses nothing.
    pub fn with_cpu(self, cpu: Duration) -> Self {
        Self { cpu: cpu.min(self.cpu), ..self }
    }

    /// At most this much CPU time, and the same share of the wall time.
    pub fn scaled_to(self, cpu: Duration) -> Self {
        if cpu >= self.cpu {
            self
        } else {
            Self { cpu, wall: self.wall.mul_f64(cpu.div_duration_f64(self.cpu)) }
        }
    }
}

impl Div<u32> for TimeLimit {
    type Output = Self;

    fn div(self, parts: u32) -> Self {
        Self { cpu: self.cpu / parts, wall: self.wall / parts }
    }
}
