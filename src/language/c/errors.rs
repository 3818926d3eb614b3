//! Reads the errors of GCC, Clang and the linker, and how a run of the program ended.

use std::ops::RangeInclusive;

use super::line_table::LineTable;
use super::objects;
use crate::language::crash::{Crash, CrashKind, by_signal};
use crate::language::newer::plain_syntax_errors;
use crate::language::{BuildContext, BuildError, Built, OURS, Program, SourceListing};
use crate::model::{Diagnostic, Ending, Location};
use crate::sandbox::{Command, End, Exit, SandboxError};
use crate::text::{clip, count, excerpt};

const UNDEFINED: &[&str] = &["undefined reference to ", "undefined symbol: ", "Undefined symbols"];
const REPEATED: &[&str] = &["multiple definition of ", "duplicate symbol"];
/// The machine's trouble, whatever the program.
const NOT_THE_STUDENTS: &[&str] =
    &["No space left on device", "internal compiler error", "cannot execute", "cannot find -l"];

fn says(exit: &Exit, words: &[&str]) -> bool {
    let text = String::from_utf8_lossy(&exit.stderr);
    words.iter().any(|word| text.contains(word))
}

pub fn is_from_linker(exit: &Exit) -> bool {
    says(exit, &["ld returned", "linker command failed", "collect2:", "-fuse-ld"])
}

pub fn lacks_definition(exit: &Exit) -> bool {
    says(exit, UNDEFINED)
}

/// How far a failed build got: the student's line at its first error, and that error without any guess at a
/// fix. A linker's error is past every line.
pub fn progress(listing: &SourceListing, exit: &Exit) -> (usize, String) {
    let text = listing.strip(&String::from_utf8_lossy(&exit.stderr));
    for line in text.lines() {
        if let (Some((_, message)), Some(location)) = (line.split_once("error: "), place(listing, line)) {
            return (location.line, message.split("; did you").next().unwrap_or(message).to_owned());
        }
    }
    (if is_from_linker(exit) { usize::MAX } else { 0 }, String::new())
}

/// The student's place that a line of the form `file:line:column: text` names.
fn place(listing: &SourceListing, line: &str) -> Option<Location> {
    let line = line.trim_start().trim_start_matches("In file included ").trim_start_matches("from ");
    line.match_indices(':').find_map(|(colon, _)| {
        let number = line[colon + 1..].split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        listing.location(line[..colon].rsplit(": ").next()?.replace("/./", "/").as_str(), number)
    })
}

pub fn explain(context: &BuildContext, exit: &Exit) -> BuildError {
    let listing = context.listing();
    let text = listing.strip(&String::from_utf8_lossy(&exit.stderr));
    // The compiler echoes source behind a gutter, and the student's own text must not pass for a message.
    let is_echo = |line: &&str| {
        line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit()).trim_start().starts_with('|')
    };
    let lines: Vec<&str> = text.lines().filter(|line| !is_echo(line)).collect();
    let trouble = |line: &&&str| {
        place(&listing, line).is_none() && NOT_THE_STUDENTS.iter().any(|words| line.contains(words))
    };
    if let Some(line) = lines.iter().find(trouble) {
        return SandboxError(format!("the compiler failed: {}", clip(line, 200))).into();
    }
    if let Some(diagnostic) = lines.iter().find_map(|line| linker_error(&listing, line)) {
        return context.broken(diagnostic);
    }
    if let Some(fault) = fault_of_course(context, &listing, &lines) {
        return SandboxError(fault).into();
    }
    let imports_module = |at: &Location| listing.quote(at).is_some_and(|line| line.contains("| import std"));
    if let Some(at) = lines.iter().filter_map(|line| place(&listing, line)).find(imports_module) {
        let reason = format!("{at} uses `import std` from C++23, and the grader builds no modules");
        return BuildError::NeedsReview(Some(context.program.language), reason);
    }
    let diagnostic = compile_error(context.program, &listing, &lines);
    context.broken(
        diagnostic.unwrap_or_else(|| listing.diagnostic("the compiler gave up", None, &excerpt(&text, 8))),
    )
}

