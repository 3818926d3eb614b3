//! The function that an exercise asks for, held against the ones that a student wrote.

use crate::exercise::Task;
use crate::model::{Diagnostic, Language, Location, Source};
use crate::source::{Function, Outline};

/// A name without its letter case and underscores.
pub fn plain_name(name: &str) -> String {
    name.chars().filter(|&c| c != '_').flat_map(char::to_lowercase).collect()
}

/// The signature that the exercise calls, as a student would write it.
pub fn expected(task: &Task, language: Language) -> Option<String> {
    task.signatures.get(&language).cloned()
}

/// The expected signature's parameters, each as written.
fn expected_parameters(task: &Task, language: Language) -> Option<Vec<String>> {
    let expected = expected(task, language).filter(|_| task.drivers.contains_key(&language))?;
    let mut parameters = vec![String::new()];
    let mut depth = 0;
    for c in expected.split_once('(')?.1.chars() {
        match c {
            ')' if depth == 0 => break,
            ',' if depth == 0 => parameters.push(String::new()),
            _ => parameters.last_mut()?.push(c),
        }
        depth += i32::from("(<[".contains(c)) - i32::from(")>]".contains(c));
    }
    parameters.retain(|parameter| !matches!(parameter.trim(), "" | "void"));
    Some(parameters)
}

/// Whether the driver can reach `function` and pass it the right number of arguments.
pub fn fits(task: &Task, language: Language, function: &Function) -> bool {
    let Some(passed) = expected_parameters(task, language).map(|parameters| parameters.len()) else {
        return !function.is_nested;
    };
    let required = function.parameters.iter().filter(|parameter| !parameter.optional).count();
    let takes_any = ["(*", ", *", "...", "varargin"].iter().any(|mark| function.signature.contains(mark));
    !function.is_nested && required <= passed && (passed <= function.parameters.len() || takes_any)
}

/// How many of its parameters have the expected type, to choose between overloads.
pub fn likeness(task: &Task, language: Language, function: &Function) -> usize {
    let squeezed = |text: &str| text.replace("std::", "").replace(' ', "");
    let expected = expected_parameters(task, language).unwrap_or_default();
    let kinds = function.parameters.iter().map(|parameter| parameter.kind.as_deref());
    let pairs = kinds.zip(&expected);
    pairs
        .filter(|(kind, expected)| kind.is_some_and(|kind| squeezed(expected).contains(&squeezed(kind))))
        .count()
}

/// Where the function's name stands among those that the exercise takes.
pub fn name_rank(task: &Task, function: &Function) -> Option<usize> {
    if task.functions.is_empty() && task.usual_contract().call.is_some() {
        return (function.name != "main").then_some(0);
    }
    task.functions.iter().position(|name| plain_name(name) == plain_name(&function.name))
}

/// Says that `found` is not the function that the exercise asks for.
pub fn signature_mismatch(
    task: &Task,
    language: Language,
    sources: &[Source],
    outline: &Outline,
    found: Option<&Function>,
) -> Diagnostic {
    let name = task.functions.first().map_or("", String::as_str);
    let message = match found {
        Some(found) if name_rank(task, found).is_some() => {
            format!("{} cannot be called the way this exercise calls it", found.name)
        }
        _ => format!("there is no function named {name}"),
    };
    let expected = expected(task, language).unwrap_or_else(|| name.to_owned());
    let signature = found.map_or("no function".to_owned(), |found| summary(task, language, outline, found));
    Diagnostic {
        message,
        location: found.map(|found| Location { file: sources[found.file].path.clone(), line: found.line }),
        detail: format!("expected: {expected}\nfound:    {signature}"),
    }
}

/// The function's header, with what the student has of the constructor and the variables that the call needs.
fn summary(task: &Task, language: Language, outline: &Outline, function: &Function) -> String {
    let (contract, mut summary) = (task.contract(language), function.signature.clone());
    if task.drivers.contains_key(&language) {
        return summary;
    }
    if contract.call.as_ref().is_some_and(|call| call.constructor.is_some()) {
        let makes_it = |other: &&Function| {
            let is_new = language == Language::Rust && other.name == "new";
            other.owner == function.owner && (other.is_constructor || is_new)
        };
        summary += &match outline.functions.iter().find(makes_it) {
            Some(constructor) => format!(", with the constructor {}", constructor.signature),
            None => ", with no constructor".to_owned(),
        };
    }
    let mut variables = Vec::new();
    for (name, _) in &contract.state {
        variables.push(match outline.variables.iter().find(|it| plain_name(&it.name) == plain_name(name)) {
            Some(variable) => {
                let sort = if variable.is_constant { "the constant" } else { "the variable" };
                let kind = variable.kind.as_ref().map(|kind| format!(" of type {kind}")).unwrap_or_default();
                format!("{sort} {}{kind}", variable.name)
            }
            None => format!("no variable {name}"),
        });
    }
    if !variables.is_empty() {
        summary += &format!(", with {}", crate::text::list(variables, "and"));
    }
    summary
}
