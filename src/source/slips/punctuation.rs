//! A symbol that is missing, extra or mistyped, in code that does not build.
//!
//! Every symbol is offered at every gap of the suspect lines. The grammar throws most of them out, so the
//! weights only have to put the usual ones first: a `;` at the end of a line, the bracket that a line lacks.

use super::code::{CodeLine, CodeLines};
use super::edit::{Edit, EditKind};
use super::names::known_words;
use crate::model::Language;

const BRACKETS: [(&str, &str); 3] = [("(", ")"), ("[", "]"), ("{", "}")];
const QUOTES: [&str; 3] = ["\"", "'", "`"];
const SYMBOLS: [&str; 11] = [";", ",", ":", ".", "=", "(", ")", "[", "]", "{", "}"];
const OPERATORS: [&str; 14] = ["=", "==", "!=", "<", ">", "<=", ">=", "&&", "||", "!", "->", "=>", "::", "."];
const KEYWORDS: &str =
    "if else elif for while return in def function fn let mut new static struct int char bool boolean void";
/// A longer line is data.
const MOST_WORDS: usize = 120;

pub fn edits(code: &CodeLines) -> Vec<Edit> {
    let mut edits = Vec::new();
    for line in code.lines.iter().filter(|line| line.words.len() <= MOST_WORDS) {
        let nearness = code.nearness(line.number);
        let mut add =
            |bytes, text: &str, weight| edits.push(Edit::new(bytes, text, EditKind::Syntax, weight));
        let end = line.last().end();
        if let Some((ending, weight)) = usual_ending(code, line) {
            add(end..end, ending, weight * nearness);
        }
        // A line that does not balance is suspect wherever the compiler noticed.
        let (lacking, spare) = imbalance(line);
        let suspicion = if lacking.is_empty() { nearness } else { nearness.max(0.3) };
        if suspicion >= 0.15 {
            for (index, word) in line.words.iter().enumerate() {
                // Of the places where a bracket would parse, the last is the usual one to close it.
                let lateness = index as f32 / line.words.len() as f32;
                for symbol in SYMBOLS {
                    let weight = match symbol {
                        ")" | "]" | "}" if lacking.contains(&symbol) => 2.5 + lateness,
                        _ if lacking.contains(&symbol) => 3.4 - lateness,
                        "," | ";" => 1.0,
                        _ => 0.3,
                    };
                    add(word.end()..word.end(), symbol, weight * suspicion);
                    if SYMBOLS.contains(&word.text) {
                        let mends_both = lacking.contains(&symbol) && spare.contains(&word.text);
                        add(word.bytes(), symbol, if mends_both { 3.8 } else { 0.8 } * suspicion);
                    }
                }
                let weight = match word.text {
                    text if spare.contains(&text) => 2.4 + lateness,
                    _ if word.is_name() => 0.2,
                    _ => 0.7,
                };
                add(word.bytes(), "", weight * suspicion);
                if code.language != Language::Python || line.count("+") > 0 {
                    add(
                        word.end()..word.end(),
                        if line.count("<<") > 0 { " <<" } else { " +" },
                        0.5 * suspicion,
                    );
                }
            }
        }
        if nearness >= 0.5 {
            edits.extend(other_brackets(code, line, nearness));
            edits.extend(other_words(code, line, nearness));
        }
        edits.extend(quotes(code, line, nearness.max(0.5)));
    }
    edits
}

/// What most lines like this one end with, if it lacks that.
fn usual_ending(code: &CodeLines, line: &CodeLine) -> Option<(&'static str, f32)> {
    let (first, last) = (line.first().text, line.last().text);
    let starts_block = ["if", "elif", "else", "for", "while", "def", "class", "try", "except", "with"];
    match code.language {
        Language::Python => (starts_block.contains(&first) && last != ":").then_some((":", 6.0)),
        Language::Matlab => None,
        _ if first == "#" || [";", "{", ","].contains(&last) => None,
        _ if last == "}" || starts_block.contains(&first) => Some((";", 1.5)),
        _ => Some((";", if code.said.contains(';') { 8.0 } else { 3.9 })),
    }
}

