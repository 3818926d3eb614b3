//! Folders, archives and LMS downloads become students and their files.
#![allow(unused_variables)] // SKELETON

use std::path::Path;

use anyhow::Result;

use crate::model::{HandedIn, Student, Timing};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Layout {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
    /// One git clone for each student.
    Git,
    /// One folder or file for each student.
    Plain,
}

impl Layout {
    /// As `--layout` spells it.
    pub fn id(self) -> &'static str {
        "plain"
    }

    /// For "recognised …": `a Canvas download`.
    pub fn description(self) -> &'static str {
        "a folder"
    }
}

/// A class's work. Holds only names: files are read a student at a time, from any thread.
pub struct Download {
    pub layout: Layout,
    /// Sorted by id, which is unique.
    pub submissions: Vec<Submission>,
    pub unassigned: Vec<String>,
}

pub struct Submission {
    pub student: Student,
    pub timing: Timing,
}

/// Why one student's files cannot be graded without a person's help.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

/// One student's files, sorted by path, with archives unpacked and the LMS's renaming undone.
/// No files at all means that nothing was handed in.
#[derive(Debug, Default)]
pub struct Files {
    pub files: Vec<HandedIn>,
    /// What was left out or renamed, for the student's feedback.
    pub notes: Vec<String>,
}

impl Download {
    /// Nothing under `skip` (the results folder) is anybody's work.
    pub fn open(path: &Path, layout: Option<Layout>, skip: &[&Path]) -> Result<Self> {
        todo!()
    }

    /// Adds the roster's ids and names, and a submission with no files for each student who has none.
    /// Returns warnings.
    pub fn add_roster(&mut self, roster: &Path) -> Result<Vec<String>> {
        todo!()
    }

    pub fn files(&self, submission: &Submission) -> Result<Files, Refusal> {
        todo!()
    }
}

/// What `check` grades: one file with the helpers beside it, a folder, or an archive.
pub fn files_at(path: &Path) -> Result<Result<Files, Refusal>> {
    todo!()
}
