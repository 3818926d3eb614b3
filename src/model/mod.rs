//! Plain data that the other modules pass along.

mod case;
mod contract;
mod digest;
mod fault;
mod language;
mod marking;
mod marks;
mod outcome;
pub mod path;
mod record;
mod run;
mod slip;
mod submission;
mod task;
mod trace;
mod value;
mod verdict;
mod wording;

pub use case::{Case, Expected, FunctionCase, Order};
pub use contract::{ContractSettings, Others, Scalar, UsedContract};
pub use digest::Digest;
pub use fault::FaultKind;
pub use language::Language;
pub use marking::{CASES_CRITERION, Criterion, CriterionScore, HandMark, Marking};
pub use marks::{Checked, Marks, SimilarPair};
pub use outcome::{CallOutcome, Changed, Clock, Diagnostic, Ending, Location, Outcome, TimeLimit};
pub use record::{CaseResult, EarlierAttempt, Flag, Override, Record, Shrunk, Status};
pub use run::{Run, RunExercise, SandboxLevel};
pub use slip::Slip;
pub use submission::{FileBytes, Source, Student, Timing};
pub use task::{Form, InputMode, Limits};
pub use trace::{Action, RecursionCheck, Replay, ReplayCall, ReplayFunction, ReplayStep, TracedCall};
pub use value::Value;
pub use verdict::{Board, Mistake, Scene, Verdict, VerdictKind};
pub use wording::{Meaning, Wording};
