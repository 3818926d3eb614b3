//! The zip of feedback files that Moodle and Canvas take back in one upload.

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{explain, html, terminal};
use crate::course::gradebook::FeedbackFile;
use crate::files;
use crate::model::Marks;

/// Writes `feedback.zip`. With no entries, it removes an earlier run's.
pub fn write_feedback_zip(marks: &dyn Marks, entries: &[FeedbackFile], folder: &Path) -> Result<()> {
    let path = folder.join("feedback.zip");
    if entries.is_empty() {
        if path.exists() {
            std::fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        return Ok(());
    }
    let mut by_student: HashMap<&str, Vec<&FeedbackFile>> = HashMap::new();
    for entry in entries {
        by_student.entry(&entry.student).or_default().push(entry);
    }
    files::write_with(&path, |out| {
        let mut zip = ZipWriter::new(out);
        for records in marks.students() {
            let records = records?;
            let Some(entries) = records.first().and_then(|first| by_student.get(first.student.id.as_str()))
            else {
                continue;
            };
            let shown = explain::for_student(marks.run(), &records);
            for entry in entries {
                let page = if entry.name.ends_with(".html") {
                    html::feedback(marks.run(), &shown)?
                } else {
                    terminal::feedback(marks.run(), &shown)
                };
                // A fixed time, so that the same marks give the same bytes.
                zip.start_file(&entry.name, SimpleFileOptions::DEFAULT)?;
                zip.write_all(page.as_bytes())?;
            }
        }
        zip.finish()?;
        Ok(())
    })
}
