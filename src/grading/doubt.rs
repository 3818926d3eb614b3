//! Withholds the mark of work that failed because it was written for surroundings that the grader lacks: a
//! screen, a browser, Jupyter or Python 2.
//!
//! An uncaught failure of that kind is known by its exception. This is for the rest, such as a Java program
//! that catches the `HeadlessException` of its `JOptionPane` and so prints no answer. It has a sign in its
//! code and earns next to nothing, so a person looks at it. Work that passes some cases keeps its mark,
//! unless the line that fails is the sign itself.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::model::{Form, Language, Location, Record, Source, Status, VerdictKind, path};
use crate::source::outline;
use crate::submission::needs_jupyter;

const WINDOW: &str = "it opens a window, and the grader has no screen";
const BROWSER: &str = "it is written for a web page, and the grader has no browser";
const PYTHON_2: &str = "it is written in Python 2, and the grader runs Python 3";

/// What only Python 3 has, or code that is written for both.
const PYTHON_3: [&str; 3] = [
    r#"\b[fF]""|\bprint\s*\(.*\b(end|sep)\s*=|\bnonlocal\b|\bdef .*->"#,
    r"\bNameError\b|\bversion_info\b",
    r"\b(raw_input|xrange)\s*=|\bdef\s+(raw_input|xrange)\b",
];

struct Sign {
    cause: &'static str,
    /// It keeps the file from compiling, whichever line the compiler blames.
    is_syntax: bool,
    patterns: Vec<&'static str>,
}

fn signs_of(language: Language) -> Vec<Sign> {
    let mut signs = Vec::new();
    for entry in include_str!("doubt.txt").split("\n\n").skip(1) {
        let mut lines = entry.lines().map(str::trim);
        let heading: Vec<&str> = lines.next().unwrap_or_default().split(' ').collect();
        if heading.contains(&language.id()) {
            let causes = [("window", WINDOW), ("browser", BROWSER), ("python-2", PYTHON_2)];
            let cause = causes.iter().find(|(word, _)| heading.contains(word)).map_or("", |(_, cause)| cause);
            signs.push(Sign { cause, is_syntax: heading.contains(&"syntax"), patterns: lines.collect() });
        }
    }
    signs
}

fn compiled(pattern: &str) -> Regex {
    Regex::new(&format!("(?m){pattern}")).expect("a test compiles every pattern")
}

/// Sends the record to review if its failure may be no fault of the student's. `page` is a web page that was
/// handed in with the code.
pub fn withhold_mark(record: &mut Record, page: Option<&str>) {
    let has_failed = record.cases.iter().any(|case| !case.verdict.passed());
    if record.status != Status::Graded || !has_failed {
        return;
    }
    let is_its_page = record.language == Some(Language::JavaScript) && gives_no_answers(record);
    let by_page = page.filter(|_| is_its_page).map(|page| format!("{BROWSER} ({page})"));
    if let Some(reason) = reason(record).or(by_page).or_else(|| by_notebook(record)) {
        (record.status, record.score, record.reason) = (Status::NeedsReview, None, Some(reason));
        (record.hints, record.mistakes, record.deductions) = (Vec::new(), Vec::new(), Vec::new());
        record.shrunk = None;
    }
}

/// A line that is left out of a notebook may spoil any case in any way, so one failure is enough.
fn by_notebook(record: &Record) -> Option<String> {
    let errors: Vec<&str> = record.cases.iter().map(|case| case.verdict.message.as_str()).collect();
    let mut notebooks = record.sources.iter().filter(|source| path::ending(&source.path) == "ipynb");
    notebooks
        .find_map(|source| needs_jupyter(source, record.entry.as_deref().unwrap_or(&source.path), &errors))
}

fn has_verdict(record: &Record, kind: VerdictKind) -> bool {
    record.cases.iter().any(|case| case.verdict.kind == kind)
}

