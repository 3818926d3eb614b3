//! Marks on their way back into the LMS.

mod export;
mod upload;

pub use upload::{Missing, Upload};
