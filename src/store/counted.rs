//! The attempt that counts for one exercise, and its mark after lateness.

use anyhow::{Result, anyhow};

use super::{AttemptResult, StudentResult};
use crate::course::{Attempt, AttemptRule, Deadline, Lateness};
use crate::model::{EarlierAttempt, Flag, Record, Status};
use crate::text;

pub struct Counted {
    pub attempt: AttemptResult,
    pub score: Option<f64>,
    is_latest: bool,
    lateness: Option<Lateness>,
    /// One that earns more, but does not count.
    passed_over: Option<EarlierAttempt>,
}

impl Counted {
    pub fn new(deadline: &Deadline, row: &StudentResult, exercise: usize, points: f64) -> Result<Self> {
        let entry = &row.entries[exercise];
        let lateness_of = |attempt: &AttemptResult| match attempt.status {
            Status::Missing => Ok(None),
            _ => deadline.lateness(&row.student, &attempt.timing).map_err(|cause| anyhow!(cause)),
        };
        let mut attempt = entry.as_attempt(&row.timing);
        let (mut is_latest, mut passed_over) = (true, None);
        let earlier: Vec<Attempt> = entry.earlier.iter().map(AttemptResult::attempt).collect();
        if let Some((place, score)) =
            deadline.better_attempt(&row.student, &earlier, attempt.attempt(), points)
        {
            let better = &entry.earlier[place];
            match deadline.attempt {
                AttemptRule::Best => (attempt, is_latest) = (better.clone(), false),
                AttemptRule::Latest => {
                    let (handed_in, late) =
                        (deadline.time_of(&better.timing), lateness_of(better)?.is_some());
                    passed_over = Some(EarlierAttempt { handed_in, late, score });
                }
            }
        }
        let lateness = lateness_of(&attempt)?;
        let penalty = lateness.as_ref().map_or(0.0, |lateness| lateness.penalty);
        let score = attempt.earned.map(|earned| Record::rounded(earned * (1.0 - penalty), points));
        Ok(Self { attempt, score, is_latest, lateness, passed_over })
    }

    /// Gives the attempt's stored record its mark, and the reasons for it.
    pub fn apply(self, deadline: &Deadline, record: &mut Record) {
        (record.score, record.late) = (self.score, self.lateness.is_some());
        if let (Some(lateness), Some(earned), Some(score)) = (self.lateness, self.attempt.earned, self.score)
        {
            let lost = Record::rounded(earned, record.max_score) - score;
            if lost > 0.0 {
                record.deductions.push(format!(
                    "Lateness cost {} points: {}.",
                    text::marks(lost),
                    lateness.explanation
                ));
            }
        }
        if !self.is_latest {
            let time = deadline.time_of(&self.attempt.timing);
            record.notes.insert(0, format!("The best attempt counts, so this is about the one from {time}."));
        }
        if self.passed_over.is_some() {
            record.flags.push(Flag::EarlierAttemptBetter);
            record.earlier_attempt = self.passed_over;
        }
    }
}
