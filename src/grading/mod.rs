//! The pipeline from files to a record, and the score. Emits events and prints nothing.

mod author;
mod calls;
mod capacity;
mod case_queue;
mod checker;
mod class;
mod code_rules;
mod doubt;
mod evidence;
mod execution;
mod exercise_files;
mod forbidden;
mod hard_coded;
mod inference;
mod learn;
mod lookalike;
mod near_miss;
mod parallel;
mod pegs;
mod plan;
mod recursion;
mod schedule;
mod score;
mod self_test;
mod shrink;
mod slips;
mod submission;
mod time_limits;
mod tool;
mod tracer;
mod unbuilt;
pub mod verify;

use std::sync::LazyLock;

pub use author::{complete, reference_answers, reference_outputs};
pub use capacity::usual_jobs;
pub use checker::judge_for;
pub use class::{Class, Event, Reuse};
pub use evidence::case_result;
pub use exercise_files::files_by_exercise;
pub use learn::{ClassFit, Course, Learner};
pub use lookalike::{mistake_of, other_exercise};
pub use parallel::{IdleWorkers, in_parallel};
pub use plan::{Plan, Selection};
pub use self_test::self_test;
pub use submission::{Grader, Options, Worker};

/// Changes with every build of the grader.
static GRADER: LazyLock<String> = LazyLock::new(|| {
    let file = std::env::current_exe().and_then(std::fs::metadata).ok();
    format!("{} {:?}", env!("CARGO_PKG_VERSION"), file.map(|file| (file.len(), file.modified().ok())))
});
