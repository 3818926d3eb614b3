//! A compiled Rust program, and how a run of it ended.

use crate::language::crash::{Crash, by_signal};
use crate::language::{BuildContext, Built, SourceListing};
use crate::model::{Diagnostic, Ending, Location};
use crate::sandbox::{Command, End, Exit};

const PANIC_STATUS: i32 = 101;
const SIGSEGV: i32 = 11;
const OUT_OF_RANGE: &[&str] =
    &["index out of bounds", "out of range for", "attempt to subtract with overflow", "is out of bounds"];

pub struct Executable {
    command: Command,
    listing: SourceListing,
    overflow: Diagnostic,
    signature_mismatch: Diagnostic,
    has_unsafe: bool,
}

impl Executable {
    pub fn new(context: &BuildContext, command: Command) -> Self {
        let (listing, program) = (context.listing(), context.program);
        // Rust says nothing of where its stack ran out, but most programs have only one candidate.
        let overflow = match program.outline.recursive_calls(program.root)[..] {
            [(ref name, ref call)] => listing.diagnostic(
                "stack overflow",
                Some(call.clone()),
                &format!("This call in {name} repeats until the stack is full."),
            ),
            [(ref name, ref call), ref rest @ ..] if rest.iter().all(|(other, _)| other == name) => listing
                .diagnostic(
                    "stack overflow",
                    Some(call.clone()),
                    &format!("Calls such as this one in {name} repeat until the stack is full."),
                ),
            _ => listing.diagnostic("stack overflow", None, ""),
        };
        let has_unsafe = program.sources.iter().any(|source| source.text.contains("unsafe"));
        Self { command, listing, overflow, signature_mismatch: context.signature_mismatch(), has_unsafe }
    }

    /// `report` starts with the line that says `panicked at`.
    fn panic(&self, report: &str) -> Ending {
        let mut lines = report.lines();
        let rest = lines.next().and_then(|head| head.split_once("panicked at ")).map_or("", |(_, rest)| rest);
        // Before Rust 1.73 the message came first, on the same line.
        let (message, place) = match rest.strip_prefix('\'').and_then(|rest| rest.rsplit_once("', ")) {
            Some(both) => both,
            None => (lines.next().unwrap_or("panicked"), rest.trim_end_matches(':')),
        };
        let location = match place.rsplitn(3, ':').collect::<Vec<_>>()[..] {
            [_, line, file] => line.parse().ok().and_then(|line| self.listing.location(file, line)),
            _ => None,
        };
        let statement = location.as_ref().map(|location| self.statement(location)).unwrap_or_default();
        let location = location.filter(|location| self.listing.quote(location).is_some());
        let diagnostic = self.listing.diagnostic(message, location, "");
        let takes_input = statement.contains(".next()")
            && ["stdin", "lines", "input", "bytes"].iter().any(|it| statement.contains(it));
        if OUT_OF_RANGE.iter().any(|words| message.contains(words)) {
            Ending::OutOfRange(diagnostic)
        } else if message.contains("kind: Empty")
            || message.contains("UnexpectedEof")
            || (takes_input && !message.contains("Error"))
        {
            Ending::EndOfInput(diagnostic)
        } else if message.contains("capacity overflow") {
            Ending::MemoryLimit
        } else {
            Ending::Crashed(diagnostic)
        }
    }

    /// The line, with those before it that its chain of calls starts on.
    fn statement(&self, location: &Location) -> String {
        let text = self.listing.source(&location.file).map_or("", |source| &source.text);
        let lines: Vec<&str> = text.lines().take(location.line).map(str::trim).collect();
        let start = lines.iter().rposition(|line| !line.starts_with('.')).unwrap_or(0);
        lines[start..].concat()
    }
}

impl Built for Executable {
    fn cold(&self) -> Command {
        self.command.clone()
    }

    fn ending(&self, exit: &mut Exit) -> Ending {
        if Crash::take(exit, &self.listing).is_some_and(|crash| crash.kind == "misshapen") {
            return Ending::Crashed(self.signature_mismatch.clone());
        }
        let said = String::from_utf8_lossy(&exit.stderr).into_owned();
        // The runtime's report, from the start of the line that holds `words`, is taken out of what is shown.
        let mut report = |words: &str| {
            let start = said[..said.find(words)?].rfind('\n').map_or(0, |end| end + 1);
            exit.stderr = said[..start].trim_end().as_bytes().to_vec();
            Some(&said[start..])
        };
        match exit.end {
            End::Exited(PANIC_STATUS) => {
                report("panicked at ").map_or(Ending::Finished(PANIC_STATUS), |it| self.panic(it))
            }
            End::Exited(status) => Ending::Finished(status),
            _ if report("has overflowed its stack").is_some() => Ending::StackOverflow(self.overflow.clone()),
            _ if report("memory allocation of ").is_some() => Ending::MemoryLimit,
            // Without /proc the runtime cannot tell, but safe Rust has no other way to get here.
            End::Signalled(SIGSEGV) if !self.has_unsafe => Ending::StackOverflow(self.overflow.clone()),
            End::Signalled(signal) => report("panicked at ").map_or(by_signal(signal), |it| self.panic(it)),
            End::OverLimit(_) => Ending::MemoryLimit,
        }
    }
}
