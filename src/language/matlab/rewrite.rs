//! Rewrites the MATLAB that Octave reads differently. Every line keeps its number.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::file::{CLASS_BLOCKS, MatlabFile};
use crate::language::edits::Edits;
use crate::source::matlab::tokens::{Kind, is_among};

/// The tokens of each argument in the brackets that open at `open`.
pub fn arguments(file: &MatlabFile, open: usize) -> Vec<Range<usize>> {
    let Some(close) = file.tokens.get(open).and_then(|open| open.close) else { return Vec::new() };
    let (mut found, mut start, mut at) = (Vec::new(), open + 1, open + 1);
    while at <= close {
        if at == close || file.at(at) == "," {
            found.extend(Some(start..at).filter(|tokens| !tokens.is_empty()));
            start = at + 1;
        }
        at = file.tokens[at].close.unwrap_or(at) + 1;
    }
    found
}

/// Calls in forms that are newer than Octave's.
pub fn newer_calls(file: &MatlabFile, is_own: impl Fn(&str) -> bool, edits: &mut Edits) {
    for (index, name) in file.tokens.iter().enumerate() {
        // `properties (Access = private)` only looks like a call.
        let opens_block = file.class.is_some() && is_among(name.text, CLASS_BLOCKS);
        if name.kind != Kind::Name || file.at(index + 1) != "(" || opens_block {
            continue;
        }
        let given = arguments(file, index + 1);
        // Name=value
        for pair in given.iter().filter(|pair| file.tokens[pair.start].kind == Kind::Name) {
            if file.at(pair.start + 1) == "=" && file.at(pair.start).starts_with(char::is_uppercase) {
                edits.replace(file.tokens[pair.start].bytes(), format!("'{}'", file.at(pair.start)));
                edits.replace(file.tokens[pair.start + 1].bytes(), ",");
            }
        }
        if is_own(name.text) {
            continue;
        }
        let has = |option| {
            given.iter().skip(1).any(|one| one.len() == 1 && file.tokens[one.start].quoted() == Some(option))
        };
        let is_reduction = is_among(name.text, "any all sum prod max min mean median mode");
        if is_reduction && has("all") && !has("omitnan") {
            let (whole, last) = (file.bytes(&given[0]), file.bytes(&given[given.len() - 1]));
            let continued = " ...\n".repeat(file.text[whole.end..last.end].matches('\n').count());
            edits.insert(whole.start, "(");
            edits.replace(whole.end..last.end, format!(")(:){continued}"));
        } else if is_reduction && has("omitnan") || name.text == "round" && given.len() > 1 {
            edits.replace(name.bytes(), "gradewright_newer");
            edits.insert(file.tokens[index + 1].end(), format!("'{}', ", name.text));
        }
    }
}

/// `name (size) class {checks} = default`
static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
    let head = r"^(?<name>\w+)(?:\.(?<field>\w+))?\s*(?:\([^)]*\))?\s*(?<class>\w*)";
    Regex::new(&[head, r"\s*(?:\{.*?\})?\s*(?:=(?<default>[^%]*))?"].concat()).expect("a valid pattern")
});

/// Octave ignores an `arguments` block, so its defaults and conversions become statements.
pub fn argument_blocks(file: &MatlabFile, edits: &mut Edits) {
    for block in &file.argument_blocks {
        let bytes = file.bytes(block);
        let is_for_inputs = !is_among(file.at(block.start + 2), "Output Repeating");
        let (mut lines, mut declaration) = (Vec::new(), String::new());
        for line in file.text[bytes.clone()].split('\n') {
            let (code, continues) = line.split_once("...").map_or((line, false), |(code, _)| (code, true));
            declaration += code;
            let whole = if continues { String::new() } else { std::mem::take(&mut declaration) };
            lines.push(statements(whole.trim()).filter(|_| is_for_inputs).unwrap_or_default());
        }
        edits.replace(bytes, lines.join("\n"));
    }
}

fn statements(declaration: &str) -> Option<String> {
    let parts = DECLARATION.captures(declaration)?;
    let (name, class) = (&parts["name"], &parts["class"]);
    let default = parts.name("default").map(|default| default.as_str().trim().trim_end_matches(';'));
    let mut code = match (parts.name("field"), default) {
        (Some(field), _) => {
            let field = field.as_str();
            let start = format!("if ~exist('{name}', 'var'), {name} = struct(); end; ");
            return Some(format!(
                "{start}if ~isfield({name}, '{field}'), {name}.{field} = {}; end",
                default?
            ));
        }
        (None, Some(default)) => format!("if ~exist('{name}', 'var'), {name} = {default}; end; "),
        (None, None) => String::new(),
    };
    if is_among(class, "char string double logical") {
        code += &format!("{name} = {class}({name});");
    }
    Some(code)
}
