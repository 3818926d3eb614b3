//! A change that the browser asks for, as rows to take out of the marker's file and rows to add.

use anyhow::{Result, anyhow, bail};
use serde::Deserialize;

use super::desk::Desk;
use crate::model::{HandMark, RunExercise};
use crate::store::marks::{self, MarkRow};
use crate::{sheet, text};

/// A spreadsheet's cell holds little more.
const LONGEST_TEXT: usize = 30_000;

#[derive(Deserialize)]
pub struct Edit {
    exercise: usize,
    /// One, or a whole group. All are changed, or none.
    students: Vec<EditedWork>,
    change: Change,
}

#[derive(Deserialize)]
struct EditedWork {
    stem: String,
    version: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Change {
    Add(Vec<Entry>),
    /// The marker's own mark with this id.
    Remove(String),
    /// The marker's points for this criterion.
    Unscore(String),
    /// The marker's marks hold for the work as it is now.
    Confirm,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    criterion: Option<String>,
    /// As it was typed.
    points: String,
    comment: String,
    file: Option<String>,
    line: Option<usize>,
    fix: Option<String>,
}

impl Edit {
    pub fn apply(self, desk: &mut Desk) -> Result<()> {
        if self.students.is_empty() {
            bail!("tick at least one student of the group");
        }
        let (mut dropped, mut added) = (Vec::new(), Vec::new());
        for EditedWork { stem, version } in &self.students {
            let student = desk.student_at(stem, self.exercise, version)?;
            let exercise = &desk.results.manifest.run.exercises[self.exercise];
            let marks = desk.results.marking(student, self.exercise).map_or(&[][..], |it| &it.marks);
            let own: Vec<&HandMark> = marks.iter().filter(|mark| desk.is_own(mark)).collect();
            let (old, mut new) = self.change.of(&own, exercise)?;
            if matches!(self.change, Change::Add(_)) {
                let staying: Vec<&HandMark> = marks.iter().filter(|mark| !old.contains(mark)).collect();
                new.retain(|mark| !staying.iter().any(|other| repeats(mark, other)));
            }
            dropped.extend(old.iter().map(|mark| mark.row));
            added.extend(new.into_iter().map(|mark| MarkRow {
                student: desk.results.manifest.students[student].student.id.clone(),
                exercise: exercise.name.clone(),
                mark,
                submission: version.clone(),
            }));
        }
        desk.save(&dropped, &added)
    }
}

impl Change {
    /// Which of the marker's `own` marks on one work go, and which come.
    fn of<'a>(
        &self,
        own: &[&'a HandMark],
        exercise: &RunExercise,
    ) -> Result<(Vec<&'a HandMark>, Vec<HandMark>)> {
        let (mut old, mut new): (Vec<&HandMark>, Vec<HandMark>) = (Vec::new(), Vec::new());
        match self {
            Self::Remove(id) => old.extend(own.iter().copied().find(|mark| mark.id == *id)),
            Self::Unscore(criterion) => {
                old.extend(own.iter().copied().filter(|mark| mark.scores(criterion)));
                new.extend(old.iter().copied().filter_map(comment_of));
            }
            Self::Confirm => {
                old.extend(own.iter().copied().filter(|mark| mark.stale));
                new.extend(old.iter().map(|&mark| mark.clone()));
            }
            Self::Add(entries) => {
                for entry in entries {
                    let mark = entry.mark(exercise)?;
                    let replaced: Vec<&HandMark> =
                        own.iter().copied().filter(|other| replaces(&mark, other)).collect();
                    new.extend(successors(mark, &replaced));
                    old.extend(replaced);
                }
            }
        }
        Ok((old, new))
    }
}

/// A marker has one score for a criterion, one kept fix, and one row for the same words in the same place.
fn replaces(new: &HandMark, old: &HandMark) -> bool {
    let both_score = new.criterion.as_ref().is_some_and(|name| new.scores(name) && old.scores(name));
    let both_fix = new.fix.is_some() && old.fix.is_some();
    let would_lose_points = new.points.is_none() && old.points.is_some();
    both_score || both_fix || (says_the_same(new, old) && !would_lose_points)
}

fn says_the_same(one: &HandMark, other: &HandMark) -> bool {
    (&one.criterion, &one.comment, &one.fix) == (&other.criterion, &other.comment, &other.fix)
        && (&one.file, one.line) == (&other.file, other.line)
}

/// The rows that stand in place of `replaced`. New points for a criterion leave what was said of it.
fn successors(mark: HandMark, replaced: &[&HandMark]) -> Vec<HandMark> {
    if mark.criterion.is_none() {
        return vec![mark];
    }
    let others = replaced.iter().copied().filter(|old| !says_the_same(&mark, old));
    let mut rows: Vec<HandMark> = others.filter_map(comment_of).collect();
    match rows.first_mut() {
        Some(first) if mark.comment.is_empty() => first.points = mark.points,
        _ => rows.push(mark),
    }
    rows
}

/// The mark without its points, if that leaves anything.
fn comment_of(mark: &HandMark) -> Option<HandMark> {
    (!mark.comment.is_empty()).then(|| HandMark { points: None, ..mark.clone() })
}

/// A group's adjustment must not count again for a member who has it, on a line or from another marker.
fn repeats(new: &HandMark, other: &HandMark) -> bool {
    let is_on_whole_work = new.adjustment().is_some() && new.line.is_none() && new.fix.is_none();
    is_on_whole_work && new.adjustment() == other.adjustment() && new.comment == other.comment
}

impl Entry {
    fn mark(&self, exercise: &RunExercise) -> Result<HandMark> {
        let points = sheet::number(&self.points);
        if points.is_none() && !self.points.trim().is_empty() {
            bail!("`{}` is not a number, such as 3.5 or -2", text::clip(&self.points, 40));
        }
        let cell = |typed: &str| text::clip(&text::visible(typed.trim()), LONGEST_TEXT);
        let mark = HandMark {
            criterion: self.criterion.clone(),
            points,
            comment: cell(&self.comment),
            file: self.file.as_deref().map(cell),
            line: self.line,
            fix: self.fix.as_deref().map(cell),
            ..HandMark::default()
        };
        if mark.comment.is_empty() && (mark.criterion.is_none() || mark.points.is_none()) {
            bail!("write a comment, so that the student knows why");
        }
        marks::checked(&mark, exercise).map_err(|cause| anyhow!(cause))
    }
}
