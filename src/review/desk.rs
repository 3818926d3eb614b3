//! One marker's hold on a results folder, kept in step with what others do to it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};

use super::queue::Queue;
use crate::model::HandMark;
use crate::store::marks::{self, MarkRow, MarkSheets};
use crate::store::{Manifest, Results};

pub struct Desk {
    pub folder: PathBuf,
    pub marker: String,
    pub results: Results,
    pub queue: Queue,
    /// As the last run stored it.
    run: Manifest,
    sheets: MarkSheets,
    run_stamp: Stamp,
    overrides_stamp: Stamp,
    /// False after an error, when `results` may not be what the files say.
    is_current: bool,
    _lock: File,
}

/// A file's time and length, by which a change is noticed.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let facts = path.metadata().ok()?;
    Some((facts.modified().ok()?, facts.len()))
}

fn stamps(folder: &Path) -> (Stamp, Stamp) {
    (stamp(&Manifest::path(folder)), stamp(&folder.join("overrides.csv")))
}

impl Desk {
    pub fn open(folder: &Path, marker: &str) -> Result<Self> {
        let (run_stamp, overrides_stamp) = stamps(folder);
        let run = Results::whole_run(folder)?;
        let lock = lock(folder, marker)?;
        let sheets = MarkSheets::read(folder)?;
        let results = Results::settle(folder, run.clone(), Some(&run), &sheets)?.with_similar_pairs()?;
        let queue = Queue::new(&results)?;
        let (folder, marker, is_current) = (folder.to_owned(), marker.to_owned(), true);
        Ok(Self {
            folder,
            marker,
            results,
            queue,
            run,
            sheets,
            run_stamp,
            overrides_stamp,
            is_current,
            _lock: lock,
        })
    }

    /// Takes in a regrade, and whatever was entered elsewhere.
    pub fn refresh(&mut self) -> Result<()> {
        let was_current = std::mem::replace(&mut self.is_current, false);
        let (run_stamp, overrides_stamp) = stamps(&self.folder);
        let has_new_marks = self.sheets.refresh()?;
        if run_stamp != self.run_stamp {
            self.run = Results::whole_run(&self.folder)?;
            self.results = self.settled()?.with_similar_pairs()?;
            self.queue = Queue::new(&self.results)?;
        } else if has_new_marks || overrides_stamp != self.overrides_stamp || !was_current {
            self.results = self.settled()?.with_pairs(self.results.similar.clone());
        }
        (self.run_stamp, self.overrides_stamp, self.is_current) = (run_stamp, overrides_stamp, true);
        Ok(())
    }

    /// Changes the marker's file, unless the result would be refused. Returns once it is on disk.
    pub fn save(&mut self, dropped_rows: &[usize], added: &[MarkRow]) -> Result<()> {
        self.is_current = false;
        self.sheets.of(&self.marker).edit(dropped_rows, added)?;
        let results = self.settled()?.with_pairs(self.results.similar.clone());
        self.sheets.of(&self.marker).save()?;
        (self.results, self.is_current) = (results, true);
        Ok(())
    }

    fn settled(&self) -> Result<Results> {
        Results::settle(&self.folder, self.run.clone(), Some(&self.run), &self.sheets)
    }

    pub fn is_own(&self, mark: &HandMark) -> bool {
        mark.marker.as_ref().is_some_and(|marker| marker.to_lowercase() == self.marker.to_lowercase())
    }

    /// The place of the student whose pages have this name, if their work is still the `version` that the
    /// marker is looking at.
    pub fn student_at(&self, stem: &str, exercise: usize, version: &str) -> Result<usize> {
        let student = self.queue.student_of(stem).context("this student is no longer in the results")?;
        let row = &self.results.manifest.students[student];
        if row.entries.get(exercise).is_none_or(|entry| entry.version() != version) {
            bail!("the work of {} has changed since this page was opened. Reload it", row.student.id);
        }
        Ok(student)
    }
}

/// Two desks with one name would undo each other's changes.
fn lock(folder: &Path, marker: &str) -> Result<File> {
    let is_plain = |c: char| c.is_alphanumeric() || "-_. @".contains(c);
    if !marker.starts_with(char::is_alphanumeric) || !marker.chars().all(is_plain) || marker.len() > 100 {
        bail!("`{marker}` cannot name a marker's file. Give --marker a name of letters and digits");
    }
    let marks = folder.join(marks::FOLDER);
    let cannot = || format!("cannot write to {}", marks.display());
    fs::create_dir_all(&marks).with_context(cannot)?;
    let path = marks.join(format!(".{}.lock", marker.to_lowercase()));
    let lock = File::options().create(true).append(true).open(path).with_context(cannot)?;
    if let Err(TryLockError::WouldBlock) = lock.try_lock() {
        bail!("{marker} already has a desk open on {}. Use that one, or another --marker", folder.display());
    }
    Ok(lock)
}
