//! The rules on what code may take from its language's library.

use crate::exercise::{BrokenRule, CodeRules, Task};
use crate::language::Program;
use crate::model::{Location, Mistake};

/// Each broken rule, with the reason for the cap. The course's own files may use what they like.
pub fn library_use(rules: &CodeRules, task: &Task, program: &Program) -> Vec<(Mistake, String)> {
    let Program { outline, root, sources, .. } = program;
    let is_students = |(_, location): &(String, Location)| !task.provides(&location.file);
    let mut broken = Vec::new();
    if rules.forbid_calls.is_empty() && rules.forbid_imports.is_empty() {
        return broken;
    }
    if let Some((name, location)) =
        outline.library_calls(*root, &rules.forbid_calls).into_iter().find(is_students)
    {
        let hint = format!("This exercise does not allow a call of `{name}`. Write that step yourself.");
        let why = format!("`{name}` may not be called ({location})");
        broken.push((Mistake { location: Some(location), ..BrokenRule::ForbiddenCall.with_hint(hint) }, why));
    }
    let imports = outline.library_imports(*root, sources, &rules.forbid_imports);
    if let Some((name, location)) = imports.into_iter().find(is_students) {
        let hint = format!("This exercise does not allow `{name}`. Solve it without that.");
        let why = format!("`{name}` may not be used ({location})");
        broken
            .push((Mistake { location: Some(location), ..BrokenRule::ForbiddenImport.with_hint(hint) }, why));
    }
    broken
}
