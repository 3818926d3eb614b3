//! The account of a crash that our Python and JavaScript launchers leave at the end of standard error.
//!
//! After `MARK` come a line with the kind of crash, a line with the message, and the student's frames,
//! innermost first and each once: file, line, function and how often it was on the stack, with tabs between.

use super::SourceListing;
use crate::model::{Diagnostic, Ending, Location};
use crate::sandbox::Exit;

const MARK: &[u8] = b"\n\x1egradewright\n";
const MOST_CALLERS: usize = 4;

pub(super) struct Crash {
    pub kind: String,
    pub message: String,
    frames: Vec<Frame>,
}

struct Frame {
    location: Location,
    function: String,
    times: usize,
}

impl Crash {
    /// Takes the account, if there is one, out of the run's standard error.
    pub fn take(exit: &mut Exit, listing: &SourceListing) -> Option<Self> {
        let start = exit.stderr.windows(MARK.len()).rposition(|window| window == MARK)?;
        let account = exit.stderr.split_off(start);
        let account = String::from_utf8_lossy(&account[MARK.len()..]);
        let mut lines = account.lines();
        let (kind, message) = (lines.next()?.to_owned(), lines.next()?.to_owned());
        let frames = lines.filter_map(|line| {
            let [file, line, function, times] = line.split('\t').collect::<Vec<_>>()[..] else { return None };
            let location = listing.location(file, line.parse().ok()?)?;
            Some(Frame { location, function: function.to_owned(), times: times.parse().ok()? })
        });
        Some(Self { kind, message, frames: frames.collect() })
    }

    /// The student's line, the calls that led to it, and `advice`.
    pub fn diagnostic(&self, listing: &SourceListing, advice: &str) -> Diagnostic {
        let mut more = Vec::new();
        let mut frame = self.frames.first();
        if self.kind == "stack-overflow" {
            frame = self.frames.iter().rev().max_by_key(|frame| frame.times);
            let repeated = frame.filter(|frame| frame.times > 1 && !frame.function.is_empty());
            more.extend(
                repeated
                    .map(|frame| format!("This call in {} repeats until the stack is full.", frame.function)),
            );
        } else {
            more.extend(self.frames.iter().skip(1).take(MOST_CALLERS).map(|frame| {
                let within = if frame.function.is_empty() {
                    String::new()
                } else {
                    format!(", in {}", frame.function)
                };
                let times = if frame.times > 1 { format!(" ({} times)", frame.times) } else { String::new() };
                format!("called from {}{within}{times}", frame.location)
            }));
        }
        more.push(advice.to_owned());
        listing.diagnostic(&self.message, frame.map(|frame| frame.location.clone()), &more.join("\n"))
    }

    pub fn ending(&self, listing: &SourceListing, advice: &str) -> Ending {
        let diagnostic = self.diagnostic(listing, advice);
        match self.kind.as_str() {
            "end-of-input" => Ending::EndOfInput(diagnostic),
            "out-of-range" => Ending::OutOfRange(diagnostic),
            "stack-overflow" => Ending::StackOverflow(diagnostic),
            "memory" => Ending::MemoryLimit,
            "unsupported" => Ending::Unsupported(diagnostic),
            _ => Ending::Crashed(diagnostic),
        }
    }
}

/// For a runtime that died without an account.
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
