//! Finding the student and the exercise that each line of `overrides.csv` is about.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::Manifest;
use super::overrides::{OverrideLine, Overrides};
use crate::model::Student;
use crate::text;

/// Overrides by student's id and exercise's name.
pub type Placed = HashMap<(String, String), OverrideLine>;

/// The one student who goes by `typed`: by id, then as a spreadsheet may have changed it, then by name.
pub fn find_student<'a>(
    typed: &str,
    students: impl Iterator<Item = &'a Student> + Clone,
) -> Result<&'a Student, String> {
    let loose = |id: &str| id.trim().trim_start_matches('0').to_lowercase();
    let wanted = loose(typed);
    let tests: [&dyn Fn(&Student) -> bool; 3] =
        [&|student| student.id == typed, &|student| loose(&student.id) == wanted, &|student| {
            student.other_ids.iter().chain(&student.name).any(|id| loose(id) == wanted)
        }];
    for test in tests {
        match students.clone().filter(|student| test(student)).collect::<Vec<_>>()[..] {
            [] => {}
            [student] => return Ok(student),
            ref several => {
                return Err(format!(
                    "`{typed}` could be {}. Use the id",
                    text::list(several.iter().map(|student| &student.id), "or")
                ));
            }
        }
    }
    let near = text::nearest(typed, students.map(|student| student.id.as_str()))
        .map(|id| format!(". Did you mean `{id}`?"));
    Err(format!(
        "there is no student `{typed}`{}",
        near.unwrap_or_else(|| ". Use an id from grades.csv".to_owned())
    ))
}

/// Reads `overrides.csv` and places each line. `earlier` is the run that the instructor saw when entering them.
pub fn check_overrides(folder: &Path, manifest: &Manifest, earlier: Option<&Manifest>) -> Result<Placed> {
    let placed = place(folder, manifest)?;
    if let Some(earlier) = earlier {
        refuse_carrying_over(folder, &placed, manifest, earlier)?;
    }
    Ok(placed)
}

fn place(folder: &Path, manifest: &Manifest) -> Result<Placed> {
    let mut placed = Placed::new();
    for entry in Overrides::read(folder)?.entries() {
        let complain = |message: String| {
            anyhow!("{}, line {}: {message}", folder.join("overrides.csv").display(), entry.line)
        };
        if manifest.former.contains(&entry.student) || manifest.left_out.contains(&entry.student) {
            continue;
        }
        let student = find_student(&entry.student, manifest.students.iter().map(|row| &row.student))
            .map_err(complain)?;
        let exercises = &manifest.run.exercises;
        let names = || text::list(exercises.iter().map(|exercise| &exercise.name), "or");
        let found: Vec<_> = match entry.exercise.as_deref().map(str::to_lowercase) {
            None if entry.score.is_none() => exercises.iter().take(1).collect(),
            None => exercises.iter().collect(),
            Some(typed) => match exercises.iter().find(|exercise| exercise.name.to_lowercase() == typed) {
                Some(exercise) => vec![exercise],
                None => exercises
                    .iter()
                    .filter(|exercise| {
                        manifest.aliases.get(&exercise.name).is_some_and(|aliases| aliases.contains(&typed))
                    })
                    .collect(),
            },
        };
        let [exercise] = found[..] else {
            let typed = entry.exercise.as_deref().unwrap_or_default();
            return Err(complain(format!("the exercise must be {}, not `{typed}`", names())));
        };
        if let Some(score) = entry.score.filter(|score| !(0.0..=exercise.points).contains(score)) {
            return Err(complain(format!(
                "the score {score} must be from 0 to {}, the points of {}",
                text::marks(exercise.points),
                exercise.name
            )));
        }
        if let Some(first) = placed.insert((student.id.clone(), exercise.name.clone()), entry.clone()) {
            return Err(complain(format!(
                "{} already has an override for {} on line {}. Keep one of them",
                student.id, exercise.name, first.line
            )));
        }
    }
    Ok(placed)
}

/// An override that was entered for other work, or out of other points, must not become a mark for this.
fn refuse_carrying_over(folder: &Path, placed: &Placed, now: &Manifest, earlier: &Manifest) -> Result<()> {
    let points = |manifest: &Manifest, name: &str| {
        manifest.run.exercises.iter().find(|exercise| exercise.name == name).map(|exercise| exercise.points)
    };
    let mut entries: Vec<_> = placed.iter().collect();
    entries.sort_by_key(|(_, entry)| entry.line);
    for ((student, exercise), entry) in entries {
        let place = format!("{}, line {}", folder.join("overrides.csv").display(), entry.line);
        let is_named = entry.exercise.as_ref().is_some_and(|typed| typed.eq_ignore_ascii_case(exercise));
        let seen = earlier.entry(student, exercise).and_then(|before| before.seen_override.as_ref());
        let is_unchanged = seen.is_some_and(|seen| {
            entry.score.is_some() && seen.score == entry.score && seen.comment == entry.comment
        });
        match (points(earlier, exercise), points(now, exercise)) {
            (None, _) if !is_named => {
                bail!(
                    "{place}: this was entered for {}, not for {exercise}. Choose another folder with --out",
                    earlier.run.title
                )
            }
            (Some(before), Some(after)) if before != after && is_unchanged => bail!(
                "{place}: this score was out of {}, and {exercise} now has {} points. Change the score, or its comment to keep it",
                text::marks(before),
                text::marks(after)
            ),
            _ => {}
        }
    }
    Ok(())
}
