//! Finished marks, as reports and the gradebook take them.

use anyhow::Result;
use serde::Serialize;

use super::{Record, Run};

/// A run's final marks, with lateness and overrides applied. Reports stream them and keep little.
pub trait Marks {
    fn run(&self) -> &Run;

    /// Each student's records, sorted by student, then exercise. Never an empty list.
    fn students(&self) -> Box<dyn Iterator<Item = Result<Vec<Record>>> + '_>;

    /// Most alike first.
    fn similar_pairs(&self) -> &[SimilarPair] {
        &[]
    }
}

/// Two submissions that are unusually alike.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct SimilarPair {
    pub students: [String; 2],
    pub exercise: String,
    /// From 0 to 1: how much of their code they share, weighed by how rare it is in the class.
    pub score: f64,
}

impl SimilarPair {
    pub fn percent(&self) -> String {
        format!("{:.0}%", self.score * 100.0)
    }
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
