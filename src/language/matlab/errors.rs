//! What Octave says, turned into the student's own files and lines.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::library;
use crate::language::crash::{Crash, CrashKind};
use crate::language::{Program, SourceListing};
use crate::model::{Diagnostic, Ending, Location};
use crate::sandbox::{End, Exit};
use crate::source::matlab::tokens::{Kind, tokens};

const BAD_INDEX: &str = "subscripts must be either integers 1 to (2^63)-1 or logicals";
const SEGMENTATION_FAULT: i32 = 11;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

static UNDEFINED: LazyLock<Regex> = LazyLock::new(|| pattern(r"^'([\w.]+)' undefined"));
static PLACE: LazyLock<Regex> = LazyLock::new(|| pattern(r" near line (\d+), column \d+"));

/// As Octave 7 and 8 word it, and as Octave 10 does.
static PARSE_ERRORS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    [
        pattern(r"^parse error near line (?<line>\d+) of file (?<file>.+?\.m)\s+(?<what>.*?)\s*(?:>>>.*)?$"),
        pattern(r"^(?<what>.*?) near line (?<line>\d+), column \d+ in file (?<file>.+?\.m)(?:\s|$)"),
    ]
});

/// Octave 10 notices that a function did not set its result only where the caller uses it.
static NO_VALUE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"assignment is undefined|undefined value|number (\d+) undefined in return list|<unknown type>")
});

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
    /// A function that returns its answer need print nothing.
    pub returns_answer: bool,
    pub signature_mismatch: Diagnostic,
    pub outputs: Vec<Outputs>,
}

/// The results that one of the student's functions declares.
pub struct Outputs {
    function: String,
    header: Location,
    names: Vec<String>,
}

impl Outputs {
    pub fn of(program: &Program) -> Vec<Self> {
        let mut all = Vec::new();
        let needed = program.outline.files_needed(program.root);
        for function in program.outline.functions.iter().filter(|function| needed.contains(&function.file)) {
            let Some(returns) = &function.returns else { continue };
            all.push(Self {
                function: function.name.clone(),
                header: Location { file: program.sources[function.file].path.clone(), line: function.line },
                names: library::words(returns).map(String::from).collect(),
            });
        }
        all
    }
}

