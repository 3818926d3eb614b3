//! `handed-in/`: a zip of each submission, so that a marker needs nothing but the results folder.

use std::fs::File;
use std::io::{BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::file_stem;
use crate::files;
use crate::intake::Attachments;
use crate::model::{Digest, FileBytes};

pub const FOLDER: &str = "handed-in";

/// In the zip: the files that the grader read, the rest, and the names of what could not be kept.
const GRADED: &str = "graded/";
const OTHER: &str = "other/";
const LEFT_OUT: &str = "left-out.txt";

/// Digests that name one attempt's zip.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandedIn {
    all: String,
    /// Of the files that are in no record's key, such as a PDF. Empty if there are none.
    pub attachments: String,
}

impl HandedIn {
    /// `None` if there are no files at all.
    pub fn of(graded: &[FileBytes], attachments: &Attachments) -> Option<Self> {
        let (mut all, mut others) = (Digest::new(), Digest::new());
        for file in graded.iter().chain(&attachments.files) {
            all.add(&file.path).add(&file.bytes);
        }
        all.add(attachments.left_out.join("\n"));
        for file in &attachments.files {
            others.add(&file.bytes);
        }
        let has_others = !attachments.files.is_empty();
        let has_any = has_others || !graded.is_empty() || !attachments.left_out.is_empty();
        let attachments = if has_others { others.finish() } else { String::new() };
        has_any.then(|| Self { all: all.finish(), attachments })
    }

    /// Writes the zip, unless an earlier run has.
    pub fn keep(
        folder: &Path,
        student: &str,
        graded: &[FileBytes],
        attachments: &Attachments,
    ) -> Result<Option<Self>> {
        let Some(handed_in) = Self::of(graded, attachments) else { return Ok(None) };
        let path = handed_in.path(folder, student);
        if !path.exists() {
            files::write_with(&path, |out| write_zip(ZipWriter::new(out), graded, attachments))?;
        }
        Ok(Some(handed_in))
    }

    pub fn file_name(&self, student: &str) -> String {
        format!("{}.{}.zip", file_stem(student), self.all)
    }

    pub fn path(&self, folder: &Path, student: &str) -> PathBuf {
        folder.join(FOLDER).join(self.file_name(student))
    }
}

fn write_zip(
    mut zip: ZipWriter<impl Write + std::io::Seek>,
    graded: &[FileBytes],
    attachments: &Attachments,
) -> Result<()> {
    // Code is small, and PDFs and pictures are packed already.
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
    let mut left_out = attachments.left_out.clone();
    for (folder, files) in [(GRADED, graded), (OTHER, &attachments.files[..])] {
        for file in files {
            // A zip has 16 bits for the length of a name.
            if file.path.len() > 60_000 {
                left_out.push(crate::text::clip(&file.path, 200));
                continue;
            }
            zip.start_file(format!("{folder}{}", file.path), options)?;
            zip.write_all(&file.bytes)?;
        }
    }
    if !left_out.is_empty() {
        zip.start_file(LEFT_OUT, options)?;
        zip.write_all(left_out.join("\n").as_bytes())?;
    }
    zip.finish()?;
    Ok(())
}

/// One attempt's zip, open for reading.
pub struct KeptFiles(ZipArchive<BufReader<File>>);

pub struct KeptFile {
    pub path: String,
    pub is_graded: bool,
    pub size: u64,
    /// Only the start, if no more was asked for.
    pub bytes: Vec<u8>,
}

impl KeptFiles {
    pub fn open(path: &Path) -> Result<Self> {
        let damaged =
            || format!("cannot read {}. Delete it and run `gradewright grade` again", path.display());
        let file = File::open(path).with_context(damaged)?;
        Ok(Self(ZipArchive::new(BufReader::new(file)).with_context(damaged)?))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Reads at most `most` bytes of it. `None` if there is no such file.
    pub fn read(&mut self, index: usize, most: u64) -> Result<Option<KeptFile>> {
        if index >= self.count() {
            return Ok(None);
        }
        let entry = self.0.by_index(index)?;
        let (name, size) = (entry.name()?.into_owned(), entry.size());
        let mut bytes = Vec::new();
        entry.take(most).read_to_end(&mut bytes)?;
        let path = name.strip_prefix(GRADED).or(name.strip_prefix(OTHER)).unwrap_or(&name).to_owned();
        Ok(Some(KeptFile { path, is_graded: name.starts_with(GRADED), size, bytes }))
    }

    /// The files that the grader read. They come first.
    pub fn graded(&mut self) -> Result<Vec<FileBytes>> {
        let mut files = Vec::new();
        while let Some(file) = self.read(files.len(), u64::MAX)?.filter(|file| file.is_graded) {
            files.push(FileBytes { path: file.path, bytes: file.bytes });
        }
        Ok(files)
    }
}
