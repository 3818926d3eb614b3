//! A run's final marks: its records, then lateness, then overrides.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::counted::Counted;
use super::manifest::{SeenOverride, read_stored};
use super::overrides::OverrideLine;
use super::placing::check_overrides;
use super::{ExerciseResult, Manifest, StudentResult};
use crate::model::{Flag, Marks, Override, Record, Run, SimilarPair, Status};
use crate::similarity::similar_pairs;
use crate::text;

pub struct Results {
    folder: PathBuf,
    pub manifest: Manifest,
    /// Whether someone who handed in has no mark yet.
    pub awaits_marks: bool,
    /// Empty until `with_similar_pairs`.
    pub similar: Vec<SimilarPair>,
    /// The students of those pairs, each with the exercise.
    alike: HashSet<(String, String)>,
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

    /// Works out each entry's final score. `earlier` is the run that the instructor saw when entering
    /// overrides.
    pub fn settle(folder: &Path, mut manifest: Manifest, earlier: Option<&Manifest>) -> Result<Self> {
        manifest.remember_former(earlier);
        let placed = check_overrides(folder, &manifest, earlier)?;
        let mut awaits_marks = false;
        for row in &mut manifest.students {
            for (index, exercise) in manifest.run.exercises.iter().enumerate() {
                let counted = Counted::new(&manifest.deadline, row, index, exercise.points)?;
                let before = earlier.and_then(|earlier| earlier.entry(&row.student.id, &exercise.name));
                let entered = placed.get(&(row.student.id.clone(), exercise.name.clone()));
                let entry = &mut row.entries[index];
                entry.seen_override = entered.map(|entered| seen(entered, before.unwrap_or(entry)));
                entry.score = entered.and_then(|entered| entered.score).or(counted.score);
                awaits_marks |= entry.score.is_none() && counted.attempt.status != Status::Missing;
            }
        }
        Ok(Self {
            folder: folder.to_owned(),
            manifest,
            awaits_marks,
            similar: Vec::new(),
            alike: HashSet::new(),
        })
    }

    /// Compares the class's work. A shard is no class, and is left to its merge.
    pub fn with_similar_pairs(mut self) -> Result<Self> {
        if self.manifest.share.is_none() {
            self.similar = similar_pairs(&self, &self.manifest.given)?;
        }
        for SimilarPair { students, exercise, .. } in &self.similar {
            self.alike.extend(students.clone().map(|student| (student, exercise.clone())));
        }
        Ok(self)
    }

    pub fn records_of(&self, student: &str) -> Result<Vec<Record>> {
        self.manifest.row(student).map_or(Ok(Vec::new()), |row| self.records(row))
    }

    fn records(&self, row: &StudentResult) -> Result<Vec<Record>> {
        (0..row.entries.len()).map(|index| self.record(row, index)).collect()
    }

    fn record(&self, row: &StudentResult, index: usize) -> Result<Record> {
        let (entry, deadline) = (&row.entries[index], &self.manifest.deadline);
        let counted = Counted::new(deadline, row, index, self.manifest.run.exercises[index].points)?;
        let mut record: Record = read_stored(&counted.attempt.key.path(&self.folder, &row.student.id))?;
        record.student = row.student.clone();
        counted.apply(deadline, &mut record);
        if self.alike.contains(&(row.student.id.clone(), record.exercise.clone())) {
            record.flags.push(Flag::Similar);
        }
        if let Some(seen) = &entry.seen_override {
            record.overridden = Some(Override {
                score: seen.score,
                comment: seen.comment.clone(),
                grader_score: record.score,
                stale: seen.submission != entry.key.submission,
            });
            if seen.score.is_some() {
                (record.status, record.score, record.reason) = (Status::Graded, seen.score, None);
                // The instructor has decided what the work is worth.
                record.flags.retain(|flag| *flag != Flag::EarlierAttemptBetter);
                record.earlier_attempt = None;
            }
        }
        Ok(record)
    }
}

/// An override belongs to the submission that was there when it first appeared in this form.
fn seen(entered: &OverrideLine, before: &ExerciseResult) -> SeenOverride {
    match &before.seen_override {
        Some(seen) if seen.score == entered.score && seen.comment == entered.comment => seen.clone(),
        _ => SeenOverride {
            score: entered.score,
            comment: entered.comment.clone(),
            submission: before.key.submission.clone(),
        },
    }
}

impl Marks for Results {
    fn run(&self) -> &Run {
        &self.manifest.run
    }

    fn students(&self) -> Box<dyn Iterator<Item = Result<Vec<Record>>> + '_> {
        Box::new(self.manifest.students.iter().map(|row| self.records(row)))
    }

    fn similar_pairs(&self) -> &[SimilarPair] {
        &self.similar
    }
}
