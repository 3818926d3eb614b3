//! Folders, archives and LMS downloads become students and their files.

mod attachments;
mod clock;
mod container;
mod groups;
mod kind;
mod layout;
mod lms;
mod pairing;
mod people;
mod plain;
mod roster;
mod single;
mod sorted_files;
mod unpack;
mod worksheet;

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result, bail};

pub use attachments::Attachments;
pub use groups::unknown_group;
pub use kind::source_saved_as_text;
pub use layout::DownloadLayout;
pub use pairing::{Pairing, Participants, describe, names_agree, pair, participants, resembles};
pub use people::{People, Person};
pub use single::{files_beside, name_of, read_path};
pub use unpack::some_of;

use self::container::{Container, Item};
use self::sorted_files::SortedFiles;
use crate::model::{FileBytes, Student, Timing};

/// A class's work. Holds only names: files are read a student at a time, from any thread.
pub struct Download {
    pub layout: DownloadLayout,
    /// Sorted by id, which is unique.
    pub submissions: Vec<Submission>,
    pub unassigned: Vec<String>,
    pub has_roster: bool,
    pub participants: Participants,
    /// About entries whose owner is not certain.
    pub warnings: Vec<String>,
    /// For each group whose work the roster shared out, a sentence that says who got it.
    pub shared: Vec<String>,
    container: Container,
}

#[derive(Clone)]
pub struct Submission {
    pub student: Student,
    pub timing: Timing,
    /// A due time of their own that the LMS gives, by the clocks of the deadline's zone.
    pub extension: Option<jiff::civil::DateTime>,
    /// The attempts before the latest, oldest first.
    pub earlier: Vec<EarlierUpload>,
    /// Under the paths that the student gave them.
    items: Vec<Item>,
    /// What the LMS wrote about an attempt with no file, which may hold typed text.
    receipt: Option<Item>,
    notes: Vec<String>,
    /// Known from the names alone.
    refusal: Option<Refusal>,
}

#[derive(Clone)]
pub struct EarlierUpload {
    pub timing: Timing,
    items: Vec<Item>,
}

impl Submission {
    /// Whether the download holds no file of theirs, so that its `timing` means nothing.
    pub fn is_missing(&self) -> bool {
        self.refusal.is_none() && self.items.iter().all(|item| item.storage == container::Storage::Nothing)
    }

    fn empty(id: &str) -> Self {
        let student = Student { id: id.to_owned(), ..Student::default() };
        Self {
            student,
            timing: Timing::Unknown,
            extension: None,
            earlier: Vec::new(),
            items: Vec::new(),
            receipt: None,
            notes: Vec::new(),
            refusal: None,
        }
    }
}

/// Why one student's files cannot be graded without a person's help.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

/// One student's files, sorted by path, with archives unpacked and the LMS's renaming undone.
/// No files at all means that nothing was handed in.
#[derive(Debug, Default)]
pub struct Files {
    pub files: Vec<FileBytes>,
    /// Code that is not under one of the seven languages' endings, and files that are not what they are
    /// named.
    pub doubtful: Vec<String>,
    /// The names of reports, pictures and web pages, which were left out.
    pub documents: Vec<String>,
    /// What was left out or renamed, for the student's feedback.
    pub notes: Vec<String>,
}

/// The most that a compressed tar of a whole class may unpack to.
const LARGEST_CLASS: u64 = 8 << 30;

impl Download {
    /// Nothing under `skip` (the results folder) is anybody's work.
    pub fn open(path: &Path, layout: Option<DownloadLayout>, skip: &[&Path]) -> Result<Self> {
        Self::open_with(path, layout, skip, None)
    }

