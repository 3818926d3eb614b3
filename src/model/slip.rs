//! The one small change that would give a submission full marks.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Location;

/// A student sees only `file` and `line`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Slip {
    pub file: String,
    pub line: usize,
    /// The line as it is. Empty if a line is missing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before: Option<String>,
    /// The line as it should be. Empty if it should go.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// What the work would earn with the change, before any lateness.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
}

impl Slip {
    pub fn at(Location { file, line }: Location) -> Self {
        Self { file, line, before: None, after: None, score: None }
    }

    pub fn location(&self) -> Location {
        Location { file: self.file.clone(), line: self.line }
    }
}
