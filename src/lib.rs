//! An offline autograder for recursion exercises. The command line and the file formats are the
//! interface; `docs/design.md` has the map of the modules.

// Top to bottom: a module imports only from those below it.
mod cli;

mod review;

mod report;

mod grading;

mod store;

mod similarity;

mod course;

mod submission;

mod intake;

mod judge;

mod language;

mod exercise;

mod source;

mod sandbox;

mod puzzle;
mod trace;

mod contract;
mod reading;

mod model;

mod files;
mod sheet;
mod text;

/// Runs the command line of this process.
#[must_use]
pub fn main() -> std::process::ExitCode {
    sandbox::become_helper_if_asked();
    cli::run()
}
