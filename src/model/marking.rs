//! What people add to the grader's score: a rubric, adjustments and comments.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The criterion under which a person gives the cases' points, in the grader's place.
pub const CASES_CRITERION: &str = "cases";

/// One line of a rubric.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Criterion {
    pub name: String,
    pub points: f64,
    pub description: String,
}

/// One row of a marker's file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HandMark {
    /// A digest of what was entered. It is the same in any file, and on any line.
    #[serde(skip)]
    pub id: String,
    /// Its line in the marker's file.
    #[serde(skip)]
    pub row: usize,
    /// Students do not see it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marker: Option<String>,
    /// `null` for an adjustment or a plain comment.
    pub criterion: Option<String>,
    /// `null` for a comment.
    pub points: Option<f64>,
    pub comment: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// A change to the code that the marker tried, as a diff.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
    /// The submission changed after this was entered.
    pub stale: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CriterionScore {
    pub name: String,
    pub description: String,
    /// `null` until it is marked, and while it is disputed.
    pub score: Option<f64>,
    pub max_score: f64,
    /// Two markers gave it different points.
    pub disputed: bool,
}

/// The parts of a score that people had a hand in, before lateness.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Marking {
    /// What the grader gave for the cases, after any cap or credit.
    pub grader_score: Option<f64>,
    /// The grader's score, unless a marker gave another.
    pub cases: CriterionScore,
    pub rubric: Vec<CriterionScore>,
    /// Every row of `marks/` for this work.
    pub marks: Vec<HandMark>,
}

impl HandMark {
    /// The points that it adds or takes off, if it belongs to no criterion.
    pub fn adjustment(&self) -> Option<f64> {
        self.points.filter(|_| self.criterion.is_none())
    }

    pub fn is_about(&self, criterion: &str) -> bool {
        self.criterion.as_deref() == Some(criterion)
    }

    pub fn scores(&self, criterion: &str) -> bool {
        self.is_about(criterion) && self.points.is_some()
    }
}

impl Marking {
    pub fn criteria(&self) -> impl Iterator<Item = &CriterionScore> {
        std::iter::once(&self.cases).chain(&self.rubric)
    }

    /// Of the criteria and the adjustments, so it may be below 0 or above full marks.
    pub fn sum(&self) -> Option<f64> {
        let criteria: Option<f64> = self.criteria().map(|criterion| criterion.score).sum();
        let adjustments: f64 = self.marks.iter().filter_map(HandMark::adjustment).sum();
        Some(criteria? + adjustments)
    }

    pub fn is_disputed(&self) -> bool {
        self.criteria().any(|criterion| criterion.disputed)
    }

    pub fn is_stale(&self) -> bool {
        self.marks.iter().any(|mark| mark.stale)
    }

    /// Whether a person gave the cases' points.
    pub fn replaces_grader(&self) -> bool {
        self.marks.iter().any(|mark| mark.scores(CASES_CRITERION))
    }

    /// Leaves out who marked, and all that was said of a criterion on which markers still disagree.
    pub fn for_student(mut self) -> Self {
        let disputed: Vec<String> =
            self.criteria().filter(|it| it.disputed).map(|it| it.name.clone()).collect();
        self.marks.retain(|mark| !disputed.iter().any(|name| mark.is_about(name)));
        for mark in &mut self.marks {
            mark.marker = None;
        }
        self
    }
}
