//! Reads the errors of GCC, Clang and the linker.

use crate::language::{BuildContext, BuildError, SourceListing};
use crate::model::Location;
use crate::sandbox::{Exit, SandboxError};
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
    let mut errors =
        lines.iter().enumerate().filter_map(|(index, line)| Some((index, line.split_once("error: ")?.1)));
    let Some((index, message)) = errors.next() else {
        return context.broken(listing.diagnostic("the compiler gave up", None, &excerpt(&text, 8)));
    };
    // An error inside the library is reported just after, or just before, the student's line that led to it.
    let location = lines[..=index].iter().rev().chain(&lines[index..]).find_map(|line| place(&listing, line));
    let notes = lines[index + 1..].iter().take_while(|line| !line.contains("error: "));
    let own = |line: &&str| {
        Some(format!("{} ({})", clip(line.split_once("note: ")?.1.trim(), 160), place(&listing, line)?))
    };
    let mut more: Vec<String> =
        notes.filter(|note| !note.contains("reported only once")).filter_map(own).take(2).collect();
    let others = errors.filter(|(_, message)| !message.contains("ld returned")).count();
    if others > 0 {
        more.push(format!("The compiler found {} after this one.", count(others, "more error")));
    }
    let message = message.split(" [-").next().unwrap_or(message);
    context.broken(listing.diagnostic(message, location, &more.join("\n")))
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
