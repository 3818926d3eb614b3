//! A run's final marks: its records, then the markers' rows, then lateness, then overrides.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::counted::Counted;
use super::manifest::SeenOverride;
use super::marks::{self, MarkSheets, PlacedMark};
use super::overrides::OverrideLine;
use super::placing::{Placed, check_overrides};
use super::records;
use super::{ExerciseResult, Manifest};
use crate::course::rubric;
use crate::model::{Flag, HandMark, Marking, Marks, Override, Record, Run, SimilarPair, Status};
use crate::similarity::similar_pairs;
use crate::text;

pub struct Results {
    folder: PathBuf,
    pub manifest: Manifest,
    /// Whether someone who handed in has no mark yet.
    pub awaits_marks: bool,
    /// About what people entered.
    pub warnings: Vec<String>,
    /// By the places of the student and the exercise. Work with no rubric and no marks has none.
    markings: BTreeMap<(usize, usize), Marking>,
    /// Empty until `with_similar_pairs`.
    pub similar: Vec<SimilarPair>,
    /// The students of those pairs, each with the exercise.
    alike: HashSet<(String, String)>,
}

impl Results {
    /// The last finished run in `folder`, with `marks/` and `overrides.csv` as they are now.
    pub fn open(folder: &Path) -> Result<Self> {
        let manifest = Self::whole_run(folder)?;
        Self::settle(folder, manifest.clone(), Some(&manifest), &MarkSheets::read(folder)?)
    }

    /// The last finished run in `folder`, if that is of a whole class.
    pub fn whole_run(folder: &Path) -> Result<Manifest> {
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
        Ok(manifest)
    }

    /// Works out each entry's final score. `earlier` is the run that people saw when entering marks and
    /// overrides.
    pub fn settle(
        folder: &Path,
        mut manifest: Manifest,
        earlier: Option<&Manifest>,
        sheets: &MarkSheets,
    ) -> Result<Self> {
        manifest.remember_former(earlier);
        let overrides = check_overrides(folder, &manifest, earlier)?;
        let mut marks = marks::place(sheets, &manifest, earlier)?;
        let mut warnings = signed_overrides(&overrides);
        warnings.extend(marks::warnings(sheets, &marks, &manifest, earlier));
        let (mut awaits_marks, mut markings) = (false, BTreeMap::new());
        for (student, row) in manifest.students.iter_mut().enumerate() {
            for (index, exercise) in manifest.run.exercises.iter().enumerate() {
                let counted = Counted::new(&manifest.deadline, row, index, exercise)?;
                let before = earlier.and_then(|earlier| earlier.entry(&row.student.id, &exercise.name));
                let entered = overrides.get(&(row.student.id.clone(), exercise.name.clone()));
                let entry = &mut row.entries[index];
                entry.seen_override = entered.map(|entered| seen(entered, before.unwrap_or(entry)));
                entry.counted_version = Some(counted.attempt.version());

                let marks = note_marks(marks.remove(&(student, index)).unwrap_or_default(), entry, before);
                let is_handed_in = counted.attempt.status != Status::Missing;
                let has_marking = !marks.is_empty() || (is_handed_in && !exercise.rubric.is_empty());
                let marking = has_marking.then(|| rubric::marking(exercise, counted.attempt.earned, marks));
                entry.score = entered.and_then(|entered| entered.score).or(counted.score(marking.as_ref()));
                let is_expected = is_handed_in || marking.as_ref().is_some_and(Marking::replaces_grader);
                awaits_marks |= entry.score.is_none() && is_expected;
                markings.extend(marking.map(|marking| ((student, index), marking)));
            }
        }
        let (folder, similar, alike) = (folder.to_owned(), Vec::new(), HashSet::new());
        Ok(Self { folder, manifest, awaits_marks, warnings, markings, similar, alike })
    }

    /// Compares the class's work. A shard is no class, and is left to its merge.
    pub fn with_similar_pairs(self) -> Result<Self> {
        if self.manifest.share.is_some() {
            return Ok(self);
        }
        let pairs = similar_pairs(&self, &self.manifest.given)?;
        Ok(self.with_pairs(pairs))
    }

