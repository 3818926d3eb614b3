//! The picture of a class, gathered in one pass. It keeps a few hundred bytes for each submission.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{explain, marking};
use crate::course::{FailingAlike, FailureTally};
use crate::model::{
    Flag, Language, Marking, Marks, Meaning, Record, Run, SimilarPair, Slip, Status, Student, VerdictKind,
};
use crate::text::{clip, count, marks};

/// What the list of those who need attention says of work that only waits for its rubric.
const UNMARKED: &str = "to be marked";

pub struct ClassSummary {
    pub rows: Vec<StudentSummary>,
    pub exercises: Vec<ExerciseSummary>,
    /// Those who have no mark yet, a flag, or an entry that is out of date. `UNMARKED` work comes last.
    pub attention: Vec<Attention>,
    pub similar: Vec<SimilarPair>,
}

pub struct StudentSummary {
    pub student: Student,
    pub total: Option<f64>,
    /// One for each of the class's exercises.
    pub marks: Vec<Option<ResultSummary>>,
}

#[derive(Clone)]
pub struct ResultSummary {
    pub status: Status,
    pub score: Option<f64>,
    pub language: Option<Language>,
    pub late: bool,
    pub overridden: bool,
    pub mistakes: Vec<String>,
    /// How the first failed case ended.
    pub first_failure: Option<VerdictKind>,
    /// One for each of the exercise's cases; shorter if later students brought more cases.
    pub verdicts: Vec<Option<VerdictKind>>,
}

#[derive(Default)]
pub struct ExerciseSummary {
    pub name: String,
    pub title: String,
    pub points: f64,
    pub cases: Vec<CaseTally>,
    /// Each mistake's hint, and the rows of those who made it.
    mistakes: BTreeMap<String, (String, Vec<usize>)>,
    /// How many would be right under each setting.
    allowed: BTreeMap<String, usize>,
    /// For each unknown wording, how many submissions would be right under each meaning of it.
    wordings: BTreeMap<String, BTreeMap<Meaning, usize>>,
    failures: FailureTally,
    /// How many submissions were built and run.
    pub ran: usize,
    /// The rows of those whose code could not be parsed.
    pub unchecked: Vec<usize>,
    /// The rows of those whose recursion may be a decoy.
    pub unclear_recursion: Vec<usize>,
    /// The rows of those who were marked under a contract of their own.
    pub other_contract: Vec<usize>,
    /// The rows of those who are one slip from full marks.
    pub slips: Vec<(usize, Slip)>,
}

pub struct CaseTally {
    pub name: String,
    pub hidden: bool,
    pub failed: usize,
}

pub struct Attention {
    pub row: usize,
    pub exercise: usize,
    pub what: &'static str,
    pub why: String,
}

pub struct Spread {
    /// Each band's name and how many are in it, lowest first. Full marks have a band of their own.
    pub bands: Vec<(String, usize)>,
    pub graded: usize,
    pub mean: f64,
    pub median: f64,
}

impl ClassSummary {
    pub fn new(marks: &dyn Marks) -> Self {
        let exercises =
            marks.run().exercises.iter().map(|it| ExerciseSummary::new(&it.name, &it.title, it.full_marks()));
        Self {
            rows: Vec::new(),
            exercises: exercises.collect(),
            attention: Vec::new(),
            similar: marks.similar_pairs().to_vec(),
        }
    }

    pub fn of(marks: &dyn Marks) -> Result<Self> {
        let mut class = Self::new(marks);
        for records in marks.students() {
            class.add(&records?);
        }
        Ok(class)
    }

    pub fn add(&mut self, records: &[Record]) {
        let Some(first) = records.first() else { return };
        let row = self.rows.len();
        let mut marks = vec![None; self.exercises.len()];
        for record in records {
            let Some(exercise) = self.exercises.iter().position(|it| it.name == record.exercise) else {
                continue;
            };
            marks[exercise] = Some(self.exercises[exercise].add(row, record));
            if let Some((what, why)) = attention(record) {
                let first_unmarked = self.attention.partition_point(|it| it.what != UNMARKED);
                let place = if what == UNMARKED { self.attention.len() } else { first_unmarked };
                self.attention.insert(place, Attention { row, exercise, what, why: clip(&why, 400) });
            }
        }
        self.rows.push(StudentSummary {
            student: first.student.clone(),
            total: Record::total(records),
            marks,
        });
    }

