//! Plain text, for a terminal and for the feedback files.

mod case;
mod class;
mod page;
mod panel;
mod student;

use anyhow::Result;

pub use class::summary;
pub use student::{feedback, judged, log, one_case, overview};

use super::Occasion;
use super::class::Class;
use crate::model::Marks;

/// What `check` or `grade` prints, with colours.
pub fn run(marks: &dyn Marks, occasion: &Occasion) -> Result<String> {
    match occasion {
        Occasion::Check { rerun, .. } => {
            marks.students().map(|records| Ok(student::check(&records?, rerun))).collect()
        }
        Occasion::Grade { out } => Ok(class::summary(marks.run(), &Class::of(marks)?, out)),
    }
}

pub fn without_colour(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
