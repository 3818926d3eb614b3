//! When an assignment is due, and what lateness costs.
#![allow(unused_variables)] // SKELETON

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::{Student, Timing};

/// The `[deadline]` table of `assignment.toml`.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeadlineSettings {}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Deadline {}

pub struct Lateness {
    /// The share of the score that is lost, from 0 to 1.
    pub penalty: f64,
    /// For the student: how late, and by which rule.
    pub explanation: String,
}

impl DeadlineSettings {
    /// The error is the key at fault and what to do about it.
    pub fn resolve(&self) -> Result<Deadline, (&'static str, String)> {
        Ok(Deadline {})
    }
}

impl Deadline {
    /// `None` if on time. An error if the download does not tell what the rule needs.
    /// The default deadline has no time and no penalty, and only repeats the LMS's flag.
    pub fn lateness(&self, student: &Student, timing: &Timing) -> Result<Option<Lateness>, String> {
        Ok(None)
    }
}