    pub fn failing_alike(&self, run: &Run) -> Vec<FailingAlike> {
        self.exercises.iter().filter_map(|exercise| exercise.failures.finding(run, &exercise.name)).collect()
    }

    pub fn points(&self) -> f64 {
        self.exercises.iter().map(|exercise| exercise.points).sum()
    }

    pub fn has_several_exercises(&self) -> bool {
        self.exercises.len() > 1
    }

    /// The rows of those who handed in nothing at all.
    pub fn missing(&self) -> Vec<usize> {
        let is_missing =
            |row: &StudentSummary| row.marks.iter().flatten().all(|mark| mark.status == Status::Missing);
        (0..self.rows.len()).filter(|&row| is_missing(&self.rows[row])).collect()
    }

    /// Of the students' totals, in `steps` equal bands. `None` if nobody has a mark.
    pub fn spread(&self, steps: usize) -> Option<Spread> {
        let mut totals: Vec<f64> = self.rows.iter().filter_map(|row| row.total).collect();
        totals.sort_by(f64::total_cmp);
        let (graded, points) = (totals.len(), self.points());
        let median = (totals.get(graded / 2)? + totals[(graded - 1) / 2]) / 2.0;
        let edge = |step: usize| marks(points * step as f64 / steps as f64);
        let band = |step: usize| (format!("{} to <{}", edge(step), edge(step + 1)), 0);
        let mut bands: Vec<_> = (0..steps).map(band).chain([(marks(points), 0)]).collect();
        for total in &totals {
            // The margin keeps a sum such as 0.1 + 0.7 out of the band below its own.
            let step = ((total + 1e-9) / points * steps as f64) as usize;
            bands[step.min(steps)].1 += 1;
        }
        Some(Spread { bands, graded, mean: totals.iter().sum::<f64>() / graded as f64, median })
    }
}

impl ExerciseSummary {
    fn new(name: &str, title: &str, points: f64) -> Self {
        Self { name: name.to_owned(), title: title.to_owned(), points, ..Self::default() }
    }

    fn add(&mut self, row: usize, record: &Record) -> ResultSummary {
        // A program that never ran says nothing about which case is hard.
        let ran = record.is_judged()
            && !record.cases.is_empty()
            && record.cases.iter().all(|case| case.verdict.kind != VerdictKind::CompileError);
        self.ran += usize::from(ran);
        self.failures.add(record);
        let mut verdicts = vec![None; self.cases.len()];
        for case in &record.cases {
            let column = self.cases.iter().position(|known| known.name == case.name).unwrap_or_else(|| {
                self.cases.push(CaseTally { name: case.name.clone(), hidden: case.hidden, failed: 0 });
                verdicts.push(None);
                self.cases.len() - 1
            });
            verdicts[column] = Some(case.verdict.kind);
            self.cases[column].failed += usize::from(ran && !case.verdict.passed());
        }
        for name in &record.mistakes {
            let hint = record.hints.iter().find(|it| it.name == *name).map(|it| it.hint.clone());
            self.mistakes.entry(name.clone()).or_insert((hint.unwrap_or_default(), Vec::new())).1.push(row);
        }
        if let Some(setting) = &record.allowed_by {
            *self.allowed.entry(setting.clone()).or_default() += 1;
        }
        for wording in record.wordings.iter().filter(|_| !record.is_judged()) {
            *self.wordings.entry(wording.text.clone()).or_default().entry(wording.meaning).or_default() += 1;
        }
        if record.flags.contains(&Flag::OtherContract) && record.is_judged() {
            self.other_contract.push(row);
        }
        self.slips.extend(record.slip.clone().map(|slip| (row, slip)));
        if record.flags.contains(&Flag::RecursionUnclear) {
            self.unclear_recursion.push(row);
        }
        if record.rules_unchecked {
            self.unchecked.push(row);
        }
        ResultSummary {
            status: record.status,
            score: record.score,
            language: record.language,
            late: record.late,
            overridden: record.overridden.as_ref().is_some_and(|entered| entered.score.is_some()),
            mistakes: record.mistakes.clone(),
            first_failure: explain::failures(record).first().map(|failure| failure.case.verdict.kind),
            verdicts,
        }
    }