/// The one error that the student is told of, with its notes and how many more follow.
fn compile_error(program: &Program, listing: &SourceListing, lines: &[&str]) -> Option<Diagnostic> {
    let mut errors: Vec<(usize, &str)> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        if let Some((_, message)) = line.split_once("error: ")
            && !message.contains("ld returned")
        {
            errors.push((index, message));
        }
    }
    // A syntax error that our grammar finds too is one in every version, so it is told before any other.
    let plain = plain_syntax_errors(program.language, listing, &program.outline.syntax_errors(program.root));
    let is_near_one =
        |at: Location| plain.iter().any(|it| it.file == at.file && it.line.abs_diff(at.line) <= 1);
    let first_plain = errors.iter().find(|&&(index, message)| {
        message.starts_with("expected") && place(listing, lines[index]).is_some_and(is_near_one)
    });
    let &(index, message) = first_plain.or(errors.first())?;

    // An error inside the library is reported just after, or just before, the student's line that led to it.
    let location = lines[..=index].iter().rev().chain(&lines[index..]).find_map(|line| place(listing, line));
    let mut more = notes_on_own_lines(listing, &lines[index + 1..]);
    let others = errors.iter().filter(|(other, _)| *other > index).count();
    if others > 0 {
        more.push(format!("The compiler found {} after this one.", count(others, "more error")));
    }
    let without_flag = message.split(" [-").next().unwrap_or(message);
    Some(listing.diagnostic(without_flag, location, &more.join("\n")))
}

/// The first two notes, before the next error, that point into the student's own files.
fn notes_on_own_lines(listing: &SourceListing, after_error: &[&str]) -> Vec<String> {
    let mut notes = Vec::new();
    for line in after_error.iter().take_while(|line| !line.contains("error: ")) {
        if notes.len() < 2
            && !line.contains("reported only once")
            && let Some((_, note)) = line.split_once("note: ")
            && let Some(location) = place(listing, line)
        {
            notes.push(format!("{} ({location})", clip(note.trim(), 160)));
        }
    }
    notes
}

/// An error in the course's own flags or object files.
fn fault_of_course(context: &BuildContext, listing: &SourceListing, lines: &[&str]) -> Option<String> {
    let folder = format!("{OURS}/{}/", objects::FOLDER);
    if let Some(line) = lines.iter().find(|line| line.contains(&folder)) {
        return Some(format!("a provided file cannot be linked: {}", clip(&line.replace(&folder, ""), 200)));
    }
    let language = context.program.language;
    let is_in_no_source = lines.iter().all(|line| place(listing, line).is_none());
    let has_flags = context.task.build_flags.get(&language).is_some_and(|flags| !flags.is_empty());
    let first = lines.first().filter(|_| has_flags && is_in_no_source)?;
    Some(format!("the compiler does not take `build.flags.{}`: {}", language.id(), clip(first, 200)))
}

fn linker_error(listing: &SourceListing, line: &str) -> Option<crate::model::Diagnostic> {
    let name_after = |words: &[&str]| {
        let rest = words.iter().find_map(|words| line.split_once(words))?.1;
        Some(rest.split(['\'', ';']).find(|part| !part.is_empty())?.trim_start_matches('`'))
    };
    let (message, advice) = match (name_after(&UNDEFINED[..2]), name_after(&REPEATED[..1])) {
        (Some(name), _) => (
            format!("{} is used but never defined", name.split('(').next().unwrap_or(name)),
            "Check its spelling and its parameters, and that the file that holds it was handed in.",
        ),
        (_, Some(name)) => {
            (format!("{name} is defined in more than one file"), "Keep one definition, outside any header.")
        }
        _ => return None,
    };
    Some(listing.diagnostic(&message, place(listing, line), advice))
}

const SIGILL: i32 = 4;
const SIGBUS: i32 = 7;
const SIGFPE: i32 = 8;
const SIGSEGV: i32 = 11;

pub struct Executable {
    pub command: Command,
    /// Whether a fork of it behaves as a fresh start does.
    pub may_fork: bool,
    pub lines: LineTable,
    pub listing: SourceListing,
    pub functions: Vec<Extent>,
    pub signature_mismatch: Diagnostic,
    pub note: Option<String>,
}

/// The lines that a function covers.
pub struct Extent {
    name: String,
    file: String,
    lines: RangeInclusive<usize>,
}

pub fn functions(program: &Program) -> Vec<Extent> {
    let extents = program.outline.functions.iter().map(|function| {
        let source = &program.sources[function.file];
        let length = source.text.get(function.bytes.clone()).map_or(0, |text| text.matches('\n').count());
        Extent {
            name: function.name.clone(),
            file: source.path.clone(),
            lines: function.line..=function.line + length,
        }
    });
    extents.collect()
}

impl Built for Executable {
    fn cold(&self) -> Command {
        self.command.clone()
    }

    /// `runtime/serve.c` makes the program its own server.
    fn warm(&self) -> Option<Command> {
        let mut server = self.command.clone();
        // Links once in the server what each fork would otherwise link for itself.
        server.env.push(("LD_BIND_NOW".to_owned(), "1".to_owned()));
        self.may_fork.then_some(server)
    }

