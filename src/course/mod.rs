//! What a course decides around its exercises: the assignment, its deadline and the gradebook.

mod assignment;
mod deadline;
mod failing_alike;
pub mod gradebook;
mod handout;
pub mod rubric;

pub use assignment::{Assignment, AssignmentSettings, Choices, HANDOUT_FOLDER};
pub use deadline::{AttemptRule, DatedAttempt, Deadline, DeadlineSettings, Lateness};
pub use failing_alike::{FailingAlike, FailureTally};
