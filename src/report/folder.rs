//! The files that `grade` leaves for people to read.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::class::ClassSummary;
use super::feedback_zip::write_feedback_zip;
use super::log::{EscapingWriter, LogSyntax};
use super::{explain, grades_csv, html, json, similar, terminal};
use crate::files;
use crate::intake::Participants;
use crate::model::Marks;
use crate::store::{Results, file_stem};

/// Writes `results.json`, `grades.csv`, each student's feedback, `feedback.zip` and the HTML report, each
/// whole or not at all.
pub fn write_folder(marks: &Results, participants: &Participants, folder: &Path) -> Result<()> {
    let run = marks.run();
    let mut class = ClassSummary::new(marks);
    files::write_with(&folder.join("results.json"), |out| {
        json::write(marks, &mut EscapingWriter::new(out, LogSyntax::Json), |records| {
            let Some(first) = records.first() else { return Ok(()) };
            let stem = file_stem(&first.student.id);
            let shown = explain::for_student(run, records);
            update(&folder.join(format!("feedback/{stem}.txt")), &terminal::feedback(run, &shown))?;
            update(&folder.join(format!("feedback/{stem}.html")), &html::feedback(run, &shown)?)?;
            update(&folder.join(format!("students/{stem}.html")), &html::student(run, records)?)?;
            class.add(records);
            Ok(())
        })
    })?;
    files::write_with(&folder.join("grades.csv"), |out| grades_csv::write(marks, out))?;
    update(&folder.join("index.html"), &html::index(run, &class)?)?;
    let stems: HashSet<String> = class.rows.iter().map(|row| file_stem(&row.student.id)).collect();
    for pages in ["feedback", "students"] {
        remove_others(&folder.join(pages), &stems)?;
    }
    let mut pairs = HashSet::new();
    similar::pages(marks, |stem, page| {
        pairs.insert(stem.to_owned());
        update(&folder.join(format!("similar/{stem}.html")), page)
    })?;
    remove_others(&folder.join("similar"), &pairs)?;
    write_feedback_zip(marks, &marks.manifest.feedback_files(participants), folder)
}

/// Leaves a file alone if it already says this, so that a regrade touches only what it changes.
fn update(path: &Path, text: &str) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) { Ok(()) } else { files::write(path, text) }
}

/// Removes the pages of students who are gone, and what an interrupted run left half written.
fn remove_others(folder: &Path, stems: &HashSet<String>) -> Result<()> {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let stem = name.strip_suffix(".txt").or(name.strip_suffix(".html"));
        // macOS may hand back an accent in another form than it was given; the hash after `+` cannot change.
        let is_gone = |stem: &str| match stem.rsplit_once('+') {
            _ if stems.contains(stem) => false,
            Some((_, hash)) => !stems.iter().any(|known| known.ends_with(hash)),
            None => file_stem(stem) == stem,
        };
        if (stem.is_some_and(is_gone) || name.starts_with(files::UNFINISHED)) && entry.path().is_file() {
            let path = entry.path();
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
    }
    Ok(())
}