impl Crashes {
    pub fn ending(&self, exit: &mut Exit) -> Ending {
        let crash = Crash::take_with(exit, |file| self.student_file(file));
        match (crash, exit.end) {
            (Some(crash), _) => self.classify(&crash),
            (None, End::Exited(_))
                if self.draws && !self.returns_answer && exit.stdout.trim_ascii().is_empty() =>
            {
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

    fn student_file(&self, file: &str) -> Option<String> {
        self.files.get(&self.listing.strip(file).replace('\\', "/")).cloned()
    }

    /// The problem in a message that Octave could not parse one of the student's files.
    pub fn parse_error(&self, message: &str) -> Option<Diagnostic> {
        let parts = PARSE_ERRORS.iter().find_map(|wording| wording.captures(message))?;
        let file = self.student_file(&parts["file"])?;
        let line: usize = parts["line"].parse().ok()?;
        let text = &self.listing.source(&file)?.text;
        let last_line = text.trim_end().lines().count().max(1);
        let (line, more) = match unclosed_bracket(text, line) {
            // Octave reads on inside a bracket, and so blames a later line.
            Some((line, bracket)) => (line, format!("A `{bracket}` on this line is never closed.")),
            None if line > last_line => {
                (last_line, "The file ends here: is an `end` or a bracket missing?".to_owned())
            }
            None => (line.max(1), String::new()),
        };
        let what = if parts["what"].is_empty() { "syntax error" } else { &parts["what"] };
        Some(self.listing.diagnostic(what, Some(Location { file, line }), &more))
    }

    /// The function that returned without setting a result, and that result, if this is why it crashed.
    fn unset_output(&self, crash: &Crash) -> Option<(&Outputs, &str)> {
        let innermost = crash.own_frames().next();
        if let Some(undefined) = UNDEFINED.captures(&crash.message) {
            // Older versions point at the result's name in the function's first line.
            let line: usize = PLACE.captures(&crash.message)?[1].parse().ok()?;
            let header = Location { file: innermost?.1.file, line };
            let outputs = self.outputs.iter().find(|outputs| outputs.header == header)?;
            return Some((outputs, outputs.names.iter().find(|name| **name == undefined[1])?));
        }
        let number = NO_VALUE.captures(&crash.message)?.get(1);
        let number: usize = number.map_or(Some(1), |number| number.as_str().parse().ok())?;
        let outputs = match innermost {
            Some((_, location)) => {
                let line = self.listing.quote(&location)?;
                let is_called = |it: &&Outputs| library::words(&line).any(|word| word == it.function);
                let [only] = self.outputs.iter().filter(is_called).collect::<Vec<_>>()[..] else {
                    return None;
                };
                only
            }
            // The driver called it.
            None => self
                .outputs
                .iter()
                .find(|it| Some(&it.header) == self.signature_mismatch.location.as_ref())?,
        };
        Some((outputs, outputs.names.get(number.checked_sub(1)?)?))
    }

    fn classify(&self, crash: &Crash) -> Ending {
        let message = crash.message.as_str();
        let diagnostic = |message: &str| {
            let message =
                PLACE.replace(message, "").replace(BAD_INDEX, "an index must be a whole number, 1 or more");
            crash.with_callers(&self.listing, &message, "")
        };
        let unsupported = |what: &str| {
            Ending::Unsupported(diagnostic(&format!(
                "it uses {what}, which GNU Octave cannot run as MATLAB does"
            )))
        };
        // The function of Octave's, or of ours, that the student's code called.
        let library = crash.library_frames().last().map(|frame| frame.function.as_str());
        let refused = message.strip_prefix("Invalid call to ");
        let undefined = UNDEFINED.captures(message).and_then(|name| name.get(1)).map(|name| name.as_str());

        if message.contains("max_recursion_depth") || message.contains("max_stack_depth") {
            let Some((frame, at)) = crash.own_frames().next() else {
                return Ending::StackOverflow(diagnostic(message));
            };
            let name = if frame.function.is_empty() { &at.file } else { &frame.function };
            let message = format!("{name} is called again and again");
            return Ending::StackOverflow(self.listing.diagnostic(&message, Some(at), ""));
        }
        if let Some(diagnostic) = self.parse_error(message) {
            let message = format!("it uses syntax that GNU Octave cannot read ({})", diagnostic.message);
            return Ending::Unsupported(Diagnostic { message, ..diagnostic });
        }
        let identifier = match &crash.kind {
            CrashKind::Named(identifier) => identifier.as_str(),
            CrashKind::Unsupported => return unsupported(message),
            CrashKind::SignatureMismatch => return Ending::Crashed(self.signature_mismatch.clone()),
            kind => return kind.ending(diagnostic(message)),
        };
        if matches!(identifier, "Octave:out-of-memory" | "Octave:bad-alloc")
            || message.starts_with("out of memory")
        {
            return Ending::MemoryLimit;
        }
        if let Some((outputs, name)) = self.unset_output(crash) {
            let message = format!("{} ended without setting its result `{name}`", outputs.function);
            let advice = format!("Every way through the function must give `{name}` a value.");
            return Ending::Crashed(self.listing.diagnostic(&message, Some(outputs.header.clone()), &advice));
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
            ("Octave:index-out-of-bounds" | "Octave:bad-index" | "Octave:invalid-index", _) => {
                Ending::OutOfRange(diagnostic(message))
            }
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

/// The last bracket, up to `line`, that is never closed: its line, and the bracket.
fn unclosed_bracket(text: &str, line: usize) -> Option<(usize, &str)> {
    let unclosed = tokens(text).into_iter().filter(|token| token.kind == Kind::Open && token.close.is_none());
    let with_lines = unclosed.map(|token| (text[..token.start].matches('\n').count() + 1, token.text));
    with_lines.take_while(|(opened, _)| *opened <= line).last()
}
