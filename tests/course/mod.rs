//! Deadlines, assignments and the gradebook.

mod assignments;
mod round_trips;
mod saved_forms;
