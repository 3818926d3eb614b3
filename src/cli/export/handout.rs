//! What students may have: the statement, starters and public cases.

use anyhow::{Result, bail};

use super::bundle::Bundle;
use crate::course::{Assignment, HANDOUT_FOLDER};
use crate::exercise::{Exercise, SELFCHECK_FILE};
use crate::model::Language;
use crate::text::{list, marks};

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
    let deadline = match assignment.deadline.describe() {
        rules if rules.is_empty() => String::new(),
        rules => format!("\n## Deadline\n\n- {}\n", rules.join("\n- ")),
    };
    if let [exercise] = &assignment.exercises[..] {
        add_exercise(&mut bundle, "", exercise, wanted, &deadline);
        return Ok(bundle);
    }
    bundle.offer("README.md", overview(assignment, &deadline));
    for exercise in &assignment.exercises {
        add_exercise(&mut bundle, &format!("{}/", exercise.name), exercise, wanted, &deadline);
    }
    Ok(bundle)
}

/// The front page of an assignment with several exercises.
fn overview(assignment: &Assignment, deadline: &str) -> String {
    let mut page = format!(
        "# {}\n\nEach exercise has its own folder, with its task in `README.md`.\n\n",
        assignment.title
    );
    for (exercise, number) in assignment.in_order().into_iter().zip(1..) {
        let (title, name, points) = (&exercise.title, &exercise.name, marks(exercise.points));
        page += &format!("{number}. [{title}](<{name}/README.md>), in `{name}`: {points} points\n");
    }
    format!(
        "{page}{deadline}\n## Checking your work\n\n    gradewright check\n\n\
         In this folder, that checks every exercise on its public cases. In an exercise's folder, it checks \
         that one.\n"
    )
}

fn add_exercise(bundle: &mut Bundle, start: &str, exercise: &Exercise, wanted: &[Language], deadline: &str) {
    let languages = exercise.task.languages.iter().filter(|it| wanted.is_empty() || wanted.contains(it));
    let starters: Vec<_> = languages
        .filter_map(|&language| Some((language, exercise.starter(language, exercise.usual_form(language))?)))
        .collect();
    let how = match starters.len() {
        0 => "Write your solution in this folder.",
        1 => "The starter is in this folder.",
        _ => "Copy your language's files from `starters` into this folder, and write your solution there.",
    };
    let mut checking = format!(
        "\n## Checking your work\n\n{how} Then run this, which tries the public cases:\n\
         \n    gradewright check\n"
    );
    let wants_matlab = wanted.is_empty() || wanted.contains(&Language::Matlab);
    if let Some(selfcheck) = exercise.selfcheck().filter(|_| wants_matlab) {
        checking += &format!(
            "\nWith only MATLAB, type `selfcheck` there instead, in this folder. It needs nothing else, and \
             tries your solution if that is `{}`.\n",
            exercise.task.signatures[&Language::Matlab]
        );
        bundle.add(format!("{start}{SELFCHECK_FILE}"), selfcheck);
    }
    bundle.add(format!("{start}README.md"), exercise.statement() + deadline + &checking);
    bundle.add_under(start, exercise.data_files());
    if starters.is_empty() {
        bundle.add_under(start, exercise.task.provided.clone());
    }
    let is_choice = starters.len() > 1;
    for (language, files) in starters {
        let folder = if is_choice { format!("{start}starters/{}/", language.id()) } else { start.to_owned() };
        bundle.add_under(&folder, files);
    }
    for case in exercise.cases.iter().filter(|case| !case.hidden) {
        // A name from `cases.json` is any text.
        let name = case.name.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "_");
        bundle.add(format!("{start}cases/{name}.in"), exercise.fixture_text(case));
        bundle.add(format!("{start}cases/{name}.out"), case.expected.as_str());
    }
}
