//! What a syntax error hides from our parser, though the compiler may well accept it: `main`, and other
//! functions.

use std::sync::LazyLock;

use regex::Regex;

use super::walker::Walker;
use crate::model::Language;

const MOST_HEADS: usize = 40;
const STATEMENTS: &[&str] =
    &["if", "else", "while", "for", "switch", "catch", "return", "new", "throw", "match"];

/// Words, a name and its parameters at the start of a line, then the first character after them.
static HEAD: LazyLock<Regex> = LazyLock::new(|| {
    let words = r"(?:[A-Za-z0-9_:<>,\[\]*&]+[ \t*&]+)+";
    let rest = r"\([^(){};]*\)(?:[ \t]*->[^{};:\n]*)?";
    Regex::new(&format!(
        r"(?m)^(?<head>[ \t]*{words}(?<name>[A-Za-z0-9_]+)[ \t]*{rest})[ \t\r\n]*(?<next>.?)"
    ))
    .expect("a valid pattern")
});

pub fn allow_for_main(walker: &mut Walker) {
    let is_head = |line: &str| {
        line.split('(').next().is_some_and(|head| head.split_whitespace().last() == Some("main"))
    };
    let line = walker.text.lines().position(|line| line.contains('(') && is_head(line));
    let is_compiled =
        matches!(walker.facts.language, Language::C | Language::Cpp | Language::Java | Language::Rust);
    if let Some(line) = line.filter(|_| is_compiled && !walker.facts.files[walker.file].has_main) {
        walker.facts.files[walker.file].has_main = true;
        walker.syntax_error(line + 1, true);
    }
}

/// For each function that was not read, its line and a text that has only its head, in place, and an empty
/// body.
pub fn functions(walker: &Walker) -> Vec<(usize, String)> {
    let body = match walker.facts.language {
        Language::Matlab => return Vec::new(),
        Language::Python => ":0",
        _ => "{}",
    };
    let is_known = |name: &str| {
        name == "main"
            || walker.definitions.functions.iter().any(|it| it.file == walker.file && it.name == name)
    };
    let heads = HEAD.captures_iter(walker.text).filter_map(|found| {
        let head = found.name("head")?;
        let is_statement = head.as_str().split([' ', '\t', '(']).any(|word| STATEMENTS.contains(&word));
        let is_method = walker.facts.language == Language::Python && !head.as_str().starts_with("def");
        (!is_statement && !is_method && &found["next"] != ";" && !is_known(&found["name"])).then_some(head)
    });
    let alone = |head: regex::Match| {
        let before = walker.text[..head.start()].bytes();
        let blank: String = before.map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        (blank.matches('\n').count() + 1, blank + head.as_str() + body)
    };
    heads.take(MOST_HEADS).map(alone).collect()
}
