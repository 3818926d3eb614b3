//! Marks and feedback on their way back into the LMS.

mod export;
mod feedback_zip;
mod upload;

pub use feedback_zip::write_feedback_zip;
pub use upload::{Missing, Upload};