/// The brackets that a line has too few of, and their partners.
fn imbalance(line: &CodeLine) -> (Vec<&'static str>, Vec<&'static str>) {
    let (mut lacking, mut spare) = (Vec::new(), Vec::new());
    for (open, close) in BRACKETS {
        // A brace at either end of a line belongs to a block.
        let is_block = open == "{" && (line.last().text == open || line.first().text == close);
        let (few, many) = match line.count(open).cmp(&line.count(close)) {
            std::cmp::Ordering::Greater if !is_block => (close, open),
            std::cmp::Ordering::Less if !is_block => (open, close),
            _ => continue,
        };
        lacking.push(few);
        spare.push(many);
    }
    (lacking, spare)
}

/// A pair of brackets of the wrong kind, as in `grid(row)` for `grid[row]`.
fn other_brackets(code: &CodeLines, line: &CodeLine, nearness: f32) -> Vec<Edit> {
    let (mut edits, mut opened) = (Vec::new(), Vec::new());
    for word in &line.words {
        if BRACKETS.iter().any(|(open, _)| *open == word.text) {
            opened.push(word);
        } else if BRACKETS.iter().any(|(_, close)| *close == word.text)
            && let Some(first) = opened.pop()
        {
            let inside = &code.text[first.end()..word.start];
            for (open, close) in BRACKETS {
                let text = format!("{open}{inside}{close}");
                edits.push(Edit::new(first.start..word.end(), text, EditKind::Syntax, 1.1 * nearness));
            }
        }
    }
    edits
}

/// The last resort: any operator for another, any keyword added or for another, and two words changing
/// places.
fn other_words(code: &CodeLines, line: &CodeLine, nearness: f32) -> Vec<Edit> {
    let known = known_words(code.language);
    let keywords: Vec<&str> = KEYWORDS.split(' ').filter(|word| known.contains(word)).collect();
    let mut edits = Vec::new();
    for (index, word) in line.words.iter().enumerate() {
        let mut add = |bytes, text: &str, weight| {
            edits.push(Edit::new(bytes, text, EditKind::Syntax, weight * nearness))
        };
        for family in [&OPERATORS[..], &keywords].into_iter().filter(|family| family.contains(&word.text)) {
            for other in family {
                add(word.bytes(), other, 0.35);
            }
        }
        if word.is_name() {
            add(word.end()..word.end(), "()", 0.3);
            let weight = if index == 0 { 0.35 } else { 0.15 };
            for keyword in &keywords {
                add(word.start..word.start, &format!("{keyword} "), weight);
            }
        }
        if let Some(next) = line.words.get(index + 1) {
            edits.push(Edit::swap(code.text, word.bytes(), next.bytes(), 0.25 * nearness));
        }
    }
    edits
}

/// A lone quote turns the strings of its line inside out, so its partner may go beside any symbol.
fn quotes(code: &CodeLines, line: &CodeLine, suspicion: f32) -> Vec<Edit> {
    let mut edits = Vec::new();
    let text = &code.text[line.start..code.end_of(line)];
    let lone = QUOTES.into_iter().filter(|quote| line.count(quote) > 0);
    for quote in lone {
        let mut previous = ' ';
        for (offset, next) in text.char_indices().chain([(text.len(), ';')]).take(200) {
            let weight = match (previous, next) {
                _ if offset < line.margin.len() => 0.0,
                (_, ')' | ',') | ('(', _) => 3.5,
                (_, ';' | ':' | ']' | ' ') | (' ' | '[', _) => 2.5,
                _ if previous.is_alphanumeric() && next.is_alphanumeric() => 0.0,
                _ => 1.5,
            };
            let at = line.start + offset;
            if weight > 0.0 {
                edits.push(Edit::insert(at, quote, EditKind::Syntax, weight * suspicion));
            }
            if next != ';' && "\"'`".contains(next) {
                let other = if quote.starts_with(next) { "" } else { quote };
                edits.push(Edit::new(at..at + 1, other, EditKind::Syntax, 3.6 * suspicion));
            }
            previous = next;
        }
    }
    if line.words.iter().any(|word| word.text.starts_with(['“', '”', '‘', '’'])) {
        let plain = text.replace(['“', '”'], "\"").replace(['‘', '’'], "'");
        edits.push(Edit::new(line.start..code.end_of(line), plain, EditKind::Syntax, 8.0));
    }
    edits
}
