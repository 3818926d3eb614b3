//! Exercises that ask only whether there is a path or a solution.

use super::Attempt;
use crate::contract::Answer;
use crate::model::{Value, Verdict, VerdictKind};

pub const ADVICE: &str = "print \"Yes\" or \"No\"";

/// The setting under which a yes or a no is all that is asked.
pub const SETTING: &str = "puzzle.answer=exists";

/// The yes or no that a function gave. `None` for a text, and for a value that is neither.
pub fn of_value(answer: &Answer) -> Option<bool> {
    match (answer.found, &answer.value) {
        (Some(found), _) => Some(found),
        _ if answer.says_none() => Some(false),
        _ if answer.left_in.is_some() => None,
        // The path or the solution itself.
        (None, Value::List(items) | Value::Set(items)) => {
            super::values::is_path_or_grid(items).then_some(true)
        }
        (None, other) => other.as_bool(),
    }
}

/// The verdict on an answer that is neither a yes nor a no. `thing` is what there may be one of.
pub fn neither(attempt: &Attempt, thing: &str) -> Verdict {
    match attempt.answer {
        Some(answer) => {
            let message = format!("{}, which does not say whether there is a {thing}", answer.described());
            Verdict::new(VerdictKind::Undecided, message)
        }
        None => {
            let message = format!("did not say whether there is a {thing}; {ADVICE}");
            Verdict::new(VerdictKind::NoAnswer, message)
        }
    }
}

/// What the reference prints.
pub fn word(has_answer: bool) -> &'static str {
    if has_answer { "Yes" } else { "No" }
}
