//! The rules on source code: that it recurses, and what it may not use.

use super::forbidden;
use crate::exercise::{CodeRules, Task};
use crate::language::Program;
use crate::model::{Mistake, Record};
use crate::source::Recursion;
use crate::text;

/// Names each broken rule in the record and caps its score.
pub fn apply(rules: &CodeRules, task: &Task, program: &Program, record: &mut Record) {
    let mut broken = forbidden::library_use(rules, task, program);
    if !rules.needs_recursion && rules.forbid.is_empty() && broken.is_empty() {
        return;
    }
    let recursion = program.outline.recursion(program.root);
    if recursion == Recursion::Absent {
        record.hints.retain(|hint| !hint.presumes_recursion);
    }
    match recursion {
        Recursion::Absent if rules.needs_recursion => {
            let hint = "No function that your program uses calls itself, directly or through another. Solve one step, and let the same function solve the rest.";
            broken.push((
                Mistake::new("not-recursive", hint),
                "this exercise needs recursion, and your code has none".to_owned(),
            ));
        }
        Recursion::Unknown(location) => {
            record.rules_unchecked = true;
            record.notes.push(format!("The rules on recursion were not checked, because the grader could not parse {location}. That costs no mark."));
        }
        Recursion::Found | Recursion::Absent => {}
    }
    if let Some((word, location)) = program.outline.forbidden(program.root, &rules.forbid).into_iter().next()
    {
        let hint = format!(
            "This exercise does not allow `{word}` inside a recursive function. Let the recursion do the repeating."
        );
        let why = format!("`{word}` is not allowed inside a recursive function ({location})");
        broken.push((Mistake { location: Some(location), ..Mistake::new("forbidden-construct", hint) }, why));
    }
    let cap = record.max_score * rules.cap;
    if !broken.is_empty() && record.score.is_some_and(|score| score > cap) {
        record.score = Some(cap);
        let why = text::list(broken.iter().map(|(_, why)| why), "and");
        record.deductions.push(format!("The score is capped at {}: {why}.", text::marks(cap)));
    }
    record.hints.extend(broken.into_iter().map(|(mistake, _)| mistake));
}
