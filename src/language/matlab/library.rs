//! What we supply where Octave lacks a MATLAB function, and the names of those that nobody supplies.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use rust_embed::Embed;

use crate::source::matlab::tokens::{Kind, is_among, tokens};

/// Our own functions, and in `supplied/` those of MATLAB's that we supply.
#[derive(Embed)]
#[folder = "src/language/matlab/runtime"]
struct Tree;

/// The folder that they are put in.
pub const OURS: &str = "supplied";

/// Functions that draw, or that work MATLAB's desktop. Here they do nothing.
const NO_DISPLAY: &str = include_str!("names/no-display.txt");
/// Functions that wait for a person.
const DIALOGS: &str = include_str!("names/dialogs.txt");
/// Real functions of MATLAB and its toolboxes that some versions of Octave lack.
const LACKING: &str = include_str!("names/lacking.txt");

static FUNCTIONS: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    let read = |path: &str| {
        let name = path.rsplit('/').next()?.strip_suffix(".m")?;
        Some((name.to_owned(), String::from_utf8(Tree::get(path)?.data.into_owned()).ok()?))
    };
    Tree::iter().filter_map(|path| read(&path)).collect()
});

/// Where our file for `name` must lie, when the student's script lies in `scripts_folder`.
pub fn path_of(name: &str, scripts_folder: &str) -> String {
    match name {
        // Only a method of `double` can replace how Octave shows a number.
        "disp" | "display" => format!("{OURS}/@double/{name}.m"),
        // A script's own functions can be seen only from beside it.
        "gradewright_parse" => format!("{scripts_folder}/{name}.m"),
        _ => format!("{OURS}/{name}.m"),
    }
}

pub fn is_real_matlab(name: &str) -> bool {
    is_among(name, LACKING)
}

pub fn draws(name: &str) -> bool {
    is_among(name, "plot image imagesc imshow pcolor spy heatmap text patch rectangle fill scatter title")
}

/// Every name in a text outside its comments. A word in quotes counts, since `eval` may call it.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let code = tokens(text).into_iter().filter(|token| token.kind != Kind::Hash);
    let is_gap = |c: char| !c.is_ascii_alphanumeric() && c != '_';
    code.flat_map(move |token| token.text.split(is_gap)).filter(|word| !word.is_empty())
}

/// Our files for these names and for all that those use in turn, by name.
pub fn files_for<'a>(names: &BTreeSet<&'a str>) -> BTreeMap<&'a str, &'static str> {
    let stand_in = |name: &str| match name {
        "quit" => FUNCTIONS.get("exit"),
        _ if is_among(name, NO_DISPLAY) => FUNCTIONS.get("gradewright_draw"),
        _ if is_among(name, DIALOGS) => FUNCTIONS.get("gradewright_dialog"),
        _ => None,
    };
    let mut files = BTreeMap::new();
    let mut waiting: Vec<(&str, &String)> = names
        .iter()
        .filter_map(|&name| Some((name, FUNCTIONS.get(name).or_else(|| stand_in(name))?)))
        .collect();
    while let Some((name, text)) = waiting.pop() {
        if files.insert(name, text.as_str()).is_none() {
            // Our files call Octave's own functions, each other's helpers, and the string class.
            let helpers = words(text).filter(|word| word.starts_with("gradewright_") || *word == "string");
            waiting.extend(helpers.filter_map(|word| Some((word, FUNCTIONS.get(word)?))));
        }
    }
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_names_every_supplied_function() {
        let manual =
            std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/languages/matlab.md"))
                .unwrap();
        let is_for_students = |name: &&String| !name.starts_with("gradewright_") && *name != "print_usage";
        let missing: Vec<_> = FUNCTIONS
            .keys()
            .filter(is_for_students)
            .filter(|name| !manual.contains(&format!("`{name}`")))
            .collect();
        assert!(missing.is_empty(), "{missing:?}");
    }
}