/// Whether it compiles and earns under a fifth. A function that was called and gave wrong answers is wrong.
fn gives_no_answers(record: &Record) -> bool {
    let passed = record.cases.iter().filter(|case| case.verdict.passed()).count();
    let is_low = record.score.is_some_and(|score| score < record.max_score / 5.0);
    let is_wrong = record.form == Some(Form::Function) && has_verdict(record, VerdictKind::WrongAnswer);
    // A cap can make a low score of right answers.
    is_low && passed * 2 < record.cases.len() && !is_wrong && !has_verdict(record, VerdictKind::CompileError)
}

fn reason(record: &Record) -> Option<String> {
    let language = record.language?;
    let blamed: Vec<&Location> =
        record.cases.iter().filter_map(|case| case.verdict.location.as_ref()).collect();
    let (is_low, is_unbuilt) = (gives_no_answers(record), has_verdict(record, VerdictKind::CompileError));
    if blamed.is_empty() && !is_low && !is_unbuilt {
        return None;
    }
    let mut sources = record.sources.clone();
    sources.retain(|source| record.entry.is_some() || Language::of_file(&source.path) == Some(language));
    let signs = signs_of(language).into_iter().map(|sign| (compiled(&sign.patterns.join("|")), sign));
    let signs: Vec<(Regex, Sign)> = signs.collect();
    for (file, source) in sources.iter().enumerate() {
        let code = code_of(source, language);
        for (pattern, sign) in &signs {
            let line_of = |at: usize| code.as_bytes()[..at].iter().filter(|&&byte| byte == b'\n').count() + 1;
            let place =
                |found: regex::Match| Location { file: source.path.clone(), line: line_of(found.end() - 1) };
            let places: Vec<Location> = pattern.find_iter(&code).take(200).map(place).collect();
            let is_to_blame = |place: &&Location| blamed.contains(place);
            let explains_all = if sign.is_syntax { is_unbuilt } else { is_low };
            let Some(place) = places.iter().find(is_to_blame).or(places.first().filter(|_| explains_all))
            else {
                continue;
            };
            let is_python_3 = sign.cause == PYTHON_2 && compiled(&PYTHON_3.join("|")).is_match(&code);
            if !is_python_3 && is_run(record, &sources, file) {
                return Some(format!("{} ({place})", sign.cause));
            }
        }
    }
    None
}

/// Whether the file that was run, which is the first, needs this one.
fn is_run(record: &Record, sources: &[Source], file: usize) -> bool {
    let needs = |language| outline(language, sources).files_that_go_with(0).contains(&file);
    file == 0 || record.entry.is_none() || record.language.is_some_and(needs)
}

/// The text without its comments, and in Python with empty strings, since a docstring may say anything.
fn code_of(source: &Source, language: Language) -> String {
    const QUOTED: &str = r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
    static PYTHON: LazyLock<Regex> =
        LazyLock::new(|| compiled(&format!(r#"(?s:""".*?"""|'''.*?''')|{QUOTED}|#.*"#)));
    static OTHERS: LazyLock<Regex> = LazyLock::new(|| compiled(&format!(r"{QUOTED}|(?s:/\*.*?\*/)|//.*")));
    let blank = |found: &Captures| {
        let line_ends = "\n".repeat(found[0].matches('\n').count());
        match found[0].starts_with(['"', '\'']) {
            true if language == Language::Python => format!("\"\"{line_ends}"),
            false if !found[0].starts_with("#!") => line_ends,
            _ => found[0].to_owned(),
        }
    };
    let lexer = if language == Language::Python { &PYTHON } else { &OTHERS };
    lexer.replace_all(&source.text, blank).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sign_has_a_cause_and_valid_patterns() {
        for sign in Language::ALL.into_iter().flat_map(signs_of) {
            assert!(!sign.cause.is_empty(), "{:?}", sign.patterns);
            assert!(!compiled(&sign.patterns.join("|")).is_match("x = f(1)\n"), "{:?}", sign.patterns);
        }
    }
}
