//! Tells code that is newer than the toolchain from code that is wrong, so that it costs no mark.
//!
//! Each language has a table of features, beside this file. An entry gives the version that brought the
//! feature (for C and C++, `GCC/Clang`; with `?`, "some version up to this"), its name, and its signs:
//!
//! ```text
//! 3.10 a match statement
//!     line ^\s*match\b.*:$
//!     error ^SyntaxError
//! ```
//!
//! A failure is put down to a feature if the toolchain is older, and a pattern of each kind matches: `line`
//! the line that is blamed, `error` the complaint, and `file` the whole file (where `NAME` stands for the
//! complaint's group `name`). So on Python 3.9, a `SyntaxError` at `match n:` goes to a person.
//!
//! Our own grammars read the newest syntax, but for the features marked `unparsed`. Code in which they
//! find an error on any other line is wrong in every version, and is not excused.

use regex::Regex;

use super::{BuildError, Program, SourceListing, Toolchain};
use crate::model::{Diagnostic, Ending, Language, Location, SandboxLevel};

#[derive(Default)]
struct Feature {
    since: &'static str,
    name: &'static str,
    line: Vec<&'static str>,
    error: Vec<&'static str>,
    file: Vec<&'static str>,
    is_unparsed: bool,
}

fn features(language: Language) -> Vec<Feature> {
    let table = match language {
        Language::Python => include_str!("python.txt"),
        Language::Java => include_str!("java.txt"),
        Language::C => include_str!("c.txt"),
        Language::Cpp => include_str!("cpp.txt"),
        Language::Rust => include_str!("rust.txt"),
        Language::JavaScript => include_str!("javascript.txt"),
        // Octave is no version of MATLAB: `matlab/errors.rs` tells what it lacks.
        Language::Matlab => "",
    };
    let mut features: Vec<Feature> = Vec::new();
    for row in table.lines().map(str::trim) {
        let (key, value) = row.split_once(' ').unwrap_or((row, ""));
        match (key, features.last_mut()) {
            ("line", Some(feature)) => feature.line.push(value),
            ("error", Some(feature)) => feature.error.push(value),
            ("file", Some(feature)) => feature.file.push(value),
            ("unparsed", Some(feature)) => feature.is_unparsed = true,
            _ => features.push(Feature { since: key, name: value, ..Feature::default() }),
        }
    }
    features
}

/// With no patterns, it matches every text.
fn any_of(patterns: &[&str]) -> Regex {
    Regex::new(&format!("(?m){}", patterns.join("|"))).expect("a test compiles every pattern")
}

impl Feature {
    fn explains(&self, complaint: &str, line: &str, file: &str) -> bool {
        let Some(found) = any_of(&self.error).captures(complaint) else { return false };
        let name = regex::escape(found.name("name").map_or("", |name| name.as_str()));
        let in_file = self.file.join("|").replace("NAME", &name);
        any_of(&self.line).is_match(line) && any_of(&[&in_file]).is_match(file)
    }
}

/// Judges one program's failures against the toolchain's age.
pub(super) struct NewerCode {
    language: Language,
    listing: SourceListing,
    syntax_errors: Vec<Location>,
    toolchain: Toolchain,
    level: SandboxLevel,
    /// Each crash that was looked at, and its reason: cases often crash alike, and patterns are slow to make.
    crashes: Vec<(Diagnostic, Option<String>)>,
}

impl NewerCode {
    pub fn new(
        program: &Program,
        toolchain: &Toolchain,
        level: SandboxLevel,
        listing: SourceListing,
    ) -> Self {
        let syntax_errors = program.outline.syntax_errors(program.root);
        let (language, toolchain) = (program.language, toolchain.clone());
        Self { language, listing, syntax_errors, toolchain, level, crashes: Vec::new() }
    }

