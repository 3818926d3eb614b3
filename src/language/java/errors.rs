//! What `javac` and the JVM say, turned into the student's own files and lines.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::layout::JavaFile;
use crate::language::crash::{Crash, CrashKind};
use crate::language::{BuildContext, BuildError, SourceListing};
use crate::model::{Diagnostic, Ending, Language, Location};
use crate::sandbox::{End, Exit};
use crate::text::{count, decode, excerpt};

static COMPILE_ERROR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^(.+\.java):(\d+): error: (.*)\n?").expect("a valid pattern"));

/// The sign of a well-known library that is not part of the JDK.
static LIBRARY: LazyLock<Regex> = LazyLock::new(|| {
    let names = r"javafx|org\.junit|junit|org\.apache|com\.google|edu\.princeton|acm|lombok";
    Regex::new(&format!(r"package (?:{names})\S* does not")).expect("a valid pattern")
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
    if LIBRARY.is_match(&first[3]) {
        let place = location.map(|location| format!("{location}: ")).unwrap_or_default();
        let reason = format!("it needs a library that this machine does not have ({place}{})", &first[3]);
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

impl Crashes {
    pub fn ending(&self, exit: &mut Exit) -> Ending {
        let crash = Crash::take_with(exit, |class| self.files.get(class).cloned());
        let stderr = decode(&exit.stderr);
        let own: String = stderr.split_inclusive('\n').filter(|line| !is_our_frame(line)).collect();
        exit.stderr = self.listing.strip(&own).into_bytes();
        match (crash, exit.end) {
            (Some(crash), _) => self.classify(&crash),
            (None, End::Exited(1)) if stderr.contains("OutOfMemoryError thrown from") => Ending::MemoryLimit,
            (None, End::Exited(status)) => Ending::Finished(status),
            (None, _) => Ending::Crashed(self.listing.diagnostic("Java was ended by a signal", None, "")),
        }
    }

    fn classify(&self, crash: &Crash) -> Ending {
        let CrashKind::Named(class) = &crash.kind else { return crash.ending(&self.listing, "") };
        let message = crash.message.as_str();
        let name = class.rsplit(['.', '$']).next().unwrap_or(class);
        let said = if message.is_empty() { name.to_owned() } else { format!("{name}: {message}") };
        let is_inside = |package: &str| crash.library_frames().any(|frame| frame.origin.starts_with(package));
        let opens_window = name == "HeadlessException"
            || ["java.awt.", "javax.swing.", "sun.awt."].into_iter().any(is_inside);
        let (kind, said) = match name {
            "WrongSignature" if class.starts_with("gradewright.") => {
                return Ending::Crashed(self.signature_mismatch.clone());
            }
            "StackOverflowError" => return Ending::StackOverflow(self.overflow(crash)),
            "OutOfMemoryError" => return Ending::MemoryLimit,
            _ if opens_window => {
                (CrashKind::Unsupported, "it opens a window (Swing or AWT), and there is no display here")
            }
            "NullPointerException" if message.contains("java.io.Console") => {
                (CrashKind::Unsupported, "it uses System.console(), and there is no terminal here")
            }
            "IOException" if is_inside("java.lang.Process") => {
                (CrashKind::Unsupported, "it starts another program, which is not installed here")
            }
            "NoSuchElementException" if is_inside("java.util.Scanner") => {
                (CrashKind::EndOfInput, "NoSuchElementException: the Scanner has no input left to read")
            }
            "EOFException" => (CrashKind::EndOfInput, &*said),
            "NullPointerException" if message.contains("readLine()\" is null") => {
                (CrashKind::EndOfInput, &*said)
            }
            "NumberFormatException" if matches!(message, "null" | "Cannot parse null string") => {
                (CrashKind::EndOfInput, &*said)
            }
            _ if name.ends_with("IndexOutOfBoundsException") => (CrashKind::OutOfRange, &*said),
            _ => (CrashKind::Error, &*said),
        };
        let advice = if kind == CrashKind::EndOfInput { self.advice_on_scanners(crash) } else { "" };
        kind.ending(crash.with_callers(&self.listing, said, advice))
    }

    fn advice_on_scanners(&self, crash: &Crash) -> &'static str {
        let source = crash.own_frames().next().and_then(|(_, place)| self.listing.source(&place.file));
        let code: String = source.map_or("", |source| &source.text).split_whitespace().collect();
        if code.matches("Scanner(System.in)").count() < 2 && !code.contains("Scanner(System.in).") {
            return "";
        }
        "A new Scanner starts on the next line, and loses the rest of the line before it. Closing one closes \
         them all. Use a single Scanner for System.in."
    }

    /// Where the stack happened to end differs from run to run, so only the calls that repeat are shown.
    fn overflow(&self, crash: &Crash) -> Diagnostic {
        let mut calls: Vec<_> = crash.own_frames().filter(|(frame, _)| frame.times > 1).collect();
        calls.sort_by(|(_, a), (_, b)| (&a.file, a.line).cmp(&(&b.file, b.line)));
        let Some((frame, first)) = calls.first() else {
            return self.listing.diagnostic("StackOverflowError", None, "");
        };
        let others: Vec<String> =
            calls[1..].iter().take(4).filter_map(|(_, at)| self.listing.quote(at)).collect();
        let message = format!("{} is called again and again (StackOverflowError)", frame.function);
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
