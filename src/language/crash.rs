//! The crash report that our code in every language leaves at the end of standard error.
//!
//! After `MARK` come the kind of crash, the message, and the frames, innermost first. A frame is a file, a
//! line, a function and how often it was on the stack (0 if that is not known), with tabs between:
//!
//! ```text
//! out-of-range
//! IndexError: list index out of range
//! blobs.py    7    fill    1
//! blobs.py    9    fill    3
//! ```
//!
//! The student is shown the message, line 7, and "called from blobs.py line 9, in fill (3 times)".

use super::SourceListing;
use crate::model::{Diagnostic, Ending, Location};
use crate::sandbox::Exit;

const MARK: &[u8] = b"\n\x1egradewright\n";
const MOST_CALLERS: usize = 4;

/// Whether a server gave up on this case, so that it and all later ones must run cold.
pub(super) fn needs_cold(exit: &Exit) -> bool {
    exit.stderr.ends_with(&[MARK, b"cold\n\n"].concat())
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum CrashKind {
    /// Any error that has no kind of its own.
    Error,
    EndOfInput,
    OutOfRange,
    StackOverflow,
    Memory,
    /// The program needs something that the grader lacks.
    Unsupported,
    /// The function cannot be called as the driver calls it.
    SignatureMismatch,
    /// A C function's array has fewer columns than the case.
    ArrayTooNarrow,
    /// The exercise's driver or our own harness is at fault.
    Driver,
    Abort,
    /// The runtime's own name for an error, such as a Java class, which the language's `errors.rs` reads.
    Named(String),
}

impl CrashKind {
    fn parse(word: &str) -> Self {
        match word {
            "crash" => Self::Error,
            "end-of-input" => Self::EndOfInput,
            "out-of-range" => Self::OutOfRange,
            "stack-overflow" => Self::StackOverflow,
            "memory" => Self::Memory,
            "unsupported" => Self::Unsupported,
            "misshapen" => Self::SignatureMismatch,
            "narrow" => Self::ArrayTooNarrow,
            "driver" => Self::Driver,
            "abort" => Self::Abort,
            name => Self::Named(name.to_owned()),
        }
    }

    pub fn ending(&self, diagnostic: Diagnostic) -> Ending {
        match self {
            Self::EndOfInput => Ending::EndOfInput(diagnostic),
            Self::OutOfRange => Ending::OutOfRange(diagnostic),
            Self::StackOverflow => Ending::StackOverflow(diagnostic),
            Self::Memory => Ending::MemoryLimit,
            Self::Unsupported => Ending::Unsupported(diagnostic),
            _ => Ending::Crashed(diagnostic),
        }
    }
}

pub(super) struct Crash {
    pub kind: CrashKind,
    pub message: String,
    /// Innermost first, and each once.
    pub frames: Vec<Frame>,
}

pub(super) struct Frame {
    /// The file as the runtime names it. In Java, the class.
    pub origin: String,
    /// The student's file, if the frame is in one.
    pub file: Option<String>,
    pub line: Option<usize>,
    /// Empty outside any function.
    pub function: String,
    pub times: usize,
}

impl Frame {
    fn parse(text: &str, file_of: impl Fn(&str) -> Option<String>) -> Option<Self> {
        let [origin, line, function, times] = text.split('\t').collect::<Vec<_>>()[..] else { return None };
        Some(Self {
            origin: origin.to_owned(),
            file: file_of(origin),
            line: line.parse().ok(),
            function: function.to_owned(),
            times: times.parse().ok()?,
        })
    }

    pub fn location(&self) -> Option<Location> {
        Some(Location { file: self.file.clone()?, line: self.line? })
    }

    fn is_same_call(&self, other: &Self) -> bool {
        (&self.origin, self.line, &self.function) == (&other.origin, other.line, &other.function)
    }
}

impl Crash {
    /// Takes the report, if there is one, out of the run's standard error.
    pub fn take(exit: &mut Exit, listing: &SourceListing) -> Option<Self> {
        Self::take_with(exit, |origin| Some(listing.source(origin)?.path.clone()))
    }

    /// For a runtime that has its own names for the student's files: `file_of` translates them.
    pub fn take_with(exit: &mut Exit, file_of: impl Fn(&str) -> Option<String>) -> Option<Self> {
        let start = exit.stderr.windows(MARK.len()).rposition(|window| window == MARK)?;
        let report = exit.stderr.split_off(start);
        let report = String::from_utf8_lossy(&report[MARK.len()..]);
        let mut lines = report.lines();
        let kind = CrashKind::parse(lines.next()?);
        let message = lines.next()?.to_owned();
        let mut frames: Vec<Frame> = Vec::new();
        for line in lines {
            let Some(frame) = Frame::parse(line, &file_of) else {
                // Another thread may go on printing after the report.
                exit.stderr.extend(format!("{line}\n").bytes());
                continue;
            };
            match frames.iter_mut().find(|known| known.is_same_call(&frame)) {
                Some(known) => known.times = known.times.saturating_add(frame.times),
                None => frames.push(frame),
            }
        }
        Some(Self { kind, message, frames })
    }

    /// The frames at a line of the student's.
    pub fn own_frames(&self) -> impl DoubleEndedIterator<Item = (&Frame, Location)> {
        self.frames.iter().filter_map(|frame| Some((frame, frame.location()?)))
    }

    /// The frames inside the library function that the student's code called, innermost first.
    pub fn library_frames(&self) -> impl Iterator<Item = &Frame> {
        self.frames.iter().take_while(|frame| frame.file.is_none())
    }

    /// `message` at the student's innermost line, with the calls that led there, and `advice`.
    pub fn with_callers(&self, listing: &SourceListing, message: &str, advice: &str) -> Diagnostic {
        let mut own = self.own_frames();
        let innermost = own.next().map(|(_, location)| location);
        let mut more = String::new();
        for (frame, location) in own.take(MOST_CALLERS) {
            more += &format!("called from {location}");
            if !frame.function.is_empty() {
                more += &format!(", in {}", frame.function);
            }
            if frame.times > 1 {
                more += &format!(" ({} times)", frame.times);
            }
            more.push('\n');
        }
        listing.diagnostic(message, innermost, &(more + advice))
    }

    /// A stack overflow is shown at the call that repeats most, and any other crash where it happened.
    pub fn diagnostic(&self, listing: &SourceListing, advice: &str) -> Diagnostic {
        let most_repeated = self.own_frames().rev().max_by_key(|(frame, _)| frame.times);
        let Some((frame, location)) = most_repeated.filter(|_| self.kind == CrashKind::StackOverflow) else {
            return self.with_callers(listing, &self.message, advice);
        };
        let mut more = String::new();
        if frame.times > 1 && !frame.function.is_empty() {
            more = format!("This call in {} repeats until the stack is full.\n", frame.function);
        }
        listing.diagnostic(&self.message, Some(location), &(more + advice))
    }

    pub fn ending(&self, listing: &SourceListing, advice: &str) -> Ending {
        self.kind.ending(self.diagnostic(listing, advice))
    }
}

/// What the report says, if it blames our own code or the exercise's driver.
pub(super) fn graders_fault(exit: &Exit) -> Option<String> {
    let start = exit.stderr.windows(MARK.len()).rposition(|window| window == MARK)?;
    let report = String::from_utf8_lossy(&exit.stderr[start + MARK.len()..]);
    let mut lines = report.lines();
    (CrashKind::parse(lines.next()?) == CrashKind::Driver).then(|| lines.next().map(String::from))?
}

/// For a runtime that died without a report.
pub(super) fn by_signal(signal: i32) -> Ending {
    let name = match signal {
        6 => " (abort)",
        9 => " (kill)",
        11 => " (segmentation fault)",
        _ => "",
    };
    Ending::Crashed(Diagnostic {
        message: format!("ended by signal {signal}{name}"),
        ..Diagnostic::default()
    })
}
