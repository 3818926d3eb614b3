//! Reading a yes or a no, for exercises that ask only whether there is a path or a solution.
//!
//! The last line that says yes or no in known words is the answer. Lines that a program prints in every case
//! are passed over, so of `Maze solver, no frills` and `Path exists: 0` only the second counts. Words that
//! are not known, such as `Drat!`, are never guessed at.

use std::collections::HashSet;

use super::{Attempt, denial};
use crate::contract::Answer;
use crate::model::{Value, Verdict, VerdictKind};

/// With fewer outputs than this, a line that all of them have may still be the answer.
const FEWEST_OUTPUTS: usize = 4;

const YES: [&str; 10] = ["yes", "y", "true", "1", "oui", "si", "sí", "sim", "ja", "да"];
const NO: [&str; 10] = ["no", "n", "false", "0", "-1", "non", "não", "nein", "nee", "нет"];

/// Each says yes in a line that has no negation.
const AFFIRMING: [&str; 10] = [
    "there is a path",
    "there is a way",
    "there is a route",
    "there is a solution",
    "has a path",
    "has a solution",
    "can reach",
    "can escape",
    "possible",
    "reachable",
];

/// Lines are numbered from 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum YesOrNo {
    Yes { line: usize },
    No { line: usize, words: String },
    Unclear,
    Silent,
}

impl YesOrNo {
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Yes { .. } => Some(true),
            Self::No { .. } => Some(false),
            Self::Unclear | Self::Silent => None,
        }
    }
}

/// A line without its numbers, and what it means.
type Wording = (String, Option<bool>);

pub struct YesOrNoReader {
    /// The lines that every output has.
    constant: HashSet<Wording>,
    /// No output has any other words, so the program gives one answer to every case.
    never_varies: bool,
    has_enough_outputs: bool,
}

impl YesOrNoReader {
    pub fn settle(texts: &[&str]) -> Self {
        let wordings = |text: &&str| denial::ends(text).map(|(_, line)| wording(line)).collect();
        let each: Vec<HashSet<Wording>> = texts.iter().map(wordings).collect();
        let mut constant = each.first().cloned().unwrap_or_default();
        constant.retain(|line| each.iter().all(|other| other.contains(line)));
        let mut others = each.iter().flatten().filter(|line| !constant.contains(line));
        let never_varies = others.all(|(words, meaning)| meaning.is_none() && !denial::has_words(words));
        Self { constant, never_varies, has_enough_outputs: texts.len() >= FEWEST_OUTPUTS }
    }

    /// `text` is what the program printed, or the text that it returned.
    pub fn read(&self, attempt: &Attempt, text: &str) -> YesOrNo {
        if let Some(said) = attempt.answer.and_then(of_value) {
            return said;
        }
        let mut said = YesOrNo::Silent;
        for (offset, line) in denial::ends(text).filter(|(_, line)| !line.trim().is_empty()) {
            let wording = wording(line);
            let is_constant = self.constant.contains(&wording);
            let number = || denial::line_number(text, offset);
            match wording.1.filter(|_| !is_constant || self.never_varies) {
                Some(true) => said = YesOrNo::Yes { line: number() },
                Some(false) => said = YesOrNo::No { line: number(), words: line.trim().to_owned() },
                None if said == YesOrNo::Silent && !(is_constant && self.has_enough_outputs) => {
                    said = YesOrNo::Unclear;
                }
                None => {}
            }
        }
        said
    }
}

/// `None` for a text, which is read as words.
fn of_value(answer: &Answer) -> Option<YesOrNo> {
    let is_yes = match (answer.found, &answer.value) {
        (Some(found), _) => found,
        _ if answer.says_none() => false,
        _ if answer.left_in.is_some() => return Some(YesOrNo::Unclear),
        (None, Value::Text(_)) => return None,
        // The path or the solution itself.
        (None, Value::List(items) | Value::Set(items)) if super::values::is_path_or_grid(items) => true,
        (None, other) if other.as_bool() == Some(true) => true,
        _ => return Some(YesOrNo::Unclear),
    };
    Some(if is_yes { YesOrNo::Yes { line: 1 } } else { YesOrNo::No { line: 1, words: String::new() } })
}

fn wording(line: &str) -> Wording {
    let has_letters = line.contains(char::is_alphabetic);
    let words = line.trim().chars().filter(|c| !(has_letters && c.is_ascii_digit())).collect();
    (words, meaning(line))
}

/// Whether a line says yes or no, if it says either.
fn meaning(line: &str) -> Option<bool> {
    let line = line.trim().trim_end_matches(['.', '!']);
    let mut clauses = line.rsplit([':', '?', '=', '>']).map(str::trim);
    let (last, label) = (clauses.next()?.to_lowercase(), clauses.next().unwrap_or_default());
    if YES.contains(&last.as_str()) || NO.contains(&last.as_str()) {
        // `Blocked: false` and `Sealed: true` may mean either.
        return denial::labels_the_answer(label).then(|| YES.contains(&last.as_str()));
    }
    if denial::denies(line) {
        return denial::plainly_denies(line).then_some(false);
    }
    let affirms = AFFIRMING.iter().any(|phrase| last.contains(phrase));
    (!line.ends_with('?') && (affirms || denial::claims(line))).then_some(true)
}

/// The verdict on an answer that is neither a yes nor a no. `thing` is what there may be one of.
pub fn unclear(attempt: &Attempt, thing: &str) -> Verdict {
    let message = match attempt.answer {
        Some(answer) => format!("{}, which does not say whether there is a {thing}", answer.described()),
        None => {
            format!("cannot tell whether the output says that there is a {thing}; print \"Yes\" or \"No\"")
        }
    };
    Verdict::new(VerdictKind::Undecided, "unclear", message)
}

pub fn silent(attempt: &Attempt, thing: &str) -> Verdict {
    let advice = if attempt.answer.is_some() { "return true or false" } else { "print \"Yes\" or \"No\"" };
    let message = format!("did not say whether there is a {thing}; {advice}");
    Verdict::new(VerdictKind::NoAnswer, "no-answer", message)
}

/// What the reference prints.
pub fn word(has_answer: bool) -> &'static str {
    if has_answer { "Yes" } else { "No" }
}

#[cfg(test)]
mod tests {
    use super::meaning;

    #[test]
    fn known_words_are_read_and_others_are_not() {
        let yes = "Yes|YES.|true|1|Solvable!|Path exists: 1|ans = 1|Case 1: YES|Is there a path? y|\
                   There is a path|The maze can be solved|Enter the maze: True|Exit is reachable";
        let no = "No|false|0|Not solvable|Path exists: 0|Path found: False|There is no way out|Impossible|\
                  The exit is unreachable|Sorry, no path|Kein Weg";
        let neither = "Drat!|Blocked: false|Sealed: true|Is it solvable?|7|Calls: 1|S..#F|0 1 0|No errors";
        for (lines, expected) in [(yes, Some(true)), (no, Some(false)), (neither, None)] {
            for line in lines.split('|') {
                assert_eq!(meaning(line), expected, "{line}");
            }
        }
    }
}
