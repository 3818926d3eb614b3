//! What a judge says of one outcome.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Diagnostic, FaultKind, Location, Wording};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "Verdict")]
pub enum VerdictKind {
    Pass,
    WrongAnswer,
    NoAnswer,
    CompileError,
    RuntimeError,
    StackOverflow,
    Timeout,
    MemoryLimit,
    OutputLimit,
    Skipped,
    Undecided,
    GraderError,
}

impl VerdictKind {
    /// The name in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::WrongAnswer => "wrong-answer",
            Self::NoAnswer => "no-answer",
            Self::CompileError => "compile-error",
            Self::RuntimeError => "runtime-error",
            Self::StackOverflow => "stack-overflow",
            Self::Timeout => "timeout",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::Skipped => "skipped",
            Self::Undecided => "undecided",
            Self::GraderError => "grader-error",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Verdict {
    #[serde(rename = "verdict")]
    pub kind: VerdictKind,
    /// One line: the first thing that went wrong, in the puzzle's words. Empty for a pass.
    pub message: String,
    /// Set where one kind of verdict has several causes, so that shrinking can keep to the same one.
    #[serde(skip)]
    pub fault: Option<FaultKind>,
    /// A timeout under the short limit that follows another case's. Left out of `results.json`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[schemars(skip)]
    pub stopped_early: bool,
    /// The line of the program's output that the message is about, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output_line: Option<usize>,
    /// The line of source that the message is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    /// Plain text for a fixed-width font: the fault drawn on the puzzle, a diff, or a compiler's words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drawing: Option<String>,
    /// What the exercise's checker wrote for the instructor alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub judge_message: Option<String>,
    /// The same picture as data, for the HTML report. Left out of `results.json`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub scene: Option<Scene>,
    /// What the instructor could settle to decide an `undecided` case. The record lists them.
    #[serde(skip)]
    pub wordings: Vec<Wording>,
}

impl Verdict {
    pub fn new(kind: VerdictKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            fault: None,
            stopped_early: false,
            output_line: None,
            location: None,
            drawing: None,
            judge_message: None,
            scene: None,
            wordings: Vec::new(),
        }
    }

    /// An answer that breaks one of a puzzle's rules.
    pub fn wrong(fault: FaultKind, message: impl Into<String>) -> Self {
        Self { fault: Some(fault), ..Self::new(VerdictKind::WrongAnswer, message) }
    }

    pub fn of_diagnostic(kind: VerdictKind, diagnostic: &Diagnostic) -> Self {
        let drawing =
            (!diagnostic.detail.trim().is_empty()).then(|| crate::text::excerpt(&diagnostic.detail, 60));
        let message = crate::text::clip(&diagnostic.message, 400);
        Self { location: diagnostic.location.clone(), drawing, ..Self::new(kind, message) }
    }

    pub fn stopped_early() -> Self {
        let message = "was stopped early, because another case had already used up the whole time limit";
        Self { stopped_early: true, ..Self::new(VerdictKind::Timeout, message) }
    }

    /// Whether another case's failure cut this one short, so that the other is the one to explain.
    pub fn is_cut_short(&self) -> bool {
        self.kind == VerdictKind::Skipped || self.stopped_early
    }

    pub fn pass() -> Self {
        Self::new(VerdictKind::Pass, "")
    }

    pub fn passed(&self) -> bool {
        self.kind == VerdictKind::Pass
    }

    /// Whether the program surely failed, as against a case that was not run or not decided.
    pub fn is_failure(&self) -> bool {
        use VerdictKind::{GraderError, Pass, Skipped, Undecided};
        !matches!(self.kind, Pass | Skipped | Undecided | GraderError)
    }
}

/// A failure that a page can draw and step through. Cells are `[row, column]`, from 0.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scene {
    Pegs {
        disks: usize,
        /// First, spare and last, as the student calls them.
        names: [String; 3],
        /// The legal moves before the fault, as two digits each: `02` is from the first peg to the last.
        moves: String,
        /// The move that broke a rule, if one did.
        illegal: Option<[u8; 2]>,
    },
    Grid {
        board: Board,
        /// A character a cell. Maze: `#.SF`, `*` for a mark whose order is unknown, and `%` for one on a
        /// wall. Blobs: `.`, or the blob's letter. Sudoku: the student's digits, `.` for a blank.
        rows: Vec<String>,
        /// The student's steps, in order, up to the fault.
        path: Vec<[usize; 2]>,
        /// A Sudoku's given cells that still hold their clue.
        clues: Vec<[usize; 2]>,
        faults: Vec<[usize; 2]>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Board {
    Maze,
    Blobs,
    Sudoku,
}

/// A known mistake that a submission's behaviour matches.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Mistake {
    #[serde(rename = "mistake")]
    pub name: String,
    /// Gives away no code and nothing of any one case, since that case may be hidden.
    pub hint: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    /// The hint is about recursive calls, and so is false of a program that makes none.
    #[serde(skip)]
    pub presumes_recursion: bool,
}

impl Mistake {
    pub fn new(name: &str, hint: impl Into<String>) -> Self {
        Self { name: name.to_owned(), hint: hint.into(), location: None, presumes_recursion: false }
    }
}
