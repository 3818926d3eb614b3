//! Reads rustc's errors, which it writes as JSON, and how a run of the program ended.

use serde::Deserialize;

use super::manifest::Manifest;
use super::ours::Library;
use crate::language::crash::{Crash, CrashKind, by_signal};
use crate::language::{BuildContext, BuildError, Built, SourceListing};
use crate::model::{Diagnostic, Ending, Language, Location};
use crate::sandbox::{Command, End, Exit, SandboxError};
use crate::text::{clip, count, excerpt};

/// Students use these and hand in only `main.rs`.
const POPULAR_CRATES: &[&str] =
    &["rand", "text_io", "proconio", "itertools", "regex", "colored", "anyhow", "clap"];

/// rustc's codes for a call whose arguments or result do not have the types that they must.
const TYPE_ERRORS: &[&str] =
    &["E0061", "E0106", "E0261", "E0277", "E0282", "E0283", "E0284", "E0308", "E0599", "E0790"];

#[derive(Deserialize)]
struct Message {
    message: String,
    level: String,
    code: Option<ErrorCode>,
    spans: Vec<Span>,
    children: Vec<Message>,
}

#[derive(Deserialize)]
struct ErrorCode {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: usize,
    is_primary: bool,
    label: Option<String>,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

fn errors(exit: &Exit) -> Vec<Message> {
    let all = exit
        .stderr
        .split(|&byte| byte == b'\n')
        .filter_map(|line| serde_json::from_slice::<Message>(line).ok());
    all.filter(|one| one.level.starts_with("error") && !one.message.starts_with("aborting due to")).collect()
}

/// Whether this rustc is older than the edition that it was asked for.
pub fn lacks_the_edition(exit: &Exit) -> bool {
    let refusals =
        ["argument for `--edition`", "--edition must be", "crate requires edition", "is unstable and only"];
    let said = String::from_utf8_lossy(&exit.stderr);
    let first = said.lines().next().unwrap_or_default();
    refusals.iter().any(|words| first.contains(words))
}

pub fn may_be_the_edition(exit: &Exit) -> bool {
    let text = String::from_utf8_lossy(&exit.stderr);
    ["edition", "Rust 2024", "keyword", "E0782", "E0432", "E0658", "E0597"]
        .iter()
        .any(|word| text.contains(word))
}

/// For a function that compiles by itself, but not with the code that calls it.
pub fn explain_call(context: &BuildContext, exit: &Exit) -> BuildError {
    let errors = errors(exit);
    let is_of_types =
        |error: &Message| error.code.as_ref().is_some_and(|it| TYPE_ERRORS.contains(&&*it.code));
    match errors.iter().find(|error| !is_of_types(error)) {
        None if !errors.is_empty() => context.broken(context.signature_mismatch()),
        other => {
            let caller =
                if context.binding().is_some() { "the Rust harness" } else { "the exercise's Rust driver" };
            let said = first_words(context, other, exit);
            SandboxError(format!("{caller} does not compile with this function: {said}")).into()
        }
    }
}

/// The error's message, or else how what rustc printed begins.
fn first_words(context: &BuildContext, error: Option<&Message>, exit: &Exit) -> String {
    let said = error.map_or_else(|| String::from_utf8_lossy(&exit.stderr), |it| it.message.as_str().into());
    excerpt(&context.listing().strip(&said), 4)
}

pub fn explain(context: &BuildContext, manifest: &Manifest, exit: &Exit) -> BuildError {
    let (listing, errors) = (context.listing(), errors(exit));
    let is_missing = |name: &&str| {
        let names = |error: &Message| {
            error.message.contains(&format!("`{name}`")) || error.message.contains(&format!("`{name}::"))
        };
        errors
            .iter()
            .any(|error| names(error) && ["crate", "import"].iter().any(|word| error.message.contains(word)))
    };
    if let Some(name) = manifest
        .dependencies
        .iter()
        .map(String::as_str)
        .chain(POPULAR_CRATES.iter().copied())
        .find(is_missing)
    {
        let reason =
            format!("it uses the crate {}, and the grader has only the standard library", clip(name, 60));
        return BuildError::NeedsReview(Some(Language::Rust), reason);
    }
    // An error that is about no line of code is about the linker, or the course's flags.
    let has_flags = context.task.build_flags.contains_key(&Language::Rust);
    let is_the_students =
        |first: &&Message| !first.spans.is_empty() || !(has_flags || first.message.contains("link"));
    let Some(first) = errors.first().filter(is_the_students) else {
        let flags = if has_flags { " with `build.flags.rust`" } else { "" };
        let said = first_words(context, errors.first(), exit);
        return SandboxError(format!("rustc failed{flags}: {said}")).into();
    };
    let primary = first.spans.iter().find(|span| span.is_primary);
    let mut outward =
        std::iter::successors(primary, |span| span.expansion.as_ref().map(|macro_use| &macro_use.span));
    let location = outward.find_map(|span| listing.location(&span.file_name, span.line_start));
    let mut more = Vec::new();
    for span in &first.spans {
        let Some(label) = &span.label else { continue };
        match listing.location(&span.file_name, span.line_start) {
            Some(place) if Some(&place) != location.as_ref() => more.push(format!("{label} ({place})")),
            _ => more.push(label.clone()),
        }
    }
    more.extend(
        first
            .children
            .iter()
            .filter(|child| child.level == "help")
            .map(|child| format!("help: {}", child.message)),
    );
    more.truncate(4);
    if errors.len() > 1 {
        more.push(format!("The compiler found {} after this one.", count(errors.len() - 1, "more error")));
    }
    context.broken(listing.diagnostic(&first.message, location, &excerpt(&more.join("\n"), 8)))
}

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
    may_fork: bool,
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
        // What unset memory holds, which only unsafe code can read, would differ between warm and cold.
        let may_fork = Library::needed(context).contains(&Library::Server) && !has_unsafe;
        let signature_mismatch = context.signature_mismatch();
        Self { command, listing, overflow, signature_mismatch, has_unsafe, may_fork }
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

    /// `runtime/serve.rs` makes the program its own server.
    fn warm(&self) -> Option<Command> {
        self.may_fork.then(|| self.command.clone())
    }

    fn ending(&self, exit: &mut Exit) -> Ending {
        if Crash::take(exit, &self.listing).is_some_and(|crash| crash.kind == CrashKind::SignatureMismatch) {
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
