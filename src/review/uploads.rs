//! How each file that a student handed in is shown: as text, as a picture, or only as a download.

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::desk::Desk;
use crate::model::path;
use crate::store::KeptFiles;
use crate::text;

const LARGEST_TEXT: u64 = 256 << 10;
/// For all the files on one page.
const MOST_TEXT: u64 = 2 << 20;

/// The files of the attempt that counts for some exercises.
#[derive(Serialize)]
pub struct Upload {
    exercises: Vec<usize>,
    files: Vec<ShownFile>,
}

#[derive(Serialize)]
struct ShownFile {
    path: String,
    size: u64,
    is_graded: bool,
    is_picture: bool,
    text: Option<String>,
}

/// Only formats that hold no script, told by their content.
pub fn picture_type(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("image/png"),
        [0xff, 0xd8, 0xff, ..] => Some("image/jpeg"),
        [b'G', b'I', b'F', b'8', ..] => Some("image/gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("image/webp"),
        _ => None,
    }
}

pub fn of_student(desk: &Desk, student: usize) -> Result<Vec<Upload>> {
    let (mut uploads, mut known): (Vec<Upload>, Vec<PathBuf>) = (Vec::new(), Vec::new());
    for exercise in 0..desk.results.manifest.run.exercises.len() {
        let Some(zip) = desk.results.handed_in(student, exercise) else { continue };
        match known.iter().position(|other| *other == zip) {
            Some(index) => uploads[index].exercises.push(exercise),
            None => {
                uploads.push(Upload { exercises: vec![exercise], files: shown(KeptFiles::open(&zip)?)? });
                known.push(zip);
            }
        }
    }
    Ok(uploads)
}

fn shown(mut kept: KeptFiles) -> Result<Vec<ShownFile>> {
    let (mut files, mut room) = (Vec::new(), MOST_TEXT);
    for index in 0..kept.count() {
        let Some(file) = kept.read(index, LARGEST_TEXT.min(room).max(16))? else { break };
        let is_picture = picture_type(&file.bytes).is_some();
        let is_whole = file.bytes.len() as u64 == file.size;
        let is_document = is_picture || file.bytes.starts_with(b"%PDF-") || path::ending(&file.path) == "pdf";
        let text = (is_whole && !is_document).then(|| text::decode(&file.bytes));
        let text = text.filter(|text| !text.contains('\0'));
        room = room.saturating_sub(text.as_ref().map_or(0, |text| text.len() as u64));
        files.push(ShownFile {
            path: file.path,
            size: file.size,
            is_graded: file.is_graded,
            is_picture,
            text,
        });
    }
    Ok(files)
}
