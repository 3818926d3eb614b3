//! `records/run.json`: which records make up the last finished run. Replacing it is what finishes a run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{HandedIn, Share, file_stem};
use crate::course::gradebook::{self, FeedbackFile};
use crate::course::{DatedAttempt, Deadline};
use crate::exercise::Fingerprint;
use crate::files;
use crate::intake::{DownloadLayout, Participants};
use crate::model::{Digest, Record, Run, Status, Student, Timing};
use crate::similarity::GivenCode;

/// Of the manifest and of the records' files.
pub const VERSION: u32 = 1;
pub const RECORDS: &str = "records";
pub const MANIFEST: &str = "run.json";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Manifest {
    /// The release that graded.
    pub gradewright: String,
    pub run: Run,
    /// A digest of the seeds, which stay secret.
    pub seed: String,
    /// The other names of each exercise, which `overrides.csv` may use.
    pub aliases: BTreeMap<String, Vec<String>>,
    pub deadline: Deadline,
    pub share: Option<Share>,
    /// Sorted by id.
    pub students: Vec<StudentResult>,
    /// Students in the download whom `--student` has so far left ungraded.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<String>,
    /// Students of earlier runs who are in the download no more. Their overrides may stay.
    pub former: Vec<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub participants: Participants,
    /// Starters and provided files, which make no two submissions alike.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub given: GivenCode,
    /// False in the folders of the first release, which read the override `+3` as 3.
    #[serde(default)]
    pub refuses_signed_overrides: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
}

/// What `grade` was given, so that the desk can grade a fix in the same way. It holds no seed.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Origin {
    /// A built-in's name, or an absolute path.
    pub exercise: String,
    pub set: Vec<String>,
    /// The paths of the submissions and the roster, which no program may read.
    pub private: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct StudentResult {
    #[serde(flatten)]
    pub student: Student,
    pub timing: Timing,
    /// In the order of the run's exercises.
    pub entries: Vec<ExerciseResult>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ExerciseResult {
    pub exercise: String,
    pub key: Key,
    pub status: Status,
    /// Before lateness, overrides and rounding.
    pub earned: Option<f64>,
    /// The mark as the run published it.
    pub score: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seen_override: Option<SeenOverride>,
    /// The version of the submission that each mark was entered for, by the mark's id. `None` for a mark
    /// whose row says so itself.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub seen_marks: BTreeMap<String, Option<String>>,
    /// Of the attempt that counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counted_version: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handed_in: Option<HandedIn>,
    /// The attempts before the latest that might have beaten it, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<AttemptResult>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct AttemptResult {
    pub timing: Timing,
    pub key: Key,
    pub status: Status,
    pub earned: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handed_in: Option<HandedIn>,
}

/// An override, and the submission that it was entered for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SeenOverride {
    pub score: Option<f64>,
    /// What was entered for the whole assignment, if `score` is a share of that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total: Option<f64>,
    pub comment: String,
    pub submission: String,
    /// It has a sign, and is kept from the first release.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub signed: bool,
}

/// Digests of all that produced a record.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key {
    pub submission: String,
    pub exercise: String,
    pub seed: String,
    pub toolchain: String,
    pub grader: String,
}

impl Key {
    /// A changed key gives another file, so that the last finished run stays whole while the next is under
    /// way.
    pub fn file_name(&self, student: &str) -> String {
        let mut digest = Digest::new();
        digest
            .add(&self.submission)
            .add(&self.exercise)
            .add(&self.seed)
            .add(&self.toolchain)
            .add(&self.grader);
        format!("{}.{}.json", file_stem(student), digest.finish())
    }

    pub fn path(&self, folder: &Path, student: &str) -> PathBuf {
        folder.join(RECORDS).join(self.file_name(student))
    }
}

impl Manifest {
    pub fn path(folder: &Path) -> PathBuf {
        folder.join(RECORDS).join(MANIFEST)
    }

    pub fn seed_digest(fingerprints: &[Fingerprint]) -> String {
        let mut digest = Digest::new();
        for fingerprint in fingerprints {
            digest.add(&fingerprint.seed);
        }
        digest.finish()
    }

