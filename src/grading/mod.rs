//! The pipeline from files to a record, and the score. Emits events and prints nothing.

mod author;
mod capacity;
mod class;
mod code_rules;
mod evidence;
mod lookalike;
mod matching;
mod portion;
mod score;
mod shrink;
mod sitting;
mod submission;
pub mod verify;

pub use author::{complete, reference_outputs};
pub use capacity::usual_jobs;
pub use class::{Class, Event, Reuse, in_parallel};
pub use evidence::case_result;
pub use lookalike::{mistake_of, other_exercise};
pub use portion::portions;
pub use submission::{Grader, Marker, Options};
