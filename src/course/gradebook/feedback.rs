//! The names under which Canvas and Moodle take feedback files back. Both go by the numbers in a name alone.

use crate::intake::{DownloadLayout, Participants};
use crate::model::Student;

/// One entry of the zip to upload.
pub struct FeedbackFile {
    pub name: String,
    pub student: String,
}

/// Only those that are sure to reach their student.
pub fn feedback_files<'a>(
    layout: Option<DownloadLayout>,
    students: impl Iterator<Item = &'a Student>,
    participants: &Participants,
) -> Vec<FeedbackFile> {
    let mut files = Vec::new();
    for student in students.filter(|student| student.lms_name.is_some()) {
        let names = match layout {
            Some(DownloadLayout::Canvas) => Vec::from_iter(for_canvas(student)),
            Some(DownloadLayout::Moodle) => for_moodle(student, participants),
            _ => break,
        };
        files.extend(names.into_iter().map(|name| FeedbackFile { name, student: student.id.clone() }));
    }
    files
}

/// Canvas takes the first two numbers for the user and the file, so the 1 of a group `red_1` must not be one.
/// It shows the file under the name of the student's own upload, where only plain text reads well.
fn for_canvas(student: &Student) -> Option<String> {
    // Typed text and links have no file id, and of a group only one member's id comes with a file.
    let (rest, file_id) =
        student.lms_name.as_ref()?.rsplit_once('_').filter(|(_, id)| !id.ends_with(".html"))?;
    let (name, user) = rest.rsplit_once('_').filter(|(_, user)| *user == student.id)?;
    let disguised =
        |part: &str| if part.parse::<u128>().is_ok() { format!("n{part}") } else { part.to_owned() };
    let name = name.split('_').map(disguised).collect::<Vec<_>>().join("_");
    Some(format!("{name}_{user}_{file_id}_feedback.txt"))
}

/// Moodle reads the number as a participant's, though the download's may be a group's. Only a worksheet
/// tells.
fn for_moodle(student: &Student, participants: &Participants) -> Vec<String> {
    let name = student.name.as_deref().unwrap_or_default().replace(['_', '/'], " ");
    let ids = participants.get(&student.id).into_iter().flatten();
    ids.map(|id| format!("{name}_{id}_assignsubmission_file/feedback.html")).collect()
}
