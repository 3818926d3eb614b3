//! What a program's own calls show: whether its recursion does the work, and where it goes wrong. Pure.
//!
//! `language::probes` makes a program report its calls, and `tree` reads that report.

mod cells;
mod explain;
mod pattern;
mod replay;
mod rule;
#[cfg(test)]
mod tests;
mod tree;

pub use explain::{Explanation, dropped_result, endless};
pub use replay::{ReplayInput, replay};
pub use rule::{Evidence, RecursionFinding, Work, find};
pub use tree::{Body, CallTree, Site};