    fn ending(&self, exit: &mut Exit) -> Ending {
        let signal = match exit.end {
            End::Signalled(signal) => signal,
            End::Exited(status) => {
                return match Crash::take(exit, &self.listing) {
                    Some(crash) if crash.kind == CrashKind::SignatureMismatch => {
                        Ending::Crashed(self.signature_mismatch.clone())
                    }
                    Some(crash) if crash.kind == CrashKind::ArrayTooNarrow => {
                        crash.ending(&self.listing, "Make the array larger.")
                    }
                    Some(crash) => crash.ending(&self.listing, ""),
                    None => Ending::Finished(status),
                };
            }
            End::OverLimit(_) => return Ending::MemoryLimit,
        };
        self.name_frames(&mut exit.stderr);
        let Some(mut crash) = Crash::take(exit, &self.listing) else { return by_signal(signal) };
        let said = String::from_utf8_lossy(&exit.stderr);
        let (kind, message, advice) = match signal {
            _ if crash.kind == CrashKind::StackOverflow => {
                (CrashKind::StackOverflow, "stack overflow".to_owned(), "")
            }
            // Tracing the calls may itself crash, and so end the program by another signal.
            _ if crash.kind == CrashKind::Abort => abort(&said),
            SIGSEGV | SIGBUS => (
                CrashKind::Error,
                "segmentation fault: the program used memory that is not its own".to_owned(),
                "Look for an index outside an array, or a pointer that was never set.",
            ),
            SIGFPE => (CrashKind::Error, "division by zero".to_owned(), ""),
            SIGILL => (
                CrashKind::Error,
                "illegal instruction".to_owned(),
                "Look for a function that ends without its return.",
            ),
            _ => return by_signal(signal),
        };
        (crash.kind, crash.message) = (kind, message);
        crash.ending(&self.listing, advice)
    }

    fn notes(&self) -> Vec<String> {
        Vec::from_iter(self.note.clone())
    }
}

impl Executable {
    /// Turns the `@address` lines with which our runtime ends its crash report into frames.
    fn name_frames(&self, stderr: &mut Vec<u8>) {
        let mut addresses = Vec::new();
        let mut kept = stderr.len();
        for line in stderr.split_inclusive(|&byte| byte == b'\n').rev() {
            let digits = line.strip_prefix(b"@").and_then(|digits| str::from_utf8(digits).ok());
            let Some(Ok(address)) = digits.map(|digits| u64::from_str_radix(digits.trim_end(), 16)) else {
                break;
            };
            addresses.insert(0, address);
            kept -= line.len();
        }
        stderr.truncate(kept);
        let spans = self.lines.spans_at(&addresses);
        for address in addresses {
            let span = spans.iter().find(|span| span.addresses.contains(&address));
            let location = span.and_then(|span| self.listing.location(&span.file, span.line as usize));
            let Some(Location { file, line }) = location else { continue };
            let function = self.functions.iter().rfind(|it| it.file == file && it.lines.contains(&line));
            let name = function.map_or("", |function| &function.name);
            stderr.extend(format!("{file}\t{line}\t{name}\t1\n").bytes());
        }
    }
}

/// The kind of crash, its message and advice, from what the library said before it gave up.
fn abort(said: &str) -> (CrashKind, String, &'static str) {
    let after = |mark: &str| said.rsplit_once(mark).and_then(|(_, rest)| rest.lines().next()).map(str::trim);
    let thrown =
        after("throwing an instance of ").or(after("exception of type ")).map(|name| name.trim_matches('\''));
    if let Some(thrown) = thrown {
        let what = after("what():").map(|what| format!(": {what}")).unwrap_or_default();
        let kind = match thrown {
            _ if thrown.contains("bad_alloc") => CrashKind::Memory,
            _ if thrown.contains("out_of_range") && !what.contains("sto") => CrashKind::OutOfRange,
            _ => CrashKind::Error,
        };
        return (kind, format!("uncaught {thrown}{what}"), "");
    }
    if said.contains("stack smashing") || said.contains("buffer overflow") {
        return (CrashKind::OutOfRange, "wrote past the end of a local array".to_owned(), "");
    }
    if let Some(condition) = after("Assertion ") {
        return (CrashKind::Error, format!("assertion {condition}"), "");
    }
    if ["free()", "malloc", "corrupt", "munmap_chunk"].iter().any(|word| said.contains(word)) {
        let advice = "The cause is often earlier: a write outside an array, or memory that is freed twice.";
        return (CrashKind::Error, "the program's memory is corrupted".to_owned(), advice);
    }
    (CrashKind::Error, "the program aborted".to_owned(), "")
}
