//! One run of `grade` or `check`: its exercises, its download and its sandbox.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Criterion;

/// What all the records of one run share.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// The assignment's title, or the one exercise's.
    pub title: String,
    pub sandbox: SandboxLevel,
    pub exercises: Vec<RunExercise>,
    /// The kind of download, as `--layout` spells it.
    pub layout: String,
    /// Files of the download that belong to no student.
    pub unassigned: Vec<String>,
    /// Whether students' feedback shows hidden cases.
    pub reveal_hidden: bool,
    /// The built-in that each exercise is or extends, by the exercise's name.
    #[serde(default)]
    pub builtins: BTreeMap<String, String>,
}

impl Run {
    pub fn exercise(&self, name: &str) -> Option<&RunExercise> {
        self.exercises.iter().find(|exercise| exercise.name == name)
    }

    pub fn full_marks(&self) -> f64 {
        self.exercises.iter().map(RunExercise::full_marks).sum()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RunExercise {
    pub name: String,
    pub title: String,
    /// Those of the cases alone.
    pub points: f64,
    pub fingerprint: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rubric: Vec<Criterion>,
}

impl RunExercise {
    pub fn full_marks(&self) -> f64 {
        self.rubric.iter().fold(self.points, |sum, criterion| sum + criterion.points)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum SandboxLevel {
    None,
    Landlock,
    Full,
}

impl SandboxLevel {
    pub fn id(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Landlock => "landlock",
            Self::Full => "full",
        }
    }
}