    /// Sends a program that does not build to a person, if a newer toolchain may well build it.
    pub fn build_error(&self, error: BuildError) -> BuildError {
        let BuildError::Broken(language, diagnostic) = &error else { return error };
        let Some(reason) = self.reason(diagnostic) else { return error };
        // In C and C++, a macro can mislead the grammar, so `c/errors.rs` asks the compiler too.
        let trusts_grammar = !matches!(self.language, Language::C | Language::Cpp);
        let plain = plain_syntax_errors(self.language, &self.listing, &self.syntax_errors);
        match plain.into_iter().next().filter(|_| trusts_grammar) {
            None => BuildError::NeedsReview(*language, reason),
            Some(at) if diagnostic.location.as_ref() == Some(&at) => error,
            Some(at) => {
                let more = format!("Apart from that, {reason}.");
                BuildError::Broken(*language, self.listing.diagnostic("syntax error", Some(at), &more))
            }
        }
    }

    /// The same for a crash, such as a call of a method that the toolchain's library lacks.
    pub fn ending(&mut self, ending: Ending) -> Ending {
        let (Language::Python | Language::JavaScript, Ending::Crashed(crash)) = (self.language, &ending)
        else {
            return ending;
        };
        let is_alike =
            |known: &Diagnostic| (&known.message, &known.location) == (&crash.message, &crash.location);
        let known = self.crashes.iter().position(|(known, _)| is_alike(known));
        let index = known.unwrap_or_else(|| {
            self.crashes.push((crash.clone(), self.reason(crash)));
            self.crashes.len() - 1
        });
        match self.crashes[index].1.clone() {
            Some(message) => Ending::Unsupported(Diagnostic { message, ..crash.clone() }),
            None => ending,
        }
    }

    /// Names the feature and both versions, if the failure comes from one that the toolchain lacks.
    fn reason(&self, diagnostic: &Diagnostic) -> Option<String> {
        let (line, file) = diagnostic.location.as_ref().map_or(("", ""), |at| text_at(&self.listing, at));
        // The detail starts by quoting the line, and the student's own text must not pass for a complaint.
        let more = diagnostic.detail.split_once('\n').map_or("", |(_, more)| more);
        let complaint = format!("{}\n{more}", diagnostic.message);
        let mut matching = features(self.language);
        matching.retain(|feature| feature.explains(&complaint, line, file));
        // Asked only now, since it starts a process.
        let version = matching.first().and_then(|_| self.toolchain.version(self.level).ok())?;
        let tool = version.tool(self.language);
        // Tables run from old to new, and the newest feature decides what is needed.
        for feature in matching.iter().rev() {
            let (gcc, clang) = feature.since.split_once('/').unwrap_or((feature.since, feature.since));
            let since = if version.is_clang { clang } else { gcc };
            if version.is_at_least(since) {
                continue;
            }
            let needs = match since.strip_suffix('?') {
                Some(since) => format!("may need {tool} {since}"),
                None => format!("needs {tool} {since}"),
            };
            let place = diagnostic.location.as_ref().map_or("it".to_owned(), Location::to_string);
            let (name, has) = (feature.name, &version.number);
            return Some(format!(
                "{place} uses {name}, which {needs}, and this machine has {tool} {has} ({})",
                diagnostic.message
            ));
        }
        None
    }
}

/// The line at a place, and its whole file.
fn text_at<'a>(listing: &'a SourceListing, at: &Location) -> (&'a str, &'a str) {
    let file = listing.source(&at.file).map_or("", |source| &source.text);
    (file.lines().nth(at.line.saturating_sub(1)).unwrap_or_default(), file)
}

/// Those of our grammar's `errors` that no feature accounts for.
pub(super) fn plain_syntax_errors(
    language: Language,
    listing: &SourceListing,
    errors: &[Location],
) -> Vec<Location> {
    let mut plain = errors.to_vec();
    for feature in features(language).iter().filter(|feature| feature.is_unparsed && !errors.is_empty()) {
        let sign = any_of(&feature.line);
        plain.retain(|at| !sign.is_match(text_at(listing, at).0));
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_feature_has_a_version_and_valid_signs() {
        for feature in Language::ALL.into_iter().flat_map(features) {
            assert!(feature.since.starts_with(|c: char| c.is_ascii_digit()), "{}", feature.since);
            assert!(!feature.explains("error: x", "x", "x"), "{} excuses anything", feature.name);
            assert!(!feature.is_unparsed || !feature.line.is_empty(), "{}", feature.name);
            any_of(&[feature.line, feature.file].concat());
        }
    }
}