    /// Takes the pairs that were found for the same run before.
    pub fn with_pairs(mut self, pairs: Vec<SimilarPair>) -> Self {
        for SimilarPair { students, exercise, .. } in &pairs {
            self.alike.extend(students.clone().map(|student| (student, exercise.clone())));
        }
        self.similar = pairs;
        self
    }

    /// `student` and `exercise` are places in the manifest, here and below.
    pub fn marking(&self, student: usize, exercise: usize) -> Option<&Marking> {
        self.markings.get(&(student, exercise))
    }

    fn counted(&self, student: usize, exercise: usize) -> Result<Counted> {
        let Manifest { deadline, students, run, .. } = &self.manifest;
        Counted::new(deadline, &students[student], exercise, &run.exercises[exercise])
    }

    /// For the cases of the attempt that counts, before lateness.
    pub fn grader_score(&self, student: usize, exercise: usize) -> Option<f64> {
        self.counted(student, exercise).ok()?.attempt.earned
    }

    /// The zip of the attempt that counts, if the folder has one.
    pub fn handed_in(&self, student: usize, exercise: usize) -> Option<PathBuf> {
        self.manifest.run.exercises.get(exercise)?;
        let handed_in = self.counted(student, exercise).ok()?.attempt.handed_in?;
        let zip = handed_in.path(&self.folder, &self.manifest.students[student].student.id);
        zip.exists().then_some(zip)
    }

    pub fn records_of(&self, student: &str) -> Result<Vec<Record>> {
        self.manifest.place_of(student).map_or(Ok(Vec::new()), |student| self.records(student))
    }

    fn records(&self, student: usize) -> Result<Vec<Record>> {
        (0..self.manifest.run.exercises.len()).map(|index| self.record(student, index)).collect()
    }

    fn record(&self, student: usize, index: usize) -> Result<Record> {
        let (row, deadline) = (&self.manifest.students[student], &self.manifest.deadline);
        let entry = &row.entries[index];
        let counted = self.counted(student, index)?;
        let mut record = records::read(&counted.attempt.key.path(&self.folder, &row.student.id))?;
        record.student = row.student.clone();
        counted.apply(deadline, self.marking(student, index), &mut record);
        if self.alike.contains(&(row.student.id.clone(), record.exercise.clone())) {
            record.flags.push(Flag::Similar);
        }
        if let Some(seen) = &entry.seen_override {
            record.overridden = Some(Override {
                score: seen.score,
                total: seen.total,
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
    let OverrideLine { score, total, comment, signed, .. } = entered.clone();
    let submission = match &before.seen_override {
        Some(seen) if seen.score == score && seen.comment == comment => &seen.submission,
        _ => &before.key.submission,
    };
    SeenOverride { score, total, comment, submission: submission.clone(), signed }
}

/// Notes in `entry` which version each mark is for, and flags those that are for another than its own.
fn note_marks(
    placed: Vec<PlacedMark>,
    entry: &mut ExerciseResult,
    before: Option<&ExerciseResult>,
) -> Vec<HandMark> {
    let (mut marks, mut seen, current) = (Vec::new(), BTreeMap::new(), entry.version());
    for placed in placed {
        let version = placed.version(before.unwrap_or(entry));
        let stale = version != current;
        seen.insert(placed.mark.id.clone(), (!placed.states_version()).then_some(version));
        marks.push(HandMark { stale, ..placed.mark });
    }
    entry.seen_marks = seen;
    marks
}

fn signed_overrides(overrides: &Placed) -> Vec<String> {
    let signed = overrides.values().filter(|entered| entered.signed);
    let by_line: BTreeMap<usize, f64> =
        signed.filter_map(|entered| Some((entered.line, entered.total.or(entered.score)?))).collect();
    let warning = |(line, score): (usize, f64)| {
        format!(
            "overrides.csv, line {line}: {score:+} is a mark of {score}. If that is meant, remove the sign. \
             To add points, enter an adjustment in marks/NAME.csv instead"
        )
    };
    by_line.into_iter().map(warning).collect()
}

impl Marks for Results {
    fn run(&self) -> &Run {
        &self.manifest.run
    }

    fn students(&self) -> Box<dyn Iterator<Item = Result<Vec<Record>>> + '_> {
        Box::new((0..self.manifest.students.len()).map(|student| self.records(student)))
    }

    fn similar_pairs(&self) -> &[SimilarPair] {
        &self.similar
    }
}
