//! The function that an exercise asks for, held against the ones that a student wrote.

use crate::exercise::{Task, fill};
use crate::model::{Language, Location, Problem, Source};
use crate::source::Function;

/// A name without its letter case and underscores.
pub(super) fn plain_name(name: &str) -> String {
    name.chars().filter(|&c| c != '_').flat_map(char::to_lowercase).collect()
}

/// The signature that the driver calls, as a student would write it.
pub(super) fn expected(task: &Task, language: Language) -> Option<String> {
    let mut values = vec![("function".to_owned(), task.functions.first()?.clone())];
    values.extend(task.placeholders.iter().cloned());
    Some(fill(&task.drivers.get(&language)?.signature, &values))
}

/// Says that `found` is not the function that the exercise asks for.
pub(super) fn misshapen(
    task: &Task,
    language: Language,
    sources: &[Source],
    found: Option<&Function>,
) -> Problem {
    let name = task.functions.first().map_or("", String::as_str);
    let is_named =
        |found: &Function| task.functions.iter().any(|name| plain_name(name) == plain_name(&found.name));
    let message = match found {
        Some(found) if is_named(found) => {
            format!("{} cannot be called the way this exercise calls it", found.name)
        }
        _ => format!("there is no function named {name}"),
    };
    let expected = expected(task, language).unwrap_or_else(|| name.to_owned());
    let signature = found.map_or("no function", |found| found.signature.as_str());
    Problem {
        message,
        location: found.map(|found| Location { file: sources[found.file].path.clone(), line: found.line }),
        detail: format!("expected: {expected}\nfound:    {signature}"),
    }
}
