//! A results folder that one run has to itself.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

use super::manifest::{MANIFEST, RECORDS};
use super::{Manifest, Results, handed_in, marks, overrides};
use crate::files;

/// Marks a folder as ours. A run holds a lock on it.
const MARKER: &str = ".gradewright-results";

pub struct Claim {
    pub folder: PathBuf,
    /// The last run that finished here.
    pub earlier: Option<Manifest>,
    _lock: File,
}

impl Claim {
    pub fn new(folder: &Path) -> Result<Self> {
        let shown = folder.display();
        let cannot = || format!("cannot use {shown} for the results. Choose another folder with --out");
        if folder.exists() && !Self::is_results(folder) {
            let is_harmless = |name: &str| {
                [".DS_Store", "overrides.csv", marks::FOLDER, "desktop.ini", MARKER].contains(&name)
            };
            let mut names = fs::read_dir(folder)
                .with_context(cannot)?
                .flatten()
                .map(|entry| entry.file_name().to_string_lossy().into_owned());
            if let Some(name) = names.find(|name| !is_harmless(name)) {
                bail!(
                    "{shown} is not empty (it holds {name}) and is not a gradewright results folder. Choose \
                     a new or empty folder with --out"
                );
            }
        }
        fs::create_dir_all(folder).with_context(cannot)?;
        let lock =
            File::options().create(true).append(true).open(folder.join(MARKER)).with_context(cannot)?;
        // Some network file systems have no locks. Grading there is better than refusing.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!(
                "another gradewright is already running on {shown}. Wait for it to finish, or choose another \
                 folder with --out"
            );
        }
        Ok(Self { folder: folder.to_owned(), earlier: Manifest::read(folder)?, _lock: lock })
    }

    pub fn is_results(folder: &Path) -> bool {
        folder.join(MARKER).exists()
    }

    /// Makes `results` the folder's finished run, and clears away what that replaces.
    pub fn finish(&self, results: &Results) -> Result<()> {
        results.manifest.write(&self.folder)?;
        let overrides = self.folder.join("overrides.csv");
        if !overrides.exists() && results.manifest.share.is_none() {
            files::write(&overrides, format!("{}\n", overrides::HEADER.trim_end()))?;
        }
        let mut current = HashSet::from([MANIFEST.to_owned()]);
        for row in &results.manifest.students {
            current.extend(row.keys().map(|key| key.file_name(&row.student.id)));
            current.extend(row.handed_in().map(|handed_in| handed_in.file_name(&row.student.id)));
        }
        for entry in WalkDir::new(&self.folder).max_depth(2).into_iter().flatten() {
            let name = entry.file_name().to_string_lossy();
            let is_in = |folder: &str| entry.path().parent() == Some(&self.folder.join(folder));
            // A marker may be saving at this moment.
            if is_in(marks::FOLDER) {
                continue;
            }
            let is_ours = (is_in(RECORDS) && name.ends_with(".json"))
                || (is_in(handed_in::FOLDER) && name.ends_with(".zip"));
            let is_outdated = is_ours && !current.contains(&*name);
            if is_outdated || name.starts_with(files::UNFINISHED) {
                // Left over, it only takes room.
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(())
    }
}
