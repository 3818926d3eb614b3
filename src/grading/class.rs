//! Grading a whole class in parallel. Each record goes to disk as it comes.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use anyhow::Result;

use super::GRADER;
use super::exercise_files::{ExerciseFiles, files_by_exercise};
use super::{Grader, IdleWorkers, Plan, Selection, Worker, in_parallel};
use crate::exercise::Fingerprint;
use crate::intake::{Attachments, EarlierUpload, Files, Refusal, Submission};
use crate::language::{BuildError, Program};
use crate::model::{Digest, FileBytes, Run, Status, Student};
use crate::store::{self, ExerciseResult, HandedIn, Key, Manifest, Shard, StudentResult};
use crate::submission::choose;

pub enum Event {
    /// One student is done; `reused` if no program had to be run again.
    Graded { reused: bool },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reuse {
    Unchanged,
    Nothing,
}

pub struct Class<'a> {
    pub plan: &'a Plan<'a>,
    pub graders: &'a [Grader<'a>],
    /// The results folder.
    pub folder: &'a Path,
    pub reuse: Reuse,
    pub jobs: usize,
}

impl Class<'_> {
    /// A result for each submission, in their order. An error means that a record could not be written.
    pub fn grade(
        &self,
        submissions: &[&Submission],
        mut announce: impl FnMut(Event),
    ) -> Result<Vec<StudentResult>> {
        let workers = |idle: IdleWorkers| -> Vec<Worker> {
            self.graders.iter().map(|grader| grader.worker_beside(idle.clone())).collect()
        };
        let grade = |workers: &mut Vec<Worker>, submission: &&Submission| self.grade_one(workers, submission);
        let on_done = |(_, reused): &(StudentResult, bool)| announce(Event::Graded { reused: *reused });
        let graded = in_parallel(submissions, self.jobs, workers, grade, on_done)?;
        Ok(graded.into_iter().map(|(result, _)| result).collect())
    }

    /// Whether the folder holds `shard` finished, so that grading it again would change nothing.
    pub fn holds(&self, shard: Shard) -> Result<bool> {
        let Ok(Some(done)) = Manifest::read(self.folder) else { return Ok(false) };
        let planned = &self.plan.manifest;
        let is_same_run = done.gradewright == planned.gradewright
            && Run { sandbox: planned.run.sandbox, ..done.run.clone() } == planned.run
            && done.deadline == planned.deadline
            && done.share == Some(shard.of_class(&self.plan.download.ids()));
        let is_unchanged = |submission: &&Submission| {
            done.row(&submission.student.id).is_some_and(|result| self.is_unchanged(submission, result))
        };
        Ok(is_same_run && self.plan.chosen(Selection::Shard(shard))?.iter().all(is_unchanged))
    }

    fn is_unchanged(&self, submission: &Submission, result: &StudentResult) -> bool {
        let files = self.plan.download.files(submission);
        let handed_in = HandedIn::of(graded(&files), &self.attachments(submission, None, &files));
        let is_reusable = |(index, files): (usize, &ExerciseFiles)| {
            let (key, _) = self.key(index, files);
            let entry = &result.entries[index];
            entry.key == key
                && entry.handed_in == handed_in
                && entry.earlier.iter().all(|attempt| attempt.status != Status::NotGraded)
                && self.reusable(&submission.student, index, &key).is_some()
        };
        (&result.student, &result.timing) == (&submission.student, &submission.timing)
            && self.by_exercise(files).iter().enumerate().all(is_reusable)
    }

    fn by_exercise(&self, files: Result<Files, Refusal>) -> Vec<ExerciseFiles> {
        let exercises: Vec<_> = self.graders.iter().map(|grader| grader.exercise).collect();
        files_by_exercise(files, &exercises)
    }

    fn attachments(
        &self,
        submission: &Submission,
        upload: Option<&EarlierUpload>,
        files: &Result<Files, Refusal>,
    ) -> Attachments {
        catch_panic(|| self.plan.download.attachments(submission, upload, graded(files))).unwrap_or_default()
    }

    /// Reads the latest attempt or an earlier `upload`, and keeps a copy of it for the markers.
    fn take_in(
        &self,
        submission: &Submission,
        upload: Option<&EarlierUpload>,
    ) -> Result<(Vec<ExerciseFiles>, Option<HandedIn>)> {
        let download = self.plan.download;
        let files = upload.map_or_else(|| download.files(submission), |it| download.earlier_files(it));
        let attachments = self.attachments(submission, upload, &files);
        let handed_in = HandedIn::keep(self.folder, &submission.student.id, graded(&files), &attachments)?;
        Ok((self.by_exercise(files), handed_in))
    }

    /// The latest attempt, and any earlier one that may beat it. Also says whether every record was reused.
    fn grade_one(&self, workers: &mut [Worker], submission: &Submission) -> Result<(StudentResult, bool)> {
        let student = &submission.student;
        let mut reused = true;
        let mut result_of = |exercise: usize, files: &ExerciseFiles| {
            let (key, chosen) = self.key(exercise, files);
            if let Some(entry) = self.reusable(student, exercise, &key) {
                return Ok(entry);
            }
            reused = false;
            let record = catch_panic(|| workers[exercise].grade_exercise_files(student, files, chosen))
                .unwrap_or_else(|cause| self.graders[exercise].unmarked(student, Status::NotGraded, &cause));
            store::keep(self.folder, key, &record)
        };
        let mut entries = Vec::new();
        let (latest_files, handed_in) = self.take_in(submission, None)?;
        for (exercise, files) in latest_files.iter().enumerate() {
            let mut entry = ExerciseResult { handed_in: handed_in.clone(), ..result_of(exercise, files)? };
            let latest = entry.as_attempt(&submission.timing);
            let (deadline, points) = (&self.plan.manifest.deadline, self.graders[exercise].exercise.points);
            for upload in &submission.earlier {
                if deadline.is_worth_grading(student, &upload.timing, latest.attempt(), points) {
                    let (files, handed_in) = self.take_in(submission, Some(upload))?;
                    let earlier = ExerciseResult { handed_in, ..result_of(exercise, &files[exercise])? };
                    entry.earlier.push(earlier.as_attempt(&upload.timing));
                }
            }
            entries.push(entry);
        }
        Ok((StudentResult { student: student.clone(), timing: submission.timing.clone(), entries }, reused))
    }

    fn reusable(&self, student: &Student, exercise: usize, key: &Key) -> Option<ExerciseResult> {
        match self.reuse {
            Reuse::Nothing => None,
            Reuse::Unchanged => {
                store::reuse(self.folder, &student.id, &self.graders[exercise].exercise.name, key)
            }
        }
    }

    /// All that a record depends on, and the program that was chosen on the way.
    fn key(&self, exercise: usize, files: &ExerciseFiles) -> (Key, Result<Program, BuildError>) {
        let grader = &self.graders[exercise];
        let chosen = catch_panic(|| choose(&files.files, &grader.exercise.task))
            .unwrap_or_else(|cause| Err(BuildError::NeedsReview(None, cause)));
        let toolchain =
            chosen.as_ref().ok().and_then(|program| grader.toolchains.toolchain(program.language).ok());
        let stamp = toolchain.map(|toolchain| toolchain.stamp()).unwrap_or_default();
        let options = format!("{:?} {:?}", grader.options, grader.toolchains.level);
        let Fingerprint { exercise, seed } = self.plan.fingerprints[exercise].clone();
        let key = Key {
            submission: files.digest(),
            exercise,
            seed,
            toolchain: Digest::new().add(stamp).finish(),
            grader: Digest::new().add(&*GRADER).add(options).finish(),
        };
        (key, chosen)
    }
}

fn graded(files: &Result<Files, Refusal>) -> &[FileBytes] {
    files.as_ref().map_or(&[], |files| &files.files)
}

/// A bug of ours that one submission brings out must cost only that row.
fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| {
        "gradewright failed on this submission. That is a bug in gradewright, not in the submission"
            .to_owned()
    })
}
