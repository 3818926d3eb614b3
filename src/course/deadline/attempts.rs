//! Which of a student's attempts counts. Each exercise is decided by itself.
//!
//! With `penalty = 0.5`, a student earns 80 on time and then 100 late, which leaves 50. Under `"best"` the 80
//! counts. Under `"latest"` the 50 does, and the instructor is told of the 80.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Deadline;
use crate::model::{Record, Status, Student, Timing};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum AttemptRule {
    #[default]
    Latest,
    Best,
}

/// What one attempt earned for one exercise, before lateness.
#[derive(Debug, Clone, Copy)]
pub struct DatedAttempt<'a> {
    pub timing: &'a Timing,
    pub status: Status,
    pub earned: Option<f64>,
}

impl Deadline {
    /// Whether an attempt from the time `earlier` has to be graded too, since it may beat the `latest`.
    pub fn is_worth_grading(
        &self,
        student: &Student,
        earlier: &Timing,
        latest: DatedAttempt,
        points: f64,
    ) -> bool {
        let is_late = matches!(self.lateness(student, latest.timing), Ok(Some(_)));
        let is_compared = self.attempt == AttemptRule::Best || is_late || latest.status == Status::Missing;
        let perfect = DatedAttempt { timing: earlier, status: Status::Graded, earned: Some(points) };
        is_compared && self.worth(student, perfect, points) > self.worth(student, latest, points)
    }

    /// The place and the mark of the best of the `earlier` attempts, if it beats the `latest`.
    pub fn better_attempt(
        &self,
        student: &Student,
        earlier: &[DatedAttempt],
        latest: DatedAttempt,
        points: f64,
    ) -> Option<(usize, f64)> {
        let mut best = (None, self.worth(student, latest, points));
        for (place, attempt) in earlier.iter().enumerate().rev() {
            // Where the best counts, one that has no mark yet holds the mark up. Elsewhere it is no news.
            let is_candidate = attempt.earned.is_some() || self.attempt == AttemptRule::Best;
            let worth = self.worth(student, *attempt, points);
            if is_candidate && worth > best.1 {
                best = (Some(place), worth);
            }
        }
        best.0.zip(best.1)
    }

    /// The mark after lateness, or the most that it can become. `None` if the attempt lacks this exercise.
    fn worth(&self, student: &Student, attempt: DatedAttempt, points: f64) -> Option<f64> {
        let penalty = self.lateness(student, attempt.timing).ok()?.map_or(0.0, |late| late.penalty);
        let earned = attempt.earned.unwrap_or(points);
        (attempt.status != Status::Missing).then(|| Record::rounded(earned * (1.0 - penalty), points))
    }
}
