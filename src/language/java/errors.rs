//! What `javac` and the JVM say, turned into the student's own files and lines.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::layout::JavaFile;
use crate::language::{BuildContext, BuildError, SourceListing};
use crate::model::{Diagnostic, Ending, Language, Location};
use crate::sandbox::{End, Exit};
use crate::text::{count, decode, excerpt};

/// Written by `Crash.java`.
const MARKER: &str = "\n\u{1}crash\n";

static COMPILE_ERROR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^(.+\.java):(\d+): error: (.*)\n?").expect("a valid pattern"));

/// Signs of a library that is not installed, or of a newer Java than this one.
static BEYOND_US: LazyLock<Regex> = LazyLock::new(|| {
    let library =
        r"package (?:javafx|org\.junit|junit|org\.apache|com\.google|edu\.princeton|acm|lombok)\S* does not";
    let syntax = r"preview feature|not supported in -source";
    let method =
        r"symbol: +method (?:getFirst|getLast|removeFirst|removeLast|addFirst|addLast|reversed)\(.*\n.*List<";
    Regex::new(&format!("{library}|{syntax}|{method}|symbol: +variable IO\n")).expect("a valid pattern")
});

/// The first of the compiler's errors.
pub fn refused(context: &BuildContext, units: &[JavaFile], messages: &str) -> BuildError {
    let listing = context.listing();
    let mut errors = COMPILE_ERROR.captures_iter(messages);
    let Some(first) = errors.next() else {
        return context.broken(listing.diagnostic(
            "the program does not compile",
            None,
            &excerpt(messages, 8),
        ));
    };
    let later: Vec<usize> = errors.filter_map(|error| Some(error.get(0)?.start())).collect();
    let whole = first.get(0).map_or(0..0, |whole| whole.range());
    let end = later.first().copied().unwrap_or(messages.len());
    let unit = units.iter().find(|unit| first[1].replace('\\', "/").ends_with(&unit.path));
    let source = unit.map(|unit| &context.program.sources[unit.source]);
    let location =
        source.map(|source| Location { file: source.path.clone(), line: first[2].parse().unwrap_or(1) });

    // Each error quotes the line and marks the column, then may say more.
    let explained = messages[whole.end..end].lines().skip_while(|line| line.trim() != "^").skip(1);
    let mut more: Vec<String> =
        explained.filter(|line| line.starts_with(' ')).take(6).map(|line| line.trim().to_owned()).collect();
    if !later.is_empty() {
        more.push(format!("({} after this one)", count(later.len(), "more error")));
    }
    let is_classless = unit.is_some_and(|unit| unit.name.starts_with("Unnamed"))
        && source.is_some_and(|source| source.text.contains("void main"))
        && first[3].starts_with("class, interface");
    if is_classless || BEYOND_US.is_match(&messages[whole.start..end]) {
        let place = location.map(|location| format!("{location}: ")).unwrap_or_default();
        let reason =
            format!("it needs a library or a newer Java than this machine has ({place}{})", &first[3]);
        return BuildError::NeedsReview(Some(Language::Java), reason);
    }
    context.broken(listing.diagnostic(&first[3], location, &more.join("\n")))
}

/// Reads crashes.
pub struct Crashes {
    pub listing: SourceListing,
    /// The student's file for each of their classes.
    pub files: HashMap<String, String>,
    pub signature_mismatch: Diagnostic,
}

struct Frame<'a> {
    class: &'a str,
    method: &'a str,
    location: Option<Location>,
    repeats: bool,
}

impl Crashes {
    pub fn ending(&self, exit: &mut Exit) -> Ending {
        let stderr = decode(&exit.stderr);
        let (before, report) = stderr.split_once(MARKER).unwrap_or((&stderr, ""));
        let mut lines = report.lines();
        let thrown = lines.next().zip(lines.next());
        let (frames, after): (Vec<&str>, Vec<&str>) = lines.partition(|line| line.starts_with('\u{1}'));
        let own = before.lines().chain(after).filter(|line| !is_our_frame(line));
        exit.stderr = self.listing.strip(&own.flat_map(|line| [line, "\n"]).collect::<String>()).into_bytes();
        match (thrown, exit.end) {
            (Some((class, message)), _) => {
                let frames: Vec<Frame> = frames.iter().filter_map(|line| self.frame(line)).collect();
                self.classify(class, message, &frames)
            }
            (None, End::Exited(1)) if stderr.contains("OutOfMemoryError thrown from") => Ending::MemoryLimit,
            (None, End::Exited(status)) => Ending::Finished(status),
            (None, _) => Ending::Crashed(self.listing.diagnostic("Java was ended by a signal", None, "")),
        }
    }

