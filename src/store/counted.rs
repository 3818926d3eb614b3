//! The attempt that counts for one exercise, and its mark after the markers' rows and lateness.

use anyhow::{Result, anyhow};

use super::{AttemptResult, StudentResult};
use crate::course::{AttemptRule, DatedAttempt, Deadline, Lateness, rubric};
use crate::model::{EarlierAttempt, Flag, Marking, Record, RunExercise, Status, path};
use crate::text;

pub struct Counted {
    pub attempt: AttemptResult,
    full_marks: f64,
    is_latest: bool,
    lateness: Option<Lateness>,
    /// One that earns more, but does not count.
    passed_over: Option<EarlierAttempt>,
}

impl Counted {
    /// Attempts are compared by their cases, since markers see only one.
    pub fn new(
        deadline: &Deadline,
        row: &StudentResult,
        index: usize,
        exercise: &RunExercise,
    ) -> Result<Self> {
        let (entry, points) = (&row.entries[index], exercise.points);
        let lateness_of = |attempt: &AttemptResult| match attempt.status {
            Status::Missing => Ok(None),
            _ => deadline.lateness(&row.student, &attempt.timing).map_err(|cause| anyhow!(cause)),
        };
        let mut attempt = entry.as_attempt(&row.timing);
        let (mut is_latest, mut passed_over) = (true, None);
        let earlier: Vec<DatedAttempt> = entry.earlier.iter().map(AttemptResult::attempt).collect();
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
        Ok(Self { attempt, full_marks: exercise.full_marks(), is_latest, lateness, passed_over })
    }

    /// Before lateness.
    fn earned(&self, marking: Option<&Marking>) -> Option<f64> {
        marking.map_or(self.attempt.earned, |marking| rubric::earned(marking, self.full_marks))
    }

    pub fn score(&self, marking: Option<&Marking>) -> Option<f64> {
        let penalty = self.lateness.as_ref().map_or(0.0, |lateness| lateness.penalty);
        self.earned(marking).map(|earned| Record::rounded(earned * (1.0 - penalty), self.full_marks))
    }

    /// Gives the attempt's stored record its mark, and the reasons for it.
    pub fn apply(self, deadline: &Deadline, marking: Option<&Marking>, record: &mut Record) {
        let (earned, score) = (self.earned(marking), self.score(marking));
        (record.score, record.max_score, record.late) = (score, self.full_marks, self.lateness.is_some());
        if let Some(marking) = marking {
            add_marking(marking.clone(), record);
        }
        if let (Some(lateness), Some(earned), Some(score)) = (self.lateness, earned, score) {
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

fn add_marking(mut marking: Marking, record: &mut Record) {
    if record.score.is_some() {
        (record.status, record.reason) = (Status::Graded, None);
    } else if let Some(awaited) = rubric::awaited(&marking) {
        (record.status, record.reason) = (Status::NeedsReview, Some(awaited));
    }
    let rounded = |score: f64| Record::rounded(score, marking.cases.max_score);
    (marking.grader_score, marking.cases.score) =
        (marking.grader_score.map(rounded), marking.cases.score.map(rounded));
    for mark in marking.marks.iter_mut().filter(|mark| mark.line.is_some() && !mark.stale) {
        mark.file = source_meant(mark.file.as_deref(), record).or(mark.file.take());
    }
    record.marking = Some(marking);
}

/// A marker may leave out a file's folders, or the whole name of the file that was run.
fn source_meant(typed: Option<&str>, record: &Record) -> Option<String> {
    let Some(typed) = typed else { return record.entry.clone() };
    let mut alike = record.sources.iter().filter(|it| path::file_name(&it.path).eq_ignore_ascii_case(typed));
    match (alike.next(), alike.next()) {
        (Some(only), None) => Some(only.path.clone()),
        _ => None,
    }
}
