//! Definitions in the style of old C, which the grammar reads only in part.
//!
//! `char *f(n, from, to) char from, to; {` is parsed as `char *f(n, from, to) {`, with spaces in place of the
//! declarations, and the parameters then get their types: `int` (not declared), `char` and `char`.

use std::sync::LazyLock;

use regex::Regex;

use super::c_types::normalize_spacing;
use crate::source::Function;

/// A list of bare names, then declarations, then the body.
static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    let names = r"\([A-Za-z0-9_,\s]+\)";
    let declaration = r"[A-Za-z_][A-Za-z0-9_,*\[\]\s]*;(?:\s|/\*[^*]*\*/)*";
    let head = r"(?m)^[A-Za-z0-9_* \t]+";
    Regex::new(&format!(r"{head}{names}\s*(?<declarations>(?:{declaration})+)\{{")).expect("a valid pattern")
});

/// `text` with the declarations blanked, so that every other byte keeps its place and its line.
pub fn without_declarations(text: &str) -> String {
    let mut plain = text.to_owned();
    for found in DEFINITION.captures_iter(text).filter_map(|found| found.name("declarations")) {
        let blank: String =
            found.as_str().bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        plain.replace_range(found.range(), &blank);
    }
    plain
}

/// Types the parameters that `function` only names. `text` is its file as written.
pub fn type_parameters(function: &mut Function, text: &str) {
    let definition = text.get(function.bytes.clone()).unwrap_or_default();
    let head = definition.split('{').next().unwrap_or_default();
    let declarations = head.split_once(')').unwrap_or_default().1;
    for parameter in function.parameters.iter_mut().filter(|parameter| !parameter.optional) {
        // The grammar takes a bare name for a type.
        if parameter.name.is_empty() {
            parameter.name = parameter.kind.take().unwrap_or_default();
        }
        if parameter.kind.is_none() {
            parameter.kind = Some(declared_type(&parameter.name, declarations).unwrap_or("int".to_owned()));
        }
    }
}

fn declared_type(name: &str, declarations: &str) -> Option<String> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    for declaration in declarations.split(';') {
        let declaration = declaration.rsplit("*/").next()?.trim().trim_start_matches("register ");
        let mut base = None;
        for declarator in declaration.split(',') {
            let (named, brackets) = declarator.split_at(declarator.find('[').unwrap_or(declarator.len()));
            let before_name = named.trim_end().trim_end_matches(is_word);
            let before_stars = before_name.trim_end_matches(|c: char| c == '*' || c.is_whitespace());
            let base = *base.get_or_insert(before_stars);
            if named[before_name.len()..].trim() == name {
                return Some(normalize_spacing(&format!(
                    "{base}{}{brackets}",
                    &before_name[before_stars.len()..]
                )));
            }
        }
    }
    None
}
