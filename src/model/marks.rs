//! Finished marks, as reports and the gradebook take them.

use anyhow::Result;

use super::{Record, Run};

/// A run's final marks, with lateness and overrides applied. Reports stream them and keep little.
pub trait Marks {
    fn run(&self) -> &Run;

    /// Each student's records, sorted by student, then exercise. Never an empty list.
    fn students(&self) -> Box<dyn Iterator<Item = Result<Vec<Record>>> + '_>;
}

/// The marks of one `check`, which stores nothing.
pub struct Checked {
    pub run: Run,
    pub records: Vec<Record>,
}

impl Marks for Checked {
    fn run(&self) -> &Run {
        &self.run
    }

    fn students(&self) -> Box<dyn Iterator<Item = Result<Vec<Record>>> + '_> {
        Box::new(std::iter::once(Ok(self.records.clone())))
    }
}
