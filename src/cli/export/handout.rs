//! What students may have: the statement, starters and public cases.

use anyhow::{Result, bail};

use super::bundle::Bundle;
use crate::course::{Assignment, HANDOUT_FOLDER};
use crate::exercise::Exercise;
use crate::model::Language;
use crate::text::list;

/// An assignment's exercises each get a folder. `wanted` narrows the starters' languages, unless it is empty.
pub fn bundle(assignment: &Assignment, wanted: &[Language]) -> Result<Bundle> {
    let is_allowed =
        |language: &&Language| assignment.exercises.iter().any(|it| it.task.languages.contains(language));
    if let Some(language) = wanted.iter().find(|language| !is_allowed(language)) {
        let allowed = list(Language::ALL.iter().filter(is_allowed).map(|language| language.id()), "or");
        bail!("{} does not allow {}. Use --lang {allowed}", assignment.title, language.title());
    }
    let home = format!("{HANDOUT_FOLDER}/");
    let mut bundle = Bundle::new(&home);
    bundle.add_under(&home, assignment.handout());
    for exercise in &assignment.exercises {
        let start =
            if assignment.exercises.len() > 1 { format!("{}/", exercise.name) } else { String::new() };
        add_exercise(&mut bundle, &start, exercise, wanted);
    }
    Ok(bundle)
}

fn add_exercise(bundle: &mut Bundle, start: &str, exercise: &Exercise, wanted: &[Language]) {
    let languages = exercise.task.languages.iter().filter(|it| wanted.is_empty() || wanted.contains(it));
    let starters: Vec<_> = languages
        .filter_map(|&language| Some((language, exercise.starter(language, exercise.usual_form(language))?)))
        .collect();
    let how = match starters.len() {
        0 => "Write your solution in this folder.",
        1 => "The starter is in this folder.",
        _ => "Copy your language's files from `starters` into this folder, and write your solution there.",
    };
    let checking = format!(
        "\n## Checking your work\n\n{how} Then run this, which tries the public cases:\n\n    gradewright check\n"
    );
    bundle.add(format!("{start}README.md"), exercise.statement() + &checking);
    let is_choice = starters.len() > 1;
    for (language, files) in starters {
        let folder = if is_choice { format!("{start}starters/{}/", language.id()) } else { start.to_owned() };
        bundle.add_under(&folder, files);
    }
    for case in exercise.cases.iter().filter(|case| !case.hidden) {
        bundle.add(format!("{start}cases/{}.in", case.name), case.input.as_str());
        bundle.add(format!("{start}cases/{}.out", case.name), case.expected.as_str());
    }
}
