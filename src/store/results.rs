//! A run's final marks: its records, then lateness, then overrides.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::manifest::{SeenOverride, read_stored};
use super::placing::check_overrides;
use super::{ExerciseResult, Manifest, StudentResult};
use crate::course::Deadline;
use crate::model::{Marks, Override, Record, Run, Status};
use crate::text;

pub struct Results {
    folder: PathBuf,
    pub manifest: Manifest,
}

impl Results {
    /// The last finished run in `folder`, with `overrides.csv` as it is now.
    pub fn open(folder: &Path) -> Result<Self> {
        let missing = || {
            format!(
                "{} holds no finished results. Run `gradewright grade` first, and give its --out folder here",
                folder.display()
            )
        };
        let manifest = Manifest::read(folder)?.with_context(missing)?;
        if let Some(share) = &manifest.share {
            anyhow::bail!(
                "{} is only shard {}. Join the shards with `gradewright merge` first",
                folder.display(),
                share.shard
            );
        }
        if !manifest.left_out.is_empty() {
            let (folder, students) = (folder.display(), text::count(manifest.left_out.len(), "student"));
            anyhow::bail!(
                "{folder} lacks {students} who handed in. Run `gradewright grade` without --student first"
            );
        }
        Self::settle(folder, manifest.clone(), Some(&manifest))
    }

    /// Works out each entry's final score. `earlier` is the run that the instructor saw when entering overrides.
    pub fn settle(folder: &Path, mut manifest: Manifest, earlier: Option<&Manifest>) -> Result<Self> {
        manifest.remember_former(earlier);
        let placed = check_overrides(folder, &manifest, earlier)?;
        for row in &mut manifest.students {
            let (penalty, _) = lateness(&manifest.deadline, row)?.unwrap_or_default();
            for (entry, exercise) in row.entries.iter_mut().zip(&manifest.run.exercises) {
                let before = earlier.and_then(|earlier| earlier.entry(&row.student.id, &entry.exercise));
                let entered = placed.get(&(row.student.id.clone(), entry.exercise.clone()));
                entry.seen_override = entered.map(|entered| {
                    let same = before
                        .and_then(|before| before.seen_override.clone())
                        .filter(|seen| seen.score == entered.score && seen.comment == entered.comment);
                    let submission = before.unwrap_or(entry).key.submission.clone();
                    same.unwrap_or(SeenOverride {
                        score: entered.score,
                        comment: entered.comment.clone(),
                        submission,
                    })
                });
                entry.score = entered.and_then(|entered| entered.score).or(after_lateness(
                    entry.earned,
                    penalty,
                    exercise.points,
                ));
            }
        }
        Ok(Self { folder: folder.to_owned(), manifest })
    }

    /// Whether someone who handed in has no mark yet.
    pub fn awaits_marks(&self) -> bool {
        self.manifest
            .students
            .iter()
            .flat_map(|row| &row.entries)
            .any(|entry| entry.score.is_none() && entry.status != Status::Missing)
    }

    fn record(&self, row: &StudentResult, entry: &ExerciseResult) -> Result<Record> {
        let mut record: Record = read_stored(&entry.key.path(&self.folder, &row.student.id))?;
        let late = lateness(&self.manifest.deadline, row)?.filter(|_| record.status != Status::Missing);
        record.student = row.student.clone();
        record.late = late.is_some();
        let (penalty, explanation) = late.unwrap_or_default();
        let on_time = after_lateness(entry.earned, 0.0, record.max_score);
        record.score = after_lateness(entry.earned, penalty, record.max_score);
        if let Some(lost) =
            on_time.zip(record.score).map(|(before, after)| before - after).filter(|&lost| lost > 0.0)
        {
            record.deductions.push(format!(
                "Lateness cost {} points: {}.",
                text::marks(lost),
                explanation.trim_end_matches('.')
            ));
        }
        if let Some(seen) = &entry.seen_override {
            let stale = seen.submission != entry.key.submission;
            record.overridden = Some(Override {
                score: seen.score,
                comment: seen.comment.clone(),
                grader_score: record.score,
                stale,
            });
            if seen.score.is_some() {
                (record.status, record.score, record.reason) = (Status::Graded, seen.score, None);
            }
        }
        Ok(record)
    }
}

/// The share that lateness costs and why, if the work was late.
fn lateness(deadline: &Deadline, row: &StudentResult) -> Result<Option<(f64, String)>> {
    if row.entries.iter().all(|entry| entry.status == Status::Missing) {
        return Ok(None);
    }
    let lateness = deadline.lateness(&row.student, &row.timing).map_err(|cause| anyhow!(cause))?;
    Ok(lateness.map(|lateness| (lateness.penalty, lateness.explanation)))
}

fn after_lateness(earned: Option<f64>, penalty: f64, points: f64) -> Option<f64> {
    earned.map(|earned| Record::rounded(earned * (1.0 - penalty), points))
}

impl Marks for Results {
    fn run(&self) -> &Run {
        &self.manifest.run
    }

    fn students(&self) -> Box<dyn Iterator<Item = Result<Vec<Record>>> + '_> {
        Box::new(
            self.manifest
                .students
                .iter()
                .map(|row| row.entries.iter().map(|entry| self.record(row, entry)).collect()),
        )
    }
}
