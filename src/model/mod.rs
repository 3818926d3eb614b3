//! Plain data that the other modules pass along.

mod case;
mod digest;
mod language;
mod outcome;
mod record;
mod ruling;
mod submission;
mod task;

pub use case::Case;
pub use digest::Digest;
pub use language::Language;
pub use outcome::{Clock, Ending, Location, Outcome, Problem};
pub use record::{CaseResult, Override, Record, Run, RunExercise, SandboxLevel, Shrunk, Status};
pub use ruling::{Board, Mistake, Ruling, Scene, Verdict};
pub use submission::{HandedIn, Source, Student, Timing};
pub use task::{Form, InputMode, Limits};
