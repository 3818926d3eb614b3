//! The results folder: records, marks, overrides and shards.

mod claim;
mod counted;
mod handed_in;
mod manifest;
mod mark_changes;
pub mod marks;
mod merge;
pub mod overrides;
mod placing;
mod records;
mod results;
mod shard;
mod typed;

pub use claim::Claim;
pub use handed_in::{HandedIn, KeptFiles};
pub use manifest::{AttemptResult, ExerciseResult, Key, Manifest, Origin, StudentResult};
pub use mark_changes::MarkChange;
pub use merge::merge;
pub use placing::{StudentIndex, check_overrides};
pub use records::{keep, reuse};
pub use results::Results;
pub use shard::{Shard, Share};

/// A name for a student's files that is safe on every file system, and that no other id shares.
pub fn file_stem(student: &str) -> String {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-' || c == '_';
    let is_device = ["con", "prn", "aux", "nul"].contains(&student)
        || (student.len() == 4 && (student.starts_with("com") || student.starts_with("lpt")));
    if (1..=80).contains(&student.len())
        && student.chars().all(is_plain)
        && !student.starts_with('-')
        && !is_device
    {
        return student.to_owned();
    }
    let readable: String =
        student.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
    format!("{readable}+{}", &blake3::hash(student.as_bytes()).to_hex()[..10])
}