    /// The `roster` only tells whose an entry is, where its name can be read in two ways.
    pub fn open_with(
        path: &Path,
        layout: Option<DownloadLayout>,
        skip: &[&Path],
        roster: Option<&Path>,
    ) -> Result<Self> {
        let (container, items) =
            list(path, skip).with_context(|| format!("cannot read {}", path.display()))?;
        let name =
            path.canonicalize().ok().and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
        let name = kind::split_ending(name.as_deref().unwrap_or_default()).0;
        let (layout, wrapper) =
            layout::recognise(&items, layout, name, !matches!(container, Container::Folder));
        let mut sorted = SortedFiles::default();
        let items = sorted.open_wrapper(items, wrapper);
        match layout {
            DownloadLayout::Canvas => lms::canvas::sort(
                items,
                roster.map(roster::class).transpose()?.unwrap_or_default(),
                &mut sorted,
            ),
            DownloadLayout::Moodle => lms::moodle::sort(items, &mut sorted),
            DownloadLayout::Blackboard => lms::blackboard::sort(items, &container, &mut sorted),
            DownloadLayout::Brightspace => lms::brightspace::sort(items, &mut sorted),
            DownloadLayout::Gradescope => lms::gradescope::sort(items, &container, &mut sorted)?,
            DownloadLayout::Git => plain::sort_clones(items, &mut sorted),
            DownloadLayout::Plain => plain::sort(items, &mut sorted),
        }
        let SortedFiles { submissions, mut unassigned, warnings, .. } = sorted;
        unassigned.sort();
        if submissions.is_empty() {
            let only = if unassigned.is_empty() {
                String::new()
            } else {
                format!(", only {}", unpack::some_of(&unassigned))
            };
            bail!("{} holds no student's work when read as {}{only}", path.display(), layout.description());
        }
        Ok(Self {
            layout,
            submissions: submissions.into_values().collect(),
            unassigned,
            has_roster: false,
            participants: Participants::new(),
            warnings,
            shared: Vec::new(),
            container,
        })
    }

    /// Adds the roster's ids and names, and a submission with no files for each student who has none.
    /// Returns warnings.
    pub fn add_roster(&mut self, roster: &Path) -> Result<Vec<String>> {
        self.has_roster = true;
        roster::add(self, roster)
    }

    pub fn ids(&self) -> Vec<&str> {
        self.submissions.iter().map(|submission| submission.student.id.as_str()).collect()
    }

    pub fn earlier_files(&self, upload: &EarlierUpload) -> Result<Files, Refusal> {
        unpack::unpack(&self.container, &upload.items)
    }

    /// What `files` leaves out of the latest attempt, or `earlier_files` out of an `upload`.
    pub fn attachments(
        &self,
        submission: &Submission,
        upload: Option<&EarlierUpload>,
        graded: &[FileBytes],
    ) -> Attachments {
        let items = match (upload, &submission.receipt) {
            (Some(upload), _) => &upload.items,
            (None, Some(receipt)) => std::slice::from_ref(receipt),
            (None, None) => &submission.items,
        };
        attachments::gather(&self.container, items, graded)
    }

    pub fn files(&self, submission: &Submission) -> Result<Files, Refusal> {
        if let Some(refusal) = &submission.refusal {
            return Err(refusal.clone());
        }
        let mut files = unpack::unpack(&self.container, &submission.items)?;
        if self.layout == DownloadLayout::Canvas {
            lms::canvas::undo_renaming(&submission.items, &mut files);
        }
        files.notes.splice(..0, submission.notes.iter().cloned());
        Ok(files)
    }
}

fn list(path: &Path, skip: &[&Path]) -> Result<(Container, Vec<Item>)> {
    let facts = fs::metadata(path)?;
    if facts.is_dir() {
        return Ok((Container::Folder, Container::folder(path, skip, usize::MAX)?));
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if !facts.is_file() || kind::FileKind::of(&name) == kind::FileKind::Source {
        bail!("it is not a folder or an archive of a class's work; `gradewright check` grades one file");
    }
    let mut room = LARGEST_CLASS;
    Ok(Container::archive(&name, Box::new(BufReader::new(File::open(path)?)), &mut room)?)
}
