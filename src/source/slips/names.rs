//! A misspelt name, and a name whose import is missing.

use std::collections::{BTreeMap, BTreeSet};

use super::code::{CodeLines, Word};
use super::edit::{Edit, EditKind};
use crate::model::Language;

/// The words of `words.txt` for one language, each with the line that imports it, if it needs one.
fn vocabulary(language: Language) -> Vec<(&'static str, Option<&'static str>)> {
    let mut words = Vec::new();
    for entry in include_str!("words.txt").split("\n\n").skip(1) {
        let (heading, rest) = entry.split_once('\n').unwrap_or_default();
        if heading.split(' ').any(|id| id == language.id()) {
            for line in rest.lines() {
                let (names, import) = line.split_once(" <= ").map_or((line, None), |(a, b)| (a, Some(b)));
                words.extend(names.split_whitespace().map(|name| (name, import)));
            }
        }
    }
    words
}

/// The language's keywords, and the commonest names of its library.
pub fn known_words(language: Language) -> BTreeSet<&'static str> {
    vocabulary(language).into_iter().map(|(word, _)| word).collect()
}

pub fn edits(code: &CodeLines) -> Vec<Edit> {
    let (known, named) = (known_words(code.language), code.named());
    let mut uses: BTreeMap<&str, Vec<Word>> = BTreeMap::new();
    for word in code.words().filter(Word::is_name) {
        uses.entry(word.text).or_default().push(word);
    }
    let mut edits = imports(code, &named);
    for (&name, places) in uses.iter().filter(|(_, places)| places.len() <= 3) {
        let is_named = named.contains(name);
        // A name is suspect only if the compiler complains of it, or it is rare in the file.
        if !is_named && (places.len() > 1 || known.contains(name)) {
            continue;
        }
        let suggested = named.iter().filter(|_| is_named);
        for &other in uses.keys().chain(&known).chain(suggested) {
            let Some(likeness) = likeness(name, other) else { continue };
            for place in places {
                let nearness = code.nearness(code.line_at(place.start));
                let suspicion = match (is_named, named.contains(other)) {
                    (true, _) if known.contains(name) => nearness / 4.0,
                    (true, _) => nearness.max(0.3) * 2.0,
                    // The complaint is about a use, and the definition is misspelt.
                    (false, true) if uses.contains_key(other) => 1.5,
                    _ if code.said.is_empty() && !uses.contains_key(other) => continue,
                    _ if code.said.is_empty() => 0.3,
                    _ => nearness.max(0.1),
                };
                edits.push(Edit::new(place.bytes(), other, EditKind::Name, 4.0 * likeness * suspicion));
            }
        }
    }
    for word in code.words().filter(|word| word.is_name() && !known.contains(word.text)) {
        if named.contains(word.text) && code.blamed == Some(code.line_at(word.start)) {
            edits.extend(neighbours(code, word, &known));
        }
    }
    edits
}

/// From 0 to 1, for names that a typing slip could turn into each other.
fn likeness(name: &str, other: &str) -> Option<f32> {
    if name == other || name.len().abs_diff(other.len()) > 3 || name.len() > 40 {
        return None;
    }
    let plain = |word: &str| word.to_lowercase().replace('_', "");
    match (strsim::osa_distance(&plain(name), &plain(other)), name.len().max(other.len())) {
        (0, _) => Some(1.0),
        (1, 4..) => Some(0.9),
        (1, 3) | (2, 6..) => Some(0.4),
        (2, 4..) | (3, 8..) => Some(0.08),
        _ => None,
    }
}

/// The names in the lines above, in place of one that the complaint says is unknown.
fn neighbours(code: &CodeLines, word: Word, known: &BTreeSet<&str>) -> Vec<Edit> {
    let mut above: Vec<Word> = code.words().take_while(|earlier| earlier.start < word.start).collect();
    above.retain(|earlier| earlier.is_name() && !known.contains(earlier.text));
    let mut edits = Vec::new();
    for (distance, other) in above.iter().rev().take(60).enumerate() {
        let is_short_for = other.text.starts_with(word.text) || word.text.starts_with(other.text);
        let weight = if is_short_for { 2.0 } else { 0.5 } - distance as f32 / 200.0;
        edits.push(Edit::new(word.bytes(), other.text, EditKind::Name, weight));
    }
    edits
}

fn imports(code: &CodeLines, named: &BTreeSet<&str>) -> Vec<Edit> {
    let is_import = |text: &str| {
        ["import ", "from ", "#include", "use ", "package "].iter().any(|start| text.starts_with(start))
    };
    let last_import = code.lines.iter().rfind(|line| is_import(&code.text[line.start..]));
    let first_line = code.lines.first().map_or(0, |line| line.start);
    let at = last_import.map_or(first_line, |line| code.whole(line).end);
    let used: BTreeSet<&str> = code.words().map(|word| word.text).collect();
    let mut edits = Vec::new();
    for (name, import) in vocabulary(code.language) {
        let Some(import) = import.filter(|_| used.contains(name) && !code.said.is_empty()) else { continue };
        let import = import.replace('@', name);
        if !code.text.contains(&import) {
            let weight = if named.contains(name) { 7.0 } else { 0.3 };
            edits.push(Edit::insert(at, format!("{import}\n"), EditKind::Syntax, weight));
        }
    }
    edits
}
