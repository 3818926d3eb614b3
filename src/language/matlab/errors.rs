//! What Octave says, turned into the student's own files and lines.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::library;
use crate::language::SourceListing;
use crate::model::{Diagnostic, Ending, Location};
use crate::sandbox::{End, Exit};
use crate::text::decode;

/// Written by `gradewright_report.m`.
const MARKER: &str = "\n\u{1}crash\n";
const BAD_INDEX: &str = "subscripts must be either integers 1 to (2^63)-1 or logicals";
const SEGMENTATION_FAULT: i32 = 11;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

static UNDEFINED: LazyLock<Regex> = LazyLock::new(|| pattern(r"^'([\w.]+)' undefined"));
static PARSE_ERROR: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^parse error near line (\d+) of file (.+?\.m)\s+(.*?)\s*(?:>>>.*)?$"));
static PLACE: LazyLock<Regex> = LazyLock::new(|| pattern(r" near line \d+, column \d+"));

/// One of Octave's own functions turning down a form that MATLAB's may well take.
static FORM_REFUSED: LazyLock<Regex> = LazyLock::new(|| {
    let option = r"^\w+: .*(?:unrecognized|unknown|[Ii]nvalid option|not (?:yet )?(?:implemented|supported))";
    pattern(&format!(r"^Invalid call to|{option}|[Jj]ava|no graphics toolkit|handles to nested"))
});

/// The limits of our `string` class.
static OBJECT_REFUSED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(?:object|class|string)|wrong type argument"));

/// Comparing two texts, which is an error for characters and not for strings.
static LENGTHS_DIFFER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^mx_el_(?:eq|ne): nonconformant arguments \(op1 is 1x\d+, op2 is 1x"));

pub struct Crashes {
    pub listing: SourceListing,
    /// The student's file for each that was laid out.
    pub files: HashMap<String, String>,
    pub variables: HashSet<String>,
    pub has_strings: bool,
    /// Whether some `"text"` runs as characters.
    pub has_literals: bool,
    /// Whether the program draws, so that silence may not mean that it has no answer.
    pub draws: bool,
    pub signature_mismatch: Diagnostic,
}

struct Frame<'a> {
    function: &'a str,
    is_own: bool,
    location: Option<Location>,
}

impl Crashes {
    pub fn ending(&self, exit: &mut Exit) -> Ending {
        let stderr = decode(&exit.stderr);
        let (own, report) = stderr.split_once(MARKER).unwrap_or((&stderr, ""));
        exit.stderr = self.listing.strip(own).into_bytes();
        let mut lines = report.lines();
        match (lines.next().zip(lines.next()), exit.end) {
            (Some((identifier, message)), _) => {
                let frames: Vec<Frame> = lines.filter_map(|line| self.frame(line)).collect();
                self.classify(identifier, message, &frames)
            }
            (None, End::Exited(_)) if self.draws && exit.stdout.trim_ascii().is_empty() => {
                let message = "it prints nothing, and may show its answer only in a figure";
                Ending::Unsupported(self.listing.diagnostic(message, None, ""))
            }
            (None, End::Exited(status)) => Ending::Finished(status),
            (None, end) => {
                exit.stderr.clear();
                if end == End::Signalled(SEGMENTATION_FAULT) {
                    return Ending::StackOverflow(self.listing.diagnostic(
                        "the recursion used up the stack",
                        None,
                        "",
                    ));
                }
                Ending::Crashed(self.listing.diagnostic("Octave was ended by a signal", None, ""))
            }
        }
    }

    fn location(&self, file: &str, line: &str) -> Option<Location> {
        let file = self.files.get(&self.listing.strip(file).replace('\\', "/"))?;
        Some(Location { file: file.clone(), line: line.parse().ok()? })
    }

