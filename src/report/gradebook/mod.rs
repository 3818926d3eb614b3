//! Marks and feedback on their way back into the LMS.

mod feedback_zip;

pub use feedback_zip::write_feedback_zip;
