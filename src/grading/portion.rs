//! The part of a student's files that is meant for each exercise.

use super::Marker;
use super::matching::files_for;
use crate::exercise::Exercise;
use crate::intake::{Files, Refusal, some_of};
use crate::language::{Program, Unfit, choose};
use crate::model::{Digest, HandedIn, Language, Record, Student};

#[derive(Default)]
pub struct Portion {
    pub files: Vec<HandedIn>,
    notes: Vec<String>,
    /// Why a person must look first.
    refusal: Option<String>,
}

/// One for each exercise.
pub fn portions(handed_in: Result<Files, Refusal>, exercises: &[&Exercise]) -> Vec<Portion> {
    let Files { files, doubtful, mut notes } = match handed_in {
        Ok(files) => files,
        Err(Refusal(cause)) => {
            return exercises
                .iter()
                .map(|_| Portion { refusal: Some(cause.clone()), ..Portion::default() })
                .collect();
        }
    };
    if let [exercise] = exercises {
        return vec![Portion { files: exercise.without_untouched_starters(files), notes, refusal: None }];
    }
    let matched = files_for(&files, &exercises.iter().map(|exercise| &exercise.task).collect::<Vec<_>>());
    if !matched.unmatched.is_empty() {
        notes.push(format!(
            "No exercise of this assignment was recognised in {}.",
            some_of(&matched.unmatched)
        ));
    }
    let strays = [&matched.unmatched[..], &doubtful].concat();
    let portion = |(files, exercise): (Vec<HandedIn>, &&Exercise)| {
        if files.iter().any(|file| Language::of_file(&file.path).is_some() || doubtful.contains(&file.path)) {
            return Portion {
                files: exercise.without_untouched_starters(files),
                notes: notes.clone(),
                refusal: None,
            };
        }
        let (name, others) = (&exercise.name, some_of(&strays));
        let refusal = format!(
            "no source file was recognised as {name}, but {others} may be meant for it. A source file with `{name}` in its name would be"
        );
        Portion { files: Vec::new(), notes: notes.clone(), refusal: (!strays.is_empty()).then_some(refusal) }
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