    /// What to say of the unknown wordings, and the table that settles them. `None` if there are none.
    pub fn wordings(&self) -> Option<(String, String)> {
        let mut table = "[wordings]".to_owned();
        for (text, meanings) in &self.wordings {
            let (&meaning, _) = meanings.iter().max_by_key(|(_, programs)| **programs)?;
            let programs = count(meanings.values().sum(), "program");
            // A wording has only words, `#` and `{}`, so it needs no escapes.
            table += &format!("\n\"{text}\" = \"{}\"  # {programs}", meaning.name());
        }
        let why = format!(
            "The grader does not know what some output for {} means. Paste the lines that you agree with at \
             the end of its exercise.toml, and grade again. A wording can mean \"answer\", \"none\" or \
             \"other\".",
            self.name
        );
        (!self.wordings.is_empty()).then_some((why, table))
    }

    /// The cases that anybody failed, hardest first.
    pub fn hardest(&self) -> Vec<&CaseTally> {
        let mut cases: Vec<_> = self.cases.iter().filter(|case| case.failed > 0).collect();
        cases.sort_by_key(|case| std::cmp::Reverse(case.failed));
        cases
    }

    /// Each mistake's name, one student's hint for it, and the rows of those who made it. Commonest first.
    pub fn mistakes(&self) -> Vec<(&str, &str, &[usize])> {
        let mut all: Vec<_> =
            self.mistakes.iter().map(|(name, it)| (&name[..], &it.0[..], &it.1[..])).collect();
        all.sort_by_key(|(_, _, rows)| std::cmp::Reverse(rows.len()));
        all
    }

    /// Settings that the course may have meant, with the reason to think so: most of the class follows one,
    /// or a tenth of it and at least three.
    pub fn advice(&self) -> Vec<(&str, String)> {
        let mut advice = Vec::new();
        for (setting, &students) in &self.allowed {
            let is_most = students * 2 > self.ran;
            if is_most || (students >= 3 && students * 10 >= self.ran) {
                let lead = if is_most { "Most of the class" } else { "Part of the class" };
                let share = format!("{students} of {}", count(self.ran.max(students), "program"));
                let why = format!("{lead} ({share}) fails {} in a way that a setting allows.", self.name);
                advice.push((setting.as_str(), why));
            }
        }
        advice
    }
}

fn attention(record: &Record) -> Option<(&'static str, String)> {
    let reason = || record.reason.clone().unwrap_or_default();
    let disagreement = record.marking.as_ref().and_then(marking::disagreement);
    match (record.status, &record.overridden) {
        (Status::NeedsReview, _) if disagreement.is_some() => Some(("markers disagree", disagreement?)),
        (Status::NeedsReview, _) if !record.is_judged() => Some(("needs review", reason())),
        (Status::NotGraded, _) => Some(("not graded", reason())),
        (_, Some(entered)) if entered.stale => {
            let now = entered.grader_score.map(|score| format!("; the grader now gives {}", marks(score)));
            let why = "the submission changed after its row in overrides.csv was entered";
            Some(("old override", format!("{why}{}", now.unwrap_or_default())))
        }
        _ if record.marking.as_ref().is_some_and(Marking::is_stale) => {
            Some(("old marks", marking::STALE.to_owned()))
        }
        (Status::Missing, _) if record.marking.is_some() => {
            Some(("marks unused", "nothing was handed in, and no marker gave points for `cases`".to_owned()))
        }
        _ if record.flags.contains(&Flag::HardCoded) => Some(("hard-coded", explain::hard_coded(record)?)),
        _ if let Some(why) = explain::earlier_attempt(record) => Some(("earlier attempt better", why)),
        _ => record.awaits_mark().then(|| (UNMARKED, reason())),
    }
}

impl ResultSummary {
    /// The score, or why there is none.
    pub fn score_or_status(&self) -> String {
        self.score.map_or_else(|| self.status.id().replace('-', " "), marks)
    }

    /// The mistakes, or failing those the first verdict, and what else bears on the score.
    pub fn remarks(&self) -> Vec<&str> {
        let mut remarks: Vec<&str> = self.mistakes.iter().map(String::as_str).collect();
        if remarks.is_empty() && self.score.is_some() {
            remarks.extend(self.first_failure.map(explain::verdict));
        }
        remarks.extend(self.late.then_some("late"));
        remarks.extend(self.overridden.then_some("override"));
        remarks
    }
}