    fn frame<'a>(&self, line: &'a str) -> Option<Frame<'a>> {
        let [name, file, line] = line.split('\t').collect::<Vec<_>>()[..] else { return None };
        let is_own = self.location(file, "1").is_some();
        Some(Frame { function: name.rsplit('>').next()?, is_own, location: self.location(file, line) })
    }

    /// The problem in a message that Octave could not parse one of the student's files.
    pub fn parse_error(&self, message: &str) -> Option<Diagnostic> {
        let parts = PARSE_ERROR.captures(message)?;
        let mut location = self.location(&parts[2], &parts[1])?;
        let lines = self.listing.source(&location.file)?.text.trim_end().lines().count();
        let more =
            if location.line > lines { "The file ends here: is an `end` or a bracket missing?" } else { "" };
        location.line = location.line.min(lines).max(1);
        let what = if parts[3].is_empty() { "syntax error" } else { &parts[3] };
        Some(self.listing.diagnostic(what, Some(location), more))
    }

    fn classify(&self, identifier: &str, message: &str, frames: &[Frame]) -> Ending {
        let mut own: Vec<(&str, &Location)> =
            frames.iter().filter_map(|frame| Some((frame.function, frame.location.as_ref()?))).collect();
        let mut seen = HashSet::new();
        own.retain(|(_, at)| seen.insert((&at.file, at.line)));
        let diagnostic = |message: &str| {
            let callers: Vec<String> =
                own.iter().skip(1).take(5).map(|(_, at)| format!("called from {at}")).collect();
            let message =
                PLACE.replace(message, "").replace(BAD_INDEX, "an index must be a whole number, 1 or more");
            self.listing.diagnostic(&message, own.first().map(|(_, at)| (*at).clone()), &callers.join("\n"))
        };
        let unsupported = |what: &str| {
            Ending::Unsupported(diagnostic(&format!(
                "it uses {what}, which GNU Octave cannot run as MATLAB does"
            )))
        };
        // The function of Octave's, or of ours, that the student's code called.
        let library = frames.iter().take_while(|frame| !frame.is_own).last().map(|frame| frame.function);
        let refused = message.strip_prefix("Invalid call to ");
        let undefined = UNDEFINED.captures(message).and_then(|name| name.get(1)).map(|name| name.as_str());

        if message.contains("max_recursion_depth") || message.contains("max_stack_depth") {
            let Some((function, at)) = own.first() else { return Ending::StackOverflow(diagnostic(message)) };
            let message = format!("{function} is called again and again");
            return Ending::StackOverflow(self.listing.diagnostic(&message, Some((*at).clone()), ""));
        }
        if let Some(diagnostic) = self.parse_error(message) {
            let message = format!("it uses syntax that GNU Octave cannot read ({})", diagnostic.message);
            return Ending::Unsupported(Diagnostic { message, ..diagnostic });
        }
        match identifier {
            "gradewright:end-of-input" => return Ending::EndOfInput(diagnostic(message)),
            "gradewright:unsupported" => return unsupported(message),
            "gradewright:misshapen" => return Ending::Crashed(self.signature_mismatch.clone()),
            "Octave:out-of-memory" | "Octave:bad-alloc" => return Ending::MemoryLimit,
            _ if message.starts_with("out of memory") => return Ending::MemoryLimit,
            _ => {}
        }
        // A variable that has no value yet runs the function of its name, if there is one.
        if let Some(name) = refused.or(library).filter(|name| self.variables.contains(*name)) {
            return Ending::Crashed(diagnostic(&format!("'{name}' undefined")));
        }
        match (identifier, undefined) {
            (_, Some(name)) if library::is_real_matlab(name) && !self.variables.contains(name) => {
                unsupported(name)
            }
            (_, Some(_)) => Ending::Crashed(diagnostic(message)),
            ("Octave:index-out-of-bounds" | "Octave:bad-index", _) => Ending::OutOfRange(diagnostic(message)),
            _ if FORM_REFUSED.is_match(message) => {
                unsupported(&format!("a form of {}", refused.or(library).unwrap_or(message)))
            }
            _ if library.is_some() && message.contains("called with too many") => {
                unsupported(&format!("a form of {}", library.unwrap_or(message)))
            }
            _ if self.has_literals && LENGTHS_DIFFER.is_match(message) => unsupported("== on two strings"),
            _ if self.draws && message.contains("object") => unsupported("a graphics handle"),
            _ if self.has_strings
                && (OBJECT_REFUSED.is_match(message) || library.is_some_and(|name| name != "assert")) =>
            {
                unsupported(&format!("a string ({message})"))
            }
            _ => Ending::Crashed(diagnostic(message)),
        }
    }
}
