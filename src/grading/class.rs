//! Grading a whole class in parallel. Each record goes to disk as it comes.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use anyhow::{Context, Result};

use super::exercise_files::{ExerciseFiles, files_by_exercise};
use super::{Grader, Worker};
use crate::exercise::Fingerprint;
use crate::intake::{Download, Submission};
use crate::language::BuildError;
use crate::model::{Digest, Status, Student};
use crate::store::{Claim, Entry, Key, Row};
use crate::submission::choose;

/// Deeply nested source needs more than a thread's usual stack.
const WORKER_STACK: usize = 64 << 20;

/// Changes with every build of the grader.
static GRADER: LazyLock<String> = LazyLock::new(|| {
    let file = std::env::current_exe().and_then(std::fs::metadata).ok();
    format!("{} {:?}", env!("CARGO_PKG_VERSION"), file.map(|file| (file.len(), file.modified().ok())))
});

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
    pub download: &'a Download,
    pub graders: &'a [Grader<'a>],
    pub folder: &'a Claim,
    pub reuse: Reuse,
    pub jobs: usize,
}

impl Class<'_> {
    /// A row for each submission, in their order. An error means that a record could not be written.
    pub fn grade(&self, submissions: &[&Submission], mut announce: impl FnMut(Event)) -> Result<Vec<Row>> {
        let exercises: Vec<_> = self.graders.iter().map(|grader| grader.exercise).collect();
        let fingerprints: Vec<Fingerprint> =
            exercises.iter().map(|exercise| exercise.fingerprint()).collect();
        let workers = || self.graders.iter().map(Grader::worker).collect::<Vec<_>>();
        let grade = |workers: &mut Vec<Worker>, submission: &&Submission| {
            let files_by_exercise = files_by_exercise(self.download.files(submission), &exercises);
            let (mut entries, mut reused) = (Vec::new(), true);
            for ((worker, exercise_files), fingerprint) in
                workers.iter_mut().zip(files_by_exercise).zip(&fingerprints)
            {
                let (entry, was_there) =
                    self.entry(worker, &submission.student, &exercise_files, fingerprint)?;
                entries.push(entry);
                reused &= was_there;
            }
            Ok((
                Row { student: submission.student.clone(), timing: submission.timing.clone(), entries },
                reused,
            ))
        };
        let graded = in_parallel(submissions, self.jobs, workers, grade, |(_, reused)| {
            announce(Event::Graded { reused: *reused })
        })?;
        Ok(graded.into_iter().map(|(row, _)| row).collect())
    }

    fn entry(
        &self,
        worker: &mut Worker,
        student: &Student,
        exercise_files: &ExerciseFiles,
        fingerprint: &Fingerprint,
    ) -> Result<(Entry, bool)> {
        let grader = worker.grader;
        let chosen = survive(|| choose(&exercise_files.files, &grader.exercise.task))
            .unwrap_or_else(|cause| Err(BuildError::NeedsReview(None, cause)));
        let toolchain =
            chosen.as_ref().ok().and_then(|program| grader.toolchains.toolchain(program.language).ok());
        let key = Key {
            submission: exercise_files.digest(),
            exercise: fingerprint.exercise.clone(),
            seed: fingerprint.seed.clone(),
            toolchain: Digest::new()
                .add(toolchain.map(|toolchain| toolchain.stamp()).unwrap_or_default())
                .finish(),
            grader: Digest::new()
                .add(&*GRADER)
                .add(format!("{:?} {:?}", grader.options, grader.toolchains.level))
                .finish(),
        };
        if self.reuse == Reuse::Unchanged
            && let Some(entry) = self.folder.reuse(&student.id, &grader.exercise.name, &key)
        {
            return Ok((entry, true));
        }
        let record = survive(|| worker.grade_exercise_files(student, exercise_files, chosen))
            .unwrap_or_else(|cause| grader.unmarked(student, Status::NotGraded, &cause));
        Ok((self.folder.keep(key, record)?, false))
    }
}

/// A bug of ours that one submission brings out must cost only that row.
fn survive<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| {
        "gradewright failed on this submission. That is a bug in gradewright, not in the submission"
            .to_owned()
    })
}

/// Does `work` on each item, `jobs` at a time, each worker with its own `tools`. Stops at the first error.
pub fn in_parallel<I: Sync, W, T: Send>(
    items: &[I],
    jobs: usize,
    tools: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, &I) -> Result<T> + Sync,
    mut on_done: impl FnMut(&T),
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    std::thread::scope(|scope| {
        let (sender, done) = mpsc::channel();
        for _ in 0..jobs.min(items.len()) {
            let (sender, next, tools, work) = (sender.clone(), &next, &tools, &work);
            let worker = move || {
                let mut tools = tools();
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(item) = items.get(index) else { break };
                    if sender.send((index, work(&mut tools, item))).is_err() {
                        break;
                    }
                }
            };
            std::thread::Builder::new()
                .stack_size(WORKER_STACK)
                .spawn_scoped(scope, worker)
                .context("cannot start a worker. Lower --jobs")?;
        }
        drop(sender);
        let mut results: Vec<Option<T>> = items.iter().map(|_| None).collect();
        for (index, result) in done {
            on_done(results[index].insert(result?));
        }
        Ok(results.into_iter().flatten().collect())
    })
}