    fn frame<'a>(&self, line: &'a str) -> Option<Frame<'a>> {
        let [class, method, line, times] = line[1..].split('\t').collect::<Vec<_>>()[..] else { return None };
        let place = self.files.get(class).zip(line.parse().ok());
        let location = place.map(|(file, line)| Location { file: file.clone(), line });
        Some(Frame { class, method, location, repeats: times != "1" })
    }

    fn classify(&self, class: &str, message: &str, frames: &[Frame]) -> Ending {
        let name = class.rsplit(['.', '$']).next().unwrap_or(class);
        let said = if message.is_empty() { name.to_owned() } else { format!("{name}: {message}") };
        let own: Vec<(&str, &Location)> =
            frames.iter().filter_map(|frame| Some((frame.method, frame.location.as_ref()?))).collect();
        let diagnostic = |message: &str| {
            let callers =
                own.iter().skip(1).take(5).map(|(method, at)| format!("called from {method} ({at})"));
            let more = callers.collect::<Vec<_>>().join("\n");
            self.listing.diagnostic(message, own.first().map(|(_, at)| (*at).clone()), &more)
        };
        let is_inside = |starts: &[&str]| {
            let mut library = frames.iter().take_while(|frame| frame.location.is_none());
            library.any(|frame| starts.iter().any(|start| frame.class.starts_with(start)))
        };
        match name {
            "Misshapen" if class.starts_with("gradewright.") => {
                Ending::Crashed(self.signature_mismatch.clone())
            }
            "StackOverflowError" => Ending::StackOverflow(self.overflow(frames)),
            "OutOfMemoryError" => Ending::MemoryLimit,
            _ if name == "HeadlessException" || is_inside(&["java.awt.", "javax.swing.", "sun.awt."]) => {
                Ending::Unsupported(diagnostic(
                    "it opens a window (Swing or AWT), and there is no display here",
                ))
            }
            "NullPointerException" if message.contains("java.io.Console") => {
                Ending::Unsupported(diagnostic("it uses System.console(), and there is no terminal here"))
            }
            "IOException" if is_inside(&["java.lang.Process"]) => {
                Ending::Unsupported(diagnostic("it starts another program, which is not installed here"))
            }
            "NoSuchElementException" if is_inside(&["java.util.Scanner"]) => {
                Ending::EndOfInput(diagnostic(&format!("{name}: the Scanner has no input left to read")))
            }
            "EOFException" => Ending::EndOfInput(diagnostic(&said)),
            "NullPointerException" if message.contains("readLine()\" is null") => {
                Ending::EndOfInput(diagnostic(&said))
            }
            "NumberFormatException" if matches!(message, "null" | "Cannot parse null string") => {
                Ending::EndOfInput(diagnostic(&said))
            }
            _ if name.ends_with("IndexOutOfBoundsException") => Ending::OutOfRange(diagnostic(&said)),
            _ => Ending::Crashed(diagnostic(&said)),
        }
    }

    /// Where the stack happened to end differs from run to run, so only the calls that repeat are shown.
    fn overflow(&self, frames: &[Frame]) -> Diagnostic {
        let repeating = frames.iter().filter(|frame| frame.repeats);
        let mut calls: Vec<_> =
            repeating.filter_map(|frame| Some((frame.location.clone()?, frame.method))).collect();
        calls.sort_by(|(a, _), (b, _)| (&a.file, a.line).cmp(&(&b.file, b.line)));
        let Some((first, method)) = calls.first() else {
            return self.listing.diagnostic("StackOverflowError", None, "");
        };
        let others: Vec<String> =
            calls[1..].iter().take(4).filter_map(|(at, _)| self.listing.quote(at)).collect();
        let message = format!("{method} is called again and again (StackOverflowError)");
        self.listing.diagnostic(&message, Some(first.clone()), &others.join("\n"))
    }
}

/// A line of a stack trace that the student printed, below their own code.
fn is_our_frame(line: &str) -> bool {
    let ours = [
        "gradewright.",
        "jdk.internal.reflect.",
        "sun.reflect.",
        "java.lang.reflect.",
        "java.lang.Thread.run",
    ];
    line.starts_with("\tat ") && ours.iter().any(|name| line.contains(name))
}