    /// `None` if no run has finished in `folder`.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = Self::path(folder);
        path.exists().then(|| read_stored(&path)).transpose()
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        write_stored(&Self::path(folder), self)
    }

    /// Makes `folder` an unfinished run again. Its records stay, to be reused.
    pub fn withdraw(folder: &Path) -> Result<()> {
        let path = Self::path(folder);
        if path.exists() {
            std::fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        Ok(())
    }

    /// The entries of `feedback.zip`.
    pub fn feedback_files(&self, participants: &Participants) -> Vec<FeedbackFile> {
        let students = self.students.iter().map(|row| &row.student);
        gradebook::feedback_files(DownloadLayout::named(&self.run.layout), students, participants)
    }

    /// Notes the students of earlier runs who are not in this one.
    pub fn remember_former(&mut self, earlier: Option<&Self>) {
        let Some(earlier) = earlier else { return };
        let known = earlier.former.iter().chain(earlier.students.iter().map(|row| &row.student.id));
        self.former = known.filter(|id| self.row(id).is_none()).cloned().collect();
    }

    /// Makes the run's students those who were just `graded`, and the rest of `kept`.
    /// `keeps_names` is for a run without the roster, which knows less of a student than the earlier one.
    pub fn join(&mut self, graded: Vec<StudentResult>, kept: &[StudentResult], keeps_names: bool) {
        let mut by_id: BTreeMap<String, StudentResult> =
            graded.into_iter().map(|row| (row.student.id.clone(), row)).collect();
        for earlier in kept {
            let row = by_id.entry(earlier.student.id.clone()).or_insert_with(|| earlier.clone());
            if keeps_names {
                row.student.clone_from(&earlier.student);
            }
        }
        self.students = by_id.into_values().collect();
    }

    /// Whether this is the id of someone whose marks may stay, although the run has no result for them.
    pub fn is_absent(&self, student: &str) -> bool {
        self.former.iter().chain(&self.left_out).any(|id| id == student)
    }

    pub fn place_of(&self, student: &str) -> Option<usize> {
        self.students.binary_search_by(|row| row.student.id.as_str().cmp(student)).ok()
    }

    pub fn row(&self, student: &str) -> Option<&StudentResult> {
        self.place_of(student).map(|index| &self.students[index])
    }

    pub fn entry(&self, student: &str, exercise: &str) -> Option<&ExerciseResult> {
        self.row(student)?.entries.iter().find(|entry| entry.exercise == exercise)
    }
}

impl StudentResult {
    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.entries.iter().flat_map(ExerciseResult::keys)
    }

    /// The files of each graded attempt, once for each exercise.
    pub fn handed_in(&self) -> impl Iterator<Item = &HandedIn> {
        let earlier = self.entries.iter().flat_map(|entry| &entry.earlier).map(|it| &it.handed_in);
        self.entries.iter().map(|entry| &entry.handed_in).chain(earlier).flatten()
    }
}

impl ExerciseResult {
    pub fn new(key: Key, record: &Record) -> Self {
        Self {
            exercise: record.exercise.clone(),
            key,
            status: record.status,
            earned: record.score,
            score: None,
            seen_override: None,
            seen_marks: BTreeMap::new(),
            counted_version: None,
            handed_in: None,
            earlier: Vec::new(),
        }
    }

    /// Those of all the records that it needs.
    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.earlier.iter().map(|attempt| &attempt.key).chain([&self.key])
    }

    pub fn as_attempt(&self, timing: &Timing) -> AttemptResult {
        AttemptResult {
            timing: timing.clone(),
            key: self.key.clone(),
            status: self.status,
            earned: self.earned,
            handed_in: self.handed_in.clone(),
        }
    }

    /// Of the attempt that counts.
    pub fn version(&self) -> String {
        self.counted_version.clone().unwrap_or_else(|| self.as_attempt(&Timing::Unknown).version())
    }
}

impl AttemptResult {
    /// A short name for all that a marker sees of it. The letter keeps a spreadsheet from making it a number.
    pub fn version(&self) -> String {
        let attachments = self.handed_in.as_ref().map_or("", |handed_in| &handed_in.attachments);
        format!("v{}", &Digest::new().add(&self.key.submission).add(attachments).finish()[..10])
    }

    pub fn attempt(&self) -> DatedAttempt<'_> {
        DatedAttempt { timing: &self.timing, status: self.status, earned: self.earned }
    }
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    version: u32,
    #[serde(flatten)]
    content: &'a T,
}

#[derive(Deserialize)]
struct Version {
    version: Option<u32>,
}

pub fn write_stored<T: Serialize>(path: &Path, content: &T) -> Result<()> {
    files::write_with(path, |out| Ok(serde_json::to_writer(out, &Versioned { version: VERSION, content })?))
}

pub fn read_stored<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = files::read(path)?;
    let damaged = || format!("{} is damaged. Delete it and run `gradewright grade` again", path.display());
    let version = serde_json::from_slice::<Version>(&bytes).with_context(damaged)?.version.unwrap_or(1);
    if version > VERSION {
        bail!(
            "{} has format version {version}, and this gradewright reads up to {VERSION}. Upgrade \
             gradewright",
            path.display()
        );
    }
    serde_json::from_slice(&bytes).with_context(damaged)
}
