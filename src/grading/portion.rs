//! The part of a student's files that is meant for each exercise.

use super::Marker;
use super::matching::files_for;
use crate::exercise::Exercise;
use crate::intake::{Files, Refusal};
use crate::language::{Program, Unfit, choose};
use crate::model::{Digest, HandedIn, Record, Student};
use crate::text;

#[derive(Default)]
pub struct Portion {
    pub files: Vec<HandedIn>,
    notes: Vec<String>,
    /// Why a person must look first.
    refusal: Option<String>,
}

/// One for each exercise.
pub fn portions(handed_in: Result<Files, Refusal>, exercises: &[&Exercise]) -> Vec<Portion> {
    let Files { files, mut notes } = match handed_in {
        Ok(files) => files,
        Err(Refusal(cause)) => {
            return exercises
                .iter()
                .map(|_| Portion { refusal: Some(cause.clone()), ..Portion::default() })
                .collect();
        }
    };
    let files = exercises.iter().fold(files, |files, exercise| exercise.without_untouched_starters(files));
    if exercises.len() == 1 {
        return vec![Portion { files, notes, refusal: None }];
    }
    let matched = files_for(&files, &exercises.iter().map(|exercise| &exercise.task).collect::<Vec<_>>());
    let strays = (!matched.unmatched.is_empty()).then(|| text::list(&matched.unmatched, "and"));
    notes.extend(
        strays.iter().map(|strays| format!("No exercise of this assignment was recognised in {strays}.")),
    );
    let portion = |(files, exercise): (Vec<HandedIn>, &&Exercise)| {
        let name = &exercise.name;
        let refusal = strays.as_ref().filter(|_| files.is_empty()).map(|strays| format!("no file was recognised as {name}, but {strays} may be meant for it. A file with `{name}` in its name would be"));
        Portion { files, notes: notes.clone(), refusal }
    };
    matched.each.into_iter().zip(exercises).map(portion).collect()
}

impl Portion {
    pub fn digest(&self) -> String {
        let mut digest = Digest::new();
        digest.add(format!("{:?}", (&self.notes, &self.refusal)));
        for file in &self.files {
            digest.add(&file.path).add(&file.bytes);
        }
        digest.finish()
    }
}

impl Marker<'_> {
    pub fn grade_handed_in(&mut self, student: &Student, portion: &Portion) -> Record {
        self.grade_portion(student, portion, choose(&portion.files, &self.grader.exercise.task))
    }

    pub(super) fn grade_portion(
        &mut self,
        student: &Student,
        portion: &Portion,
        chosen: Result<Program, Unfit>,
    ) -> Record {
        let chosen = portion.refusal.clone().map_or(chosen, |cause| Err(Unfit::NeedsReview(None, cause)));
        let mut record = self.grade_chosen(student, &portion.files, chosen, &self.grader.exercise.task);
        record.notes.splice(..0, portion.notes.iter().cloned());
        record
    }
}
