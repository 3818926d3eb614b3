//! Marks and feedback on their way back into the LMS.

mod export;
mod feedback;
mod upload;

pub use feedback::{FeedbackFile, feedback_files};
pub use upload::{Missing, Upload};
