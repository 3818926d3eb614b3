//! The part of a student's files that is meant for each exercise.

use super::Worker;
use crate::exercise::{Exercise, is_selfcheck};
use crate::intake::{Files, Refusal, some_of};
use crate::language::{BuildError, Program};
use crate::model::{Digest, FileBytes, Language, Record, Student};
use crate::submission::choose;
use crate::submission::files_for;

#[derive(Default)]
pub struct ExerciseFiles {
    pub files: Vec<FileBytes>,
    notes: Vec<String>,
    /// Why a person must look first.
    refusal: Option<String>,
}

/// One for each exercise.
pub fn files_by_exercise(handed_in: Result<Files, Refusal>, exercises: &[&Exercise]) -> Vec<ExerciseFiles> {
    let Files { mut files, doubtful, mut notes } = match handed_in {
        Ok(files) => files,
        Err(Refusal(cause)) => {
            return exercises
                .iter()
                .map(|_| ExerciseFiles { refusal: Some(cause.clone()), ..ExerciseFiles::default() })
                .collect();
        }
    };
    files.retain(|file| !is_selfcheck(file));
    if let [exercise] = exercises {
        return vec![ExerciseFiles {
            files: exercise.without_untouched_starters(files),
            notes,
            refusal: None,
        }];
    }
    let matched = files_for(&files, &exercises.iter().map(|exercise| &exercise.task).collect::<Vec<_>>());
    if !matched.unmatched.is_empty() {
        notes.push(format!(
            "No exercise of this assignment was recognised in {}.",
            some_of(&matched.unmatched)
        ));
    }
    let strays = [&matched.unmatched[..], &doubtful].concat();
    let exercise_files = |(files, exercise): (Vec<FileBytes>, &&Exercise)| {
        if files.iter().any(|file| Language::of_file(&file.path).is_some() || doubtful.contains(&file.path)) {
            return ExerciseFiles {
                files: exercise.without_untouched_starters(files),
                notes: notes.clone(),
                refusal: None,
            };
        }
        let (name, others) = (&exercise.name, some_of(&strays));
        let refusal = format!(
            "no source file was recognised as {name}, but {others} may be meant for it. A source file with `{name}` in its name would be"
        );
        ExerciseFiles {
            files: Vec::new(),
            notes: notes.clone(),
            refusal: (!strays.is_empty()).then_some(refusal),
        }
    };
    matched.each.into_iter().zip(exercises).map(exercise_files).collect()
}

impl ExerciseFiles {
    pub fn digest(&self) -> String {
        let mut digest = Digest::new();
        digest.add(format!("{:?}", (&self.notes, &self.refusal)));
        for file in &self.files {
            digest.add(&file.path).add(&file.bytes);
        }
        digest.finish()
    }
}

impl Worker<'_> {
    pub fn grade_handed_in(&mut self, student: &Student, exercise_files: &ExerciseFiles) -> Record {
        self.grade_exercise_files(
            student,
            exercise_files,
            choose(&exercise_files.files, &self.grader.exercise.task),
        )
    }

    pub(super) fn grade_exercise_files(
        &mut self,
        student: &Student,
        exercise_files: &ExerciseFiles,
        chosen: Result<Program, BuildError>,
    ) -> Record {
        let chosen =
            exercise_files.refusal.clone().map_or(chosen, |cause| Err(BuildError::NeedsReview(None, cause)));
        let mut record =
            self.grade_chosen(student, &exercise_files.files, chosen, &self.grader.exercise.task);
        record.notes.splice(..0, exercise_files.notes.iter().cloned());
        record
    }
}
