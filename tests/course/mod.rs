//! Deadlines, assignments and the gradebook.

mod assignments;
mod failing_alike;
mod matching;
mod round_trips;
mod saved_forms;
