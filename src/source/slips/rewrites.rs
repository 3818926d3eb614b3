//! The slips that show in a line's text, such as `=+` for `+=`. `rewrites.txt` lists them.

use std::sync::OnceLock;

use regex::Regex;

use super::code::CodeLines;
use super::edit::{Edit, EditKind};
use crate::model::Language;

/// A pattern that matches more often than this has found data.
const MOST_MATCHES: usize = 60;

pub(super) struct Rewrite {
    pattern: Regex,
    replacement: &'static str,
    kind: EditKind,
    weight: f32,
    /// What the complaint must say.
    condition: Option<Regex>,
}

pub(super) fn rewrites(language: Language) -> &'static [Rewrite] {
    static ALL: [OnceLock<Vec<Rewrite>>; Language::ALL.len()] = [const { OnceLock::new() }; _];
    ALL[language as usize].get_or_init(|| read(language))
}

fn read(language: Language) -> Vec<Rewrite> {
    let compiled = |pattern: &str| {
        // Unicode classes take long to compile, and names are nearly always ASCII.
        let pattern = pattern.replace(r"\w", "[[:word:]]").replace(r"\b", r"(?-u:\b)");
        Regex::new(&format!("(?m){pattern}")).expect("a test compiles every pattern")
    };
    let mut rewrites = Vec::new();
    for entry in include_str!("rewrites.txt").split("\n\n").skip(1) {
        let mut lines = entry.lines().filter(|line| !line.starts_with('#'));
        let (languages, rest) = lines.next().and_then(|line| line.split_once(": ")).unwrap_or_default();
        if !languages.split(' ').any(|id| id == language.id() || id == "all") {
            continue;
        }
        let (facts, condition) = rest.split_once(" if ").map_or((rest, None), |(a, b)| (a, Some(b)));
        let (kind, weight) = facts.split_once(' ').unwrap_or_default();
        let (kind, weight) = (kind_called(kind), weight.parse().expect("a test reads every weight"));
        let condition = condition.map(compiled);
        for (pattern, replacement) in lines.filter_map(|line| line.trim().split_once(" ==> ")) {
            let replacement = replacement.trim_matches('`');
            rewrites.push(Rewrite {
                pattern: compiled(pattern),
                replacement,
                kind,
                weight,
                condition: condition.clone(),
            });
        }
    }
    rewrites
}

fn kind_called(name: &str) -> EditKind {
    match name {
        "bound" => EditKind::Bound,
        "step" => EditKind::Step,
        "order" => EditKind::Order,
        "name" => EditKind::Name,
        "return" => EditKind::Return,
        "logic" => EditKind::Logic,
        "value" => EditKind::Value,
        _ => EditKind::Syntax,
    }
}

/// Those that need no complaint.
pub fn of_meaning(code: &CodeLines) -> Vec<Edit> {
    let unconditional = rewrites(code.language).iter().filter(|rewrite| rewrite.condition.is_none());
    unconditional.flat_map(|rewrite| rewrite.edits(code)).map(|(edit, _)| edit).collect()
}

pub fn for_complaint(code: &CodeLines) -> Vec<Edit> {
    let mut edits = Vec::new();
    for rewrite in rewrites(code.language) {
        if rewrite.condition.as_ref().is_some_and(|condition| condition.is_match(&code.said)) {
            for (mut edit, is_named) in rewrite.edits(code) {
                let nearness = code.nearness(code.line_at(edit.bytes.start));
                edit.weight *= nearness.max(if is_named { 0.7 } else { 0.1 });
                edits.push(edit);
            }
        }
    }
    edits
}

impl Rewrite {
    /// Each with whether the complaint names what it is about.
    fn edits(&self, code: &CodeLines) -> Vec<(Edit, bool)> {
        let named = code.named();
        let (mut edits, mut from) = (Vec::new(), 0);
        while let Some(found) = self.pattern.captures_at(code.text, from) {
            let Some(whole) = found.get(0) else { break };
            let (replaced, name) = (found.name("it").unwrap_or(whole), found.name("name"));
            if !code.is_prose(whole.start()) && name.is_none_or(|name| named.contains(name.as_str())) {
                let mut text = String::new();
                found.expand(&self.replacement.replace(r"\n", "\n"), &mut text);
                edits.push((Edit::new(replaced.range(), text, self.kind, self.weight), name.is_some()));
            }
            from = code.text.ceil_char_boundary(replaced.end().max(whole.start() + 1));
            if from >= code.text.len() || edits.len() >= MOST_MATCHES {
                break;
            }
        }
        edits
    }
}
