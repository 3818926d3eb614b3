//! From an LMS's download to the file that goes back into its gradebook.

mod assignments;
mod class;
mod folders;
mod round_trips;
mod saved_forms;
#[path = "../support/mod.rs"]
mod support;
