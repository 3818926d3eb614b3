//! Finding the student, the exercise and the criterion that each row of a marker's file is about.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};

use super::MarkSheets;
use super::columns::MarkRow;
use crate::model::{CASES_CRITERION, HandMark, RunExercise};
use crate::sheet::label;
use crate::store::placing::{StudentIndex, find_exercise};
use crate::store::{ExerciseResult, Manifest};
use crate::text;

/// By the places of the student and of the exercise in the manifest.
pub type PlacedMarks = BTreeMap<(usize, usize), Vec<PlacedMark>>;

pub struct PlacedMark {
    pub mark: HandMark,
    submission: String,
}

impl PlacedMark {
    /// The version of the submission that was marked. A row that does not say belongs to the one that was
    /// there when it first appeared in this form. `before` is the last result that its marker could see.
    pub fn version(&self, before: &ExerciseResult) -> String {
        if !self.submission.is_empty() {
            return self.submission.clone();
        }
        before.seen_marks.get(&self.mark.id).cloned().flatten().unwrap_or_else(|| before.version())
    }

    /// Whether the row itself says which version was marked.
    pub fn states_version(&self) -> bool {
        !self.submission.is_empty()
    }
}

/// `earlier` is the run that the markers saw.
pub fn place(sheets: &MarkSheets, manifest: &Manifest, earlier: Option<&Manifest>) -> Result<PlacedMarks> {
    let students = StudentIndex::new(manifest.students.iter().map(|row| &row.student));
    let mut placed = PlacedMarks::new();
    for sheet in &sheets.sheets {
        for (line, row) in sheet.entries() {
            let complain = |message: String| anyhow!("{}, line {line}: {message}", sheet.path.display());
            if manifest.is_absent(&row.student) {
                continue;
            }
            let student = match students.find(&row.student) {
                Ok(student) => manifest.place_of(&student.id),
                // A shard holds only a part of the class.
                Err(_) if manifest.share.is_some() => None,
                Err(message) => return Err(complain(message)),
            };
            let Some(student) = student else { continue };
            let exercise = exercise_of(row, manifest, earlier).map_err(complain)?;
            let mut mark = checked(&row.mark, &manifest.run.exercises[exercise]).map_err(complain)?;
            (mark.marker, mark.row) = (Some(sheet.marker.clone()), line);
            let others = placed.entry((student, exercise)).or_default();
            if let Some(first) = others.iter().find(|other| contradicts(&mark, &other.mark)) {
                let message = format!("line {} gives this criterion other points. Keep one", first.mark.row);
                return Err(complain(message));
            }
            others.push(PlacedMark { mark, submission: row.submission.clone() });
        }
    }
    Ok(placed)
}

fn exercise_of(row: &MarkRow, manifest: &Manifest, earlier: Option<&Manifest>) -> Result<usize, String> {
    let exercises = &manifest.run.exercises;
    let index = match &row.mark.criterion {
        _ if !row.exercise.is_empty() => find_exercise(manifest, &row.exercise)?,
        _ if exercises.len() == 1 => 0,
        None if row.mark.points.is_none() && row.mark.line.is_none() => 0,
        criterion => {
            let typed = criterion.as_deref().unwrap_or_default();
            let mut owners = (0..exercises.len()).filter(|&it| criterion_of(&exercises[it], typed).is_ok());
            let (Some(only), None) = (owners.next(), owners.next()) else {
                let names = text::list(exercises.iter().map(|exercise| &exercise.name), "or");
                return Err(format!("it names no exercise. Give {names}"));
            };
            only
        }
    };
    let name = &exercises[index].name;
    match earlier {
        Some(earlier) if earlier.run.exercise(name).is_none() && !row.exercise.eq_ignore_ascii_case(name) => {
            let title = &earlier.run.title;
            Err(format!("this was entered for {title}, not for {name}. Choose another folder with --out"))
        }
        _ => Ok(index),
    }
}

/// The name and the points of the criterion that was typed.
pub(super) fn criterion_of<'a>(exercise: &'a RunExercise, typed: &str) -> Result<(&'a str, f64), String> {
    let rubric = exercise.rubric.iter().map(|criterion| (criterion.name.as_str(), criterion.points));
    let known: Vec<(&str, f64)> = rubric.chain([(CASES_CRITERION, exercise.points)]).collect();
    let exact = known.iter().find(|(name, _)| *name == typed);
    match exact.or_else(|| known.iter().find(|(name, _)| label(name) == label(typed))) {
        Some(&found) => Ok(found),
        None if exercise.rubric.is_empty() => Err(format!(
            "{} was graded with no criterion `{typed}`. Add it under [rubric] and grade again, or leave the \
             cell empty for an adjustment",
            exercise.name
        )),
        None => Err(text::unknown("criterion", typed, &Vec::from_iter(known.iter().map(|(name, _)| *name)))),
    }
}

/// The mark with its criterion spelt as the rubric has it, if its points are possible.
pub fn checked(mark: &HandMark, exercise: &RunExercise) -> Result<HandMark, String> {
    let Some(typed) = &mark.criterion else {
        let most = exercise.full_marks();
        return match mark.points {
            Some(points) if points.abs() > most => Err(format!(
                "the adjustment {points} is more than the {} points of {}",
                text::marks(most),
                exercise.name
            )),
            _ => Ok(mark.clone()),
        };
    };
    let (name, most) = criterion_of(exercise, typed)?;
    if let Some(points) = mark.points.filter(|points| !(0.0..=most).contains(points)) {
        return Err(format!(
            "the points for {name} must be from 0 to {}, not {points}. For an adjustment, leave the \
             criterion empty",
            text::marks(most)
        ));
    }
    Ok(HandMark { criterion: Some(name.to_owned()), ..mark.clone() })
}

/// Whether one marker gives one criterion two scores.
fn contradicts(mark: &HandMark, other: &HandMark) -> bool {
    let both_score = mark.criterion.as_ref().is_some_and(|name| mark.scores(name) && other.scores(name));
    both_score && mark.marker == other.marker && mark.points != other.points
}
