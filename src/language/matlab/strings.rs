//! `"text"` is a string in MATLAB and an array of characters in Octave. Where a program depends on the
//! difference, its literals become objects of our own `string` class.
//!
//! `disp("Disk " + n)` would add `n` to each character code, so it is run as `disp(string("Disk ") + n)`.
//! A program that has only `fprintf("Disk %d\n", n)` means the same in both, and is left as it is.

use std::collections::HashSet;

use super::file::MatlabFile;
use crate::language::edits::Edits;
use crate::source::matlab::tokens::{Kind, MatlabToken, is_among};

/// Functions that make strings out of nothing.
const MAKERS: &str = "string strings readlines convertCharsToStrings";

/// Functions whose result depends on whether an argument is a string or characters.
const TELL_APART: &str = "sprintf compose repmat strcat append join split splitlines strsplit strtrim \
                          strip upper lower pad reverse numel length size isempty class isstring ischar \
                          struct deal horzcat vertcat";

/// How far a program depends on MATLAB's strings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum StringUse {
    None,
    /// It makes or compares them.
    Some,
    /// It adds them or builds arrays of them, which Octave alone would get wrong without an error.
    Heavy,
}

fn is_beside(file: &MatlabFile, index: usize, operators: &str) -> bool {
    is_among(file.before(index), operators) || is_among(file.at(index + 1), operators)
}

fn is_one_character(token: &MatlabToken) -> bool {
    token.quoted().is_some_and(|text| text.chars().count() == 1)
}

fn in_an_array(file: &MatlabFile, index: usize) -> Option<usize> {
    file.tokens[index].inside.filter(|&open| file.at(open) == "[")
}

/// Whether square brackets join pieces of one text, as in `["Disk " num2str(n)]`, which was written for
/// Octave.
fn joins_text(file: &MatlabFile, open: usize) -> bool {
    let inside =
        (open..file.tokens[open].close.unwrap_or(open)).filter(|&at| file.tokens[at].inside == Some(open));
    let (mut has_piece, mut has_value) = (false, false);
    for token in inside.map(|at| &file.tokens[at]) {
        match token.quoted() {
            Some(text) => {
                has_piece |= text.len() > 1 && (text.starts_with(' ') || text.ends_with([' ', ':']))
                    || text.contains('\\')
            }
            None if matches!(token.text, "+" | ";" | "\n") => return false,
            None => has_piece |= is_among(token.text, "num2str int2str mat2str"),
        }
        has_value |= token.kind == Kind::Name;
    }
    has_piece && has_value
}

pub fn string_use(files: &[&MatlabFile]) -> StringUse {
    let has_text = files.iter().any(|file| file.tokens.iter().any(|token| token.kind == Kind::Text));
    let of_file = |file: &&MatlabFile| {
        let assigned =
            (2..file.tokens.len()).filter(|&at| file.tokens[at].kind == Kind::Text && file.before(at) == "=");
        let holders: HashSet<&str> = assigned.map(|at| file.at(at - 2)).collect();
        let variables = file.variables();
        let of_token = |(index, token): (usize, &MatlabToken)| {
            let is_added = is_beside(file, index, "+");
            let is_listed = in_an_array(file, index).is_some();
            let formats_text = file.tokens.get(index + 2).is_some_and(|format| format.kind == Kind::Text);
            match token.kind {
                Kind::Text if is_added || is_listed => StringUse::Heavy,
                Kind::Text if is_beside(file, index, "== ~=") && !is_one_character(token) => StringUse::Some,
                // strcat drops the spaces at the end of characters, and keeps those of a string.
                Kind::Text if token.inside.is_some_and(|open| file.before(open) == "strcat") => {
                    StringUse::Some
                }
                Kind::Characters if is_added && has_text && !is_one_character(token) => StringUse::Heavy,
                Kind::Name if is_added && holders.contains(token.text) => StringUse::Heavy,
                Kind::Name if token.text == "sprintf" && formats_text && is_listed => StringUse::Heavy,
                Kind::Name if token.text == "repmat" && formats_text => StringUse::Some,
                Kind::Name if is_among(token.text, MAKERS) && !variables.contains(token.text) => {
                    StringUse::Some
                }
                Kind::Words if token.text.starts_with("string") => StringUse::Some,
                _ => StringUse::None,
            }
        };
        file.tokens.iter().enumerate().map(of_token).max()
    };
    files.iter().filter_map(of_file).max().unwrap_or(StringUse::None)
}

