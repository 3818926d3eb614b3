//! Deadlines, assignments and the gradebook.

mod assignments;
mod matching;
mod round_trips;
mod saved_forms;
