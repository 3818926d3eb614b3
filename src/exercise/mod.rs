//! Settings, cases and the built-in exercises.

mod deadline;
mod task;
mod template;

pub use deadline::{Deadline, DeadlineSettings};
pub use task::{Driver, Task};
pub use template::fill;
