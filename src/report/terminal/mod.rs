//! Plain text, for a terminal and for the feedback files.

mod case;
mod class;
mod page;
mod panel;
mod student;
mod trace;

use anyhow::Result;

pub use class::summary;
pub use student::{feedback, judged, log, one_case, overview};

use super::class::ClassSummary;
use super::{Origin, Window};
use crate::model::Marks;

/// What `check` or `grade` prints, with colours.
pub fn run(marks: &dyn Marks, origin: &Origin) -> Result<String> {
    match origin {
        Origin::Check { rerun, window, .. } => {
            let records = marks.students().collect::<Result<Vec<_>>>()?.concat();
            let text = student::check(&records, rerun, window.map_or(student::SCREEN, |window| window.rows));
            Ok(window.map_or_else(|| text.clone(), |window| cropped(&text, window)))
        }
        Origin::Grade { out } => Ok(class::summary(marks.run(), &ClassSummary::of(marks)?, out)),
    }
}

/// The lines that fit the window from the top. A line that is wider than the window takes several rows.
fn cropped(text: &str, window: Window) -> String {
    let rows = |line: &str| page::width(&without_colour(line)).div_ceil(window.columns.max(1)).max(1);
    if text.lines().map(rows).sum::<usize>() <= window.rows {
        return text.to_owned();
    }
    let (mut kept, mut used) = (String::new(), 0);
    for line in text.lines() {
        used += rows(line);
        if used >= window.rows && !kept.is_empty() {
            break;
        }
        kept += line;
        kept.push('\n');
    }
    kept + "… check without --watch for the rest\n"
}

pub fn without_colour(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
