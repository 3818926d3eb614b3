//! What a student meant to hand in: which files belong to which exercise, and which program they make.

mod choose;
mod classify;
mod entry_point;
mod extract;
mod infer;
mod matching;
mod needs;
mod notebook;

pub use choose::choose;
pub use infer::{Alternatives, Candidate, Failure, Proposal, Setup, alternatives, cannot_call, uncalled};
pub use matching::{files_for, is_named_for};
pub use needs::files_at;
pub use notebook::needs_jupyter;
