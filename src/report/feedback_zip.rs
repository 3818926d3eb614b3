//! The zip of feedback files that Moodle and Canvas take back in one upload.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::files;
use crate::intake::Layout;
use crate::model::Marks;
use crate::store::file_stem;

/// Writes `feedback.zip` from the pages under `feedback/`, if the download came from Canvas or Moodle.
pub fn write(marks: &dyn Marks, folder: &Path) -> Result<()> {
    let (joint, endings): (_, &[_]) = match Layout::named(&marks.run().layout) {
        // Canvas shows the file under the name of the student's own upload, where only plain text reads well.
        Some(Layout::Canvas) => ('_', &["txt"]),
        Some(Layout::Moodle) => ('/', &["html", "txt"]),
        _ => return Ok(()),
    };
    files::write_with(&folder.join("feedback.zip"), |out| {
        let mut zip = ZipWriter::new(out);
        // A fixed time, so that the same marks give the same bytes.
        let options = SimpleFileOptions::DEFAULT;
        for records in marks.students() {
            let records = records?;
            let Some(student) = records.first().map(|record| &record.student) else { continue };
            // Canvas needs the id of an uploaded file, which typed text and links do not have.
            let Some(prefix) = student.lms_name.as_ref().filter(|prefix| !prefix.ends_with(".html")) else {
                continue;
            };
            let page = |ending: &str| folder.join(format!("feedback/{}.{ending}", file_stem(&student.id)));
            if let Some(ending) = endings.iter().find(|ending| page(ending).is_file()) {
                zip.start_file(format!("{prefix}{joint}feedback.{ending}"), options)?;
                zip.write_all(&files::read(&page(ending))?)?;
            }
        }
        zip.finish()?;
        Ok(())
    })
}
