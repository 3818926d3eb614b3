//! Marks and feedback on their way back into the LMS.

mod export;
mod feedback;
mod upload;
mod write;

pub use feedback::{FeedbackFile, feedback_files};
pub use upload::{Missing, Upload};
