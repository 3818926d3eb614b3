//! The rules on source code: that it recurses, and what it may not use.

use super::forbidden;
use super::recursion::Decision;
use crate::exercise::{BrokenRule, CodeRules, Task};
use crate::language::Program;
use crate::model::{Flag, Mistake, Record};
use crate::source::Recursion;
use crate::text;

const ADVICE: &str = "Solve one step, and let the same function solve the rest.";

/// Names each broken rule in the record and caps its score. There is a `decision` if recursion is required.
pub fn apply(
    rules: &CodeRules,
    task: &Task,
    program: &Program,
    decision: Option<Decision>,
    record: &mut Record,
) {
    let mut broken = forbidden::library_use(rules, task, program);
    if decision.is_none() && rules.forbid.is_empty() && broken.is_empty() {
        return;
    }
    record.recursion = decision.as_ref().map(Decision::check);
    let decision = decision.unwrap_or_else(|| Decision::Read(program.outline.recursion(program.root)));
    if let Some(fault) = lack_of_recursion(decision, record) {
        record.hints.retain(|hint| !hint.presumes_recursion);
        broken.extend(rules.needs_recursion.then_some(fault));
    }
    if let Some((word, location)) = program.outline.forbidden(program.root, &rules.forbid).into_iter().next()
    {
        let hint = format!(
            "This exercise does not allow `{word}` inside a recursive function. Let the recursion do the \
             repeating."
        );
        let why = format!("`{word}` is not allowed inside a recursive function ({location})");
        broken.push((
            Mistake { location: Some(location), ..BrokenRule::ForbiddenConstruct.with_hint(hint) },
            why,
        ));
    }
    let cap = record.max_score * rules.cap;
    if !broken.is_empty() && record.score.is_some_and(|score| score > cap) {
        record.score = Some(cap);
        let why = text::list(broken.iter().map(|(_, why)| why), "and");
        record.deductions.push(format!("The score is capped at {}: {why}.", text::marks(cap)));
    }
    record.hints.extend(broken.into_iter().map(|(mistake, _)| mistake));
}

/// The mistake and the reason for a cap, if the work is not done by recursion. A doubt is noted instead.
fn lack_of_recursion(decision: Decision, record: &mut Record) -> Option<(Mistake, String)> {
    let (seen, location, why) = match decision {
        Decision::Works | Decision::Read(Recursion::Found) => return None,
        Decision::Unclear(seen) => {
            record.flags.push(Flag::RecursionUnclear);
            record.recursion_doubt = Some(seen);
            return None;
        }
        Decision::Read(Recursion::Unknown(location)) => {
            record.rules_unchecked = true;
            record.notes.push(format!(
                "The rules on recursion were not checked, because the grader could not parse {location}. \
                 That costs no mark."
            ));
            return None;
        }
        Decision::NeverNests { has_cycle: false } | Decision::Read(Recursion::Absent) => {
            let seen = "No function that your program uses calls itself, directly or through another";
            (seen.to_owned(), None, "your code has none")
        }
        Decision::NeverNests { has_cycle: true } => {
            let seen = "Your code has a recursive call, but it never ran: your program solved the cases \
                        without any function calling itself";
            (seen.to_owned(), None, "yours never runs")
        }
        Decision::Decoy(seen, location) => (
            format!("Your recursion does not do the work: {seen}"),
            Some(location),
            "yours does not do the work",
        ),
    };
    let mistake = Mistake { location, ..BrokenRule::NotRecursive.with_hint(format!("{seen}. {ADVICE}")) };
    Some((mistake, format!("this exercise needs recursion, and {why}")))
}
