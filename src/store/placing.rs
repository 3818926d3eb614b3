//! Finding the student and the exercise that each line of `overrides.csv` is about.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::Manifest;
use super::overrides::{OverrideLine, Overrides};
use crate::model::Student;
use crate::text;

/// Overrides by student's id and exercise's name.
pub type Placed = HashMap<(String, String), OverrideLine>;

/// Finds the student who is meant by what an instructor typed.
pub struct StudentIndex<'a> {
    by_id: BTreeMap<&'a str, &'a Student>,
    /// By the id as a spreadsheet may have changed it.
    by_loose_id: HashMap<String, Vec<&'a Student>>,
    by_other_id_or_name: HashMap<String, Vec<&'a Student>>,
}

fn loose(id: &str) -> String {
    id.trim().trim_start_matches('0').to_lowercase()
}

impl<'a> StudentIndex<'a> {
    pub fn new(students: impl Iterator<Item = &'a Student>) -> Self {
        let mut index =
            Self { by_id: BTreeMap::new(), by_loose_id: HashMap::new(), by_other_id_or_name: HashMap::new() };
        for student in students {
            index.by_id.insert(&student.id, student);
            index.by_loose_id.entry(loose(&student.id)).or_default().push(student);
            let others: HashSet<String> =
                student.other_ids.iter().chain(&student.name).map(|id| loose(id)).collect();
            for other in others {
                index.by_other_id_or_name.entry(other).or_default().push(student);
            }
        }
        index
    }

    pub fn find(&self, typed: &str) -> Result<&'a Student, String> {
        if let Some(student) = self.by_id.get(typed) {
            return Ok(student);
        }
        let wanted = loose(typed);
        match self.by_loose_id.get(&wanted).or(self.by_other_id_or_name.get(&wanted)).map(Vec::as_slice) {
            Some([student]) => Ok(student),
            Some(several) => {
                let ids = text::list(several.iter().map(|student| &student.id), "or");
                Err(format!("`{typed}` could be {ids}. Use the id"))
            }
            None => Err(match text::nearest(typed, self.by_id.keys().copied()) {
                Some(id) => format!("there is no student `{typed}`. Did you mean `{id}`?"),
                None => format!("there is no student `{typed}`. Use an id from grades.csv"),
            }),
        }
    }
}

/// Reads `overrides.csv` and places each line. `earlier` is the run that the instructor saw when entering
/// them.
pub fn check_overrides(folder: &Path, manifest: &Manifest, earlier: Option<&Manifest>) -> Result<Placed> {
    let placed = place(folder, manifest)?;
    if let Some(earlier) = earlier {
        refuse_carrying_over(folder, &placed, manifest, earlier)?;
    }
    Ok(placed)
}

fn place(folder: &Path, manifest: &Manifest) -> Result<Placed> {
    let students = StudentIndex::new(manifest.students.iter().map(|row| &row.student));
    let absent: HashSet<&String> = manifest.former.iter().chain(&manifest.left_out).collect();
    let mut placed = Placed::new();
    for entry in Overrides::read(folder)?.entries() {
        let complain = |message: String| {
            anyhow!("{}, line {}: {message}", folder.join("overrides.csv").display(), entry.line)
        };
        if absent.contains(&entry.student) {
            continue;
        }
        let student = students.find(&entry.student).map_err(complain)?;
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
                "{place}: this score was out of {}, and {exercise} now has {} points. Change the score, or \
                 its comment to keep it",
                text::marks(before),
                text::marks(after)
            ),
            _ => {}
        }
    }
    Ok(())
}
