//! The one test program. Its modules mirror those of `src/`, and test them through the real binary.
//!
//! `corpus/`, `samples/` and `stored/` hold data: students' programs, and files that releases wrote.
//! To run a part, name it: `cargo test --test main language::java`.

#[macro_use]
mod support;

mod architecture;
mod cli;
mod contract;
mod course;
mod exercise;
mod grading;
mod intake;
mod language;
mod puzzle;
mod report;
mod review;
#[cfg(target_os = "linux")]
mod sandbox;
mod store;
mod submission;