/// Gives literals MATLAB's meaning. With `as_objects`, also the statements that Octave cannot do on an
/// object.
pub fn rewrite(
    file: &MatlabFile,
    as_objects: bool,
    is_own_function: impl Fn(&str) -> bool,
    edits: &mut Edits,
) {
    for (index, token) in file.tokens.iter().enumerate() {
        match (token.kind, token.text) {
            (Kind::Text, _) => {
                let literal = literal(token);
                let is_object = as_objects && !stays_characters(file, index, &is_own_function);
                edits.replace(token.bytes(), if is_object { format!("string({literal})") } else { literal });
            }
            (Kind::Name, name) if as_objects && gives_a_list(file, index) => {
                edits.replace(token.bytes(), format!("gradewright_cells({name})"));
            }
            (Kind::Name, "string") if file.before(index) == "@" => {
                edits.replace(token.bytes(), "(value) string(value)");
            }
            (Kind::Keyword, "switch") if as_objects => {
                wrap(file, index + 1, "gradewright_plain(", ")", edits)
            }
            (Kind::Keyword, "for") if as_objects && file.at(index + 2) == "=" => {
                let is_range = (index..file.stop(index))
                    .any(|at| file.at(at) == ":" && file.tokens[at].inside.is_none());
                if !is_range {
                    let name = file.at(index + 1);
                    let unpack =
                        format!("), if isfield({name}, 'gradewright'), {name} = {name}.gradewright; end");
                    wrap(file, index + 3, "gradewright_columns(", &unpack, edits);
                }
            }
            _ => {}
        }
    }
}

/// Whether a name is read as `name{:}` or `name{a:b}`.
fn gives_a_list(file: &MatlabFile, index: usize) -> bool {
    let Some(braces) = file.tokens.get(index + 1).filter(|next| next.text == "{") else { return false };
    let is_colon = |at: usize| file.at(at) == ":" && file.tokens[at].inside == Some(index + 1);
    let is_assigned = |at: usize| file.at(at) == "=" && file.tokens[at].inside.is_none();
    braces.start == file.tokens[index].end()
        && (index..braces.close.unwrap_or(index)).any(is_colon)
        && !(index..file.stop(index)).any(is_assigned)
}

/// Puts text around the rest of a statement.
fn wrap(file: &MatlabFile, from: usize, before: &str, after: &str, edits: &mut Edits) {
    let tokens = from..file.stop(from);
    if !tokens.is_empty() && file.tokens[tokens.clone()].iter().all(|token| token.kind != Kind::Keyword) {
        edits.insert(file.bytes(&tokens).start, format!(" {before}"));
        edits.insert(file.bytes(&tokens).end, after);
    }
}

/// MATLAB reads no escapes in a literal. A lone `\n` or `\t` keeps Octave's reading, which is what was meant.
fn literal(token: &MatlabToken) -> String {
    let text = token.quoted().unwrap_or_default();
    let is_closed = token.text.len() > 1 && token.text.ends_with('"');
    if !is_closed
        || text.contains("\\\"")
        || text.split('\\').skip(1).all(|after| after.starts_with(['n', 't', 'r']))
    {
        return token.text.to_owned();
    }
    format!("'{}'", text.replace("\"\"", "\"").replace('\'', "''"))
}

/// Whether a literal does the same as plain characters, which are quicker and which all of Octave accepts.
fn stays_characters(file: &MatlabFile, index: usize, is_own_function: impl Fn(&str) -> bool) -> bool {
    let token = &file.tokens[index];
    if is_beside(file, index, "+") {
        return false;
    }
    // A mark for a grid of characters, put there at once or kept in a variable.
    let is_a_mark = file.before(index) == "=" && {
        let target = file.before(index - 1);
        target == ")" || !(0..file.tokens.len()).any(|at| file.at(at) == target && is_beside(file, at, "+"))
    };
    if is_one_character(token) && (is_a_mark || is_beside(file, index, "== ~=")) {
        return true;
    }
    let Some(open) = token.inside else { return file.before(index) == "case" };
    match (file.at(open), file.before(open)) {
        ("[", _) => joins_text(file, open),
        (_, "case") => true,
        ("(", called) => {
            let is_whole = is_among(file.before(index), "( , =") && is_among(file.at(index + 1), ") ,");
            is_whole && !is_own_function(called) && !is_among(called, TELL_APART)
        }
        _ => false,
    }
}

/// Whether it adds to a literal of several characters, or uses what only real strings give.
pub fn needs_objects(file: &MatlabFile) -> bool {
    file.tokens.iter().enumerate().any(|(index, token)| match token.kind {
        Kind::Text => is_beside(file, index, "+") && !is_one_character(token),
        Kind::Name => is_among(token.text, MAKERS) && file.at(index + 1) == "(",
        _ => false,
    })
}
