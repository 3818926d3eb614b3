//! The part of a student's files that is meant for each exercise.

use super::{Worker, doubt, near_miss};
use crate::exercise::{Exercise, is_selfcheck};
use crate::intake::{Files, Refusal, some_of};
use crate::language::{BuildError, Program};
use crate::model::{Digest, FileBytes, Language, Record, Student, path};
use crate::submission::choose;
use crate::submission::{files_for, is_named_for};

#[derive(Default)]
pub struct ExerciseFiles {
    pub files: Vec<FileBytes>,
    notes: Vec<String>,
    /// Why a person must look first.
    refusal: Option<String>,
    /// A web page that came with them. `notes` names it too.
    page: Option<String>,
}

/// One for each exercise.
pub fn files_by_exercise(handed_in: Result<Files, Refusal>, exercises: &[&Exercise]) -> Vec<ExerciseFiles> {
    let Files { mut files, doubtful, documents, mut notes } = match handed_in {
        Ok(files) => files,
        Err(Refusal(cause)) => {
            let refused = |_| ExerciseFiles { refusal: Some(cause.clone()), ..ExerciseFiles::default() };
            return exercises.iter().map(refused).collect();
        }
    };
    files.retain(|file| !is_selfcheck(file));
    let page = documents.iter().find(|name| may_be_a_program(name)).cloned();
    if let [exercise] = exercises {
        return vec![ExerciseFiles {
            files: exercise.without_untouched_starters(files),
            notes,
            refusal: None,
            page,
        }];
    }
    let matched = files_for(&files, &exercises.iter().map(|exercise| &exercise.task).collect::<Vec<_>>());
    if !matched.unmatched.is_empty() {
        notes.push(format!(
            "No exercise of this assignment was recognised in {}.",
            some_of(&matched.unmatched)
        ));
    }
    let mut all = Vec::new();
    for (files, exercise) in matched.each.into_iter().zip(exercises) {
        let mut own = ExerciseFiles { notes: notes.clone(), page: page.clone(), ..ExerciseFiles::default() };
        let mut strays = [&matched.unmatched[..], &doubtful].concat();
        strays.extend(documents.iter().filter(|name| may_be_for(name, exercise, exercises)).cloned());
        if files.iter().any(|file| Language::of_file(&file.path).is_some() || doubtful.contains(&file.path)) {
            own.files = exercise.without_untouched_starters(files);
        } else if !strays.is_empty() {
            let (name, others) = (&exercise.name, some_of(&strays));
            own.refusal = Some(format!(
                "no source file was recognised as {name}, but {others} may be meant for it. A source file \
                 with `{name}` in its name would be"
            ));
        }
        all.push(own);
    }
    all
}

/// Whether a document may be the work for this exercise, and not a report on the work for another.
fn may_be_for(document: &str, exercise: &Exercise, exercises: &[&Exercise]) -> bool {
    let names_it = |exercise: &Exercise| is_named_for(path::file_name(document), &exercise.task);
    let takes_pages = exercise.task.languages.contains(&Language::JavaScript);
    names_it(exercise)
        || (takes_pages && may_be_a_program(document) && !exercises.iter().any(|other| names_it(other)))
}

/// A web page, unless its name says that it is for reading.
fn may_be_a_program(document: &str) -> bool {
    let name = path::file_name(document).to_lowercase();
    path::is_web_page(document) && !["report", "readme", "writeup"].iter().any(|word| name.contains(word))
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
        let (mut record, program) =
            self.grade_program(student, &exercise_files.files, chosen, &self.grader.exercise.task);
        doubt::withhold_mark(&mut record, exercise_files.page.as_deref());
        near_miss::consider(self, &exercise_files.files, program.as_ref(), &mut record);
        record.notes.splice(..0, exercise_files.notes.iter().cloned());
        record
    }
}
