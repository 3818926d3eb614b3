//! Finding the student and the exercise that each line of `overrides.csv` is about.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, anyhow};

use super::Manifest;
use super::manifest::SeenOverride;
use super::overrides::{OverrideLine, Overrides};
use crate::model::{RunExercise, Student};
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

/// The place of the exercise that has this name, or else this alias.
pub fn find_exercise(manifest: &Manifest, typed: &str) -> Result<usize, String> {
    let (exercises, wanted) = (&manifest.run.exercises, typed.to_lowercase());
    if let Some(index) = exercises.iter().position(|exercise| exercise.name.to_lowercase() == wanted) {
        return Ok(index);
    }
    let has_alias = |&index: &usize| {
        manifest.aliases.get(&exercises[index].name).is_some_and(|aliases| aliases.contains(&wanted))
    };
    match (0..exercises.len()).filter(has_alias).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        _ => {
            let names = text::list(exercises.iter().map(|exercise| &exercise.name), "or");
            Err(format!("the exercise must be {names}, not `{typed}`"))
        }
    }
}

/// Reads `overrides.csv` and places each line. `earlier` is the run that the instructor saw when entering
/// them.
pub fn check_overrides(folder: &Path, manifest: &Manifest, earlier: Option<&Manifest>) -> Result<Placed> {
    let students = StudentIndex::new(manifest.students.iter().map(|row| &row.student));
    let mut placed = Placed::new();
    for entry in Overrides::read(folder)?.entries() {
        let complain = |message: String| {
            anyhow!("{}, line {}: {message}", folder.join("overrides.csv").display(), entry.line)
        };
        if manifest.is_absent(&entry.student) {
            continue;
        }
        let student = &students.find(&entry.student).map_err(complain)?.id;
        let exercises = match &entry.exercise {
            Some(typed) => {
                let index = find_exercise(manifest, typed).map_err(complain)?;
                &manifest.run.exercises[index..=index]
            }
            None if entry.score.is_none() => &manifest.run.exercises[..1],
            None => &manifest.run.exercises[..],
        };
        let seen = earlier.and_then(|it| it.entry(student, &exercises[0].name)?.seen_override.as_ref());
        refuse_sign(entry, earlier, seen).map_err(complain)?;
        refuse_out_of_range(entry, exercises).map_err(complain)?;
        if let Some(earlier) = earlier {
            refuse_carrying_over(entry, exercises, earlier, seen).map_err(complain)?;
        }
        for (exercise, share) in exercises.iter().zip(shares(entry, exercises)) {
            if let Some(first) = placed.insert((student.clone(), exercise.name.clone()), share) {
                return Err(complain(format!(
                    "{student} already has an override for {} on line {}. Keep one of them",
                    exercise.name, first.line
                )));
            }
        }
    }
    Ok(placed)
}

fn full_marks(exercises: &[RunExercise]) -> f64 {
    exercises.iter().map(RunExercise::full_marks).sum()
}

fn name_of(exercises: &[RunExercise]) -> &str {
    if let [only] = exercises { &only.name } else { "the assignment" }
}

fn is_unchanged(entry: &OverrideLine, seen: &SeenOverride) -> bool {
    entry.score.is_some() && seen.total.or(seen.score) == entry.score && seen.comment == entry.comment
}

/// `+3` looks like three more points, and would be a mark of 3. Only a row from the first release may stay.
fn refuse_sign(
    entry: &OverrideLine,
    earlier: Option<&Manifest>,
    seen: Option<&SeenOverride>,
) -> Result<(), String> {
    let Some(score) = entry.score.filter(|_| entry.signed) else { return Ok(()) };
    let is_from_first_release = earlier.is_some_and(|earlier| !earlier.refuses_signed_overrides)
        || seen.is_some_and(|seen| seen.signed && is_unchanged(entry, seen));
    if is_from_first_release && score >= 0.0 {
        return Ok(());
    }
    Err(format!(
        "the score {score:+} has a sign, but an override is the whole mark. To add or take off points, enter \
         an adjustment: a row with no criterion in marks/NAME.csv"
    ))
}

fn refuse_out_of_range(entry: &OverrideLine, exercises: &[RunExercise]) -> Result<(), String> {
    let most = full_marks(exercises);
    match entry.score {
        // Sums of tenths are not exact.
        Some(score) if score > most + 1e-9 => Err(format!(
            "the score {score} must be from 0 to {}, the points of {}",
            text::marks(most),
            name_of(exercises)
        )),
        _ => Ok(()),
    }
}

/// An override that was entered for other work, or out of other points, must not become a mark for this.
fn refuse_carrying_over(
    entry: &OverrideLine,
    exercises: &[RunExercise],
    earlier: &Manifest,
    seen: Option<&SeenOverride>,
) -> Result<(), String> {
    let name = name_of(exercises);
    let known: Vec<RunExercise> =
        exercises.iter().filter_map(|exercise| earlier.run.exercise(&exercise.name)).cloned().collect();
    let is_named = entry.exercise.as_ref().is_some_and(|typed| typed.eq_ignore_ascii_case(name));
    if known.is_empty() && !is_named {
        let title = &earlier.run.title;
        return Err(format!(
            "this was entered for {title}, not for {name}. Choose another folder with --out"
        ));
    }
    let before = if entry.exercise.is_none() { earlier.run.full_marks() } else { full_marks(&known) };
    if before != full_marks(exercises) && seen.is_some_and(|seen| is_unchanged(entry, seen)) {
        return Err(format!(
            "this score was out of {}, and {name} now has {} points. Change the score, or its comment to \
             keep it",
            text::marks(before),
            text::marks(full_marks(exercises))
        ));
    }
    Ok(())
}

/// One for each exercise. A score for several is shared by their points, in hundredths that add up to it.
fn shares(entry: &OverrideLine, exercises: &[RunExercise]) -> Vec<OverrideLine> {
    let (Some(total), 2..) = (entry.score, exercises.len()) else { return vec![entry.clone()] };
    let hundredths_of_first =
        |count: usize| (total * 100.0 * full_marks(&exercises[..count]) / full_marks(exercises)).round();
    let share = |index: usize| OverrideLine {
        score: Some((hundredths_of_first(index + 1) - hundredths_of_first(index)) / 100.0),
        total: Some(total),
        comment: if index == 0 { entry.comment.clone() } else { String::new() },
        ..entry.clone()
    };
    (0..exercises.len()).map(share).collect()
}
