//! The order in which students are marked: those who need a person, then the unmarked, then the rest.
//!
//! The order is fixed when a run is read, so that "next" and "previous" stay put while people mark.

use std::collections::HashMap;

use anyhow::Result;
use serde::Serialize;

use crate::model::{Flag, Marks, Record, Status};
use crate::report;
use crate::store::{Results, file_stem};

pub struct Queue {
    /// Students, by their places in the manifest.
    pub order: Vec<usize>,
    pub stems: Vec<String>,
    /// For each student, one for each exercise.
    pub works: Vec<Vec<QueuedWork>>,
    by_stem: HashMap<String, usize>,
}

/// What a record says that no mark changes.
pub struct QueuedWork {
    /// The titles of the groups that it can be marked with.
    pub groups: Vec<String>,
    /// How its cases went, in words.
    pub tally: String,
    pub has_failed: bool,
    is_flagged: bool,
    is_missing: bool,
}

/// The most pressing first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum State {
    #[serde(rename = "needs review")]
    NeedsReview,
    #[serde(rename = "markers disagree")]
    Disputed,
    #[serde(rename = "changed since marked")]
    Changed,
    #[serde(rename = "flagged")]
    Flagged,
    #[serde(rename = "to be marked")]
    Unmarked,
    #[serde(rename = "has a mark")]
    Marked,
    #[serde(rename = "missing")]
    Missing,
}

pub const SAME_MISTAKE: &str = "the mistake";

impl State {
    pub fn is_open(self) -> bool {
        self < Self::Marked
    }
}

impl QueuedWork {
    fn of(record: &Record) -> Self {
        let mistakes = record.mistakes.iter().map(|name| format!("{SAME_MISTAKE} {name}"));
        let wordings = record.wordings.iter().map(|wording| format!("the wording “{}”", wording.text));
        let mut groups: Vec<String> = mistakes.chain(wordings).collect();
        groups.dedup();
        let failed = record.cases.iter().filter(|case| case.verdict.is_failure()).count();
        let is_pressing = |flag: &Flag| !matches!(flag, Flag::OtherContract | Flag::Similar);
        Self {
            groups,
            tally: format!("{}, {failed} failed", report::tally(record).unwrap_or_default()),
            has_failed: failed > 0,
            is_flagged: record.flags.iter().any(is_pressing)
                || record.overridden.as_ref().is_some_and(|entered| entered.stale),
            is_missing: record.status == Status::Missing,
        }
    }
}

impl Queue {
    pub fn new(results: &Results) -> Result<Self> {
        let mut works = Vec::new();
        for records in results.students() {
            works.push(records?.iter().map(QueuedWork::of).collect());
        }
        let students = &results.manifest.students;
        let stems: Vec<String> = students.iter().map(|row| file_stem(&row.student.id)).collect();
        let by_stem = stems.iter().cloned().zip(0..).collect();
        let mut queue = Self { order: Vec::new(), stems, works, by_stem };
        let mut order: Vec<usize> = (0..students.len()).collect();
        order.sort_by_cached_key(|&student| queue.state(results, student));
        queue.order = order;
        Ok(queue)
    }

    pub fn student_of(&self, stem: &str) -> Option<usize> {
        self.by_stem.get(stem).copied()
    }

    pub fn state(&self, results: &Results, student: usize) -> State {
        let states = (0..self.works[student].len()).map(|it| self.state_of_work(results, student, it));
        states.min().unwrap_or(State::Missing)
    }

    pub fn state_of_work(&self, results: &Results, student: usize, exercise: usize) -> State {
        let work = &self.works[student][exercise];
        let has_score = results.manifest.students[student].entries[exercise].score.is_some();
        match results.marking(student, exercise) {
            Some(marking) if !has_score && marking.is_disputed() => State::Disputed,
            marking if !has_score && marking.is_none_or(|it| it.cases.score.is_none()) => {
                if work.is_missing {
                    State::Missing
                } else {
                    State::NeedsReview
                }
            }
            Some(marking) if marking.is_stale() => State::Changed,
            marking if work.is_flagged && marking.is_none_or(|it| it.marks.is_empty()) => State::Flagged,
            _ if has_score => State::Marked,
            _ => State::Unmarked,
        }
    }

    /// The students whose work on `exercise` is in the group with this title.
    pub fn members(&self, exercise: usize, title: &str) -> Vec<usize> {
        let is_member = |&student: &usize| self.works[student][exercise].groups.iter().any(|it| it == title);
        (0..self.works.len()).filter(is_member).collect()
    }
}
