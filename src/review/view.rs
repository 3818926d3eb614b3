//! What the desk's scripts are told, as JSON.

use std::collections::HashMap;

use serde::Serialize;

use super::desk::Desk;
use super::queue::{SAME_MISTAKE, State};
use crate::course::rubric;
use crate::model::{CriterionScore, HandMark};
use crate::report;
use crate::text::visible;

const MOST_EARLIER_COMMENTS: usize = 300;

/// Where a student stands in the queue. Others are named by the stems of their pages.
#[derive(Serialize)]
pub struct QueuePlace<'a> {
    number: usize,
    count: usize,
    /// How many still need something.
    open: usize,
    previous: Option<&'a str>,
    next: Option<&'a str>,
    next_open: Option<&'a str>,
}

#[derive(Serialize)]
pub struct QueueRow<'a> {
    stem: &'a str,
    who: String,
    state: State,
    is_open: bool,
}

#[derive(Serialize)]
pub struct ExerciseView<'a> {
    name: &'a str,
    title: &'a str,
    version: String,
    state: State,
    is_open: bool,
    is_overridden: bool,
    grader_score: Option<f64>,
    /// The cases, then the rubric.
    criteria: Vec<CriterionScore>,
    marks: Vec<HandMarkView<'a>>,
    groups: Vec<GroupView<'a>>,
    earlier: Vec<EarlierComment<'a>>,
}

#[derive(Serialize)]
struct HandMarkView<'a> {
    id: &'a str,
    is_own: bool,
    #[serde(flatten)]
    mark: &'a HandMark,
}

#[derive(Serialize)]
struct GroupView<'a> {
    title: &'a str,
    members: Vec<Member<'a>>,
}

#[derive(Serialize)]
struct Member<'a> {
    stem: &'a str,
    version: String,
    who: String,
    tally: &'a str,
    is_chosen: bool,
}

#[derive(Serialize)]
struct EarlierComment<'a> {
    comment: &'a str,
    criterion: Option<&'a str>,
    points: Option<f64>,
    uses: usize,
}

fn who(desk: &Desk, student: usize) -> String {
    visible(&report::who(&desk.results.manifest.students[student].student))
}

pub fn queue(desk: &Desk) -> Vec<QueueRow<'_>> {
    let row = |&student: &usize| {
        let state = desk.queue.state(&desk.results, student);
        QueueRow {
            stem: &desk.queue.stems[student],
            who: who(desk, student),
            state,
            is_open: state.is_open(),
        }
    };
    desk.queue.order.iter().map(row).collect()
}

pub fn place(desk: &Desk, student: usize) -> QueuePlace<'_> {
    let order = &desk.queue.order;
    let here = order.iter().position(|&other| other == student).unwrap_or(0);
    let (before, after) = (&order[..here], &order[here + 1..]);
    let is_open = |student: &&usize| desk.queue.state(&desk.results, **student).is_open();
    let stem = |student: &usize| desk.queue.stems[*student].as_str();
    QueuePlace {
        number: here + 1,
        count: order.len(),
        open: order.iter().filter(is_open).count(),
        previous: before.last().map(stem),
        next: after.first().map(stem),
        next_open: after.iter().chain(before).find(is_open).map(stem),
    }
}

pub fn exercise(desk: &Desk, student: usize, index: usize) -> ExerciseView<'_> {
    let manifest = &desk.results.manifest;
    let (exercise, entry) = (&manifest.run.exercises[index], &manifest.students[student].entries[index]);
    let marking = desk.results.marking(student, index);
    let unmarked = rubric::marking(exercise, desk.results.grader_score(student, index), Vec::new());
    let marks = marking.iter().flat_map(|marking| &marking.marks);
    let state = desk.queue.state_of_work(&desk.results, student, index);
    let groups =
        desk.queue.works[student][index].groups.iter().map(|title| group(desk, student, index, title));
    ExerciseView {
        name: &exercise.name,
        title: &exercise.title,
        version: entry.version(),
        state,
        is_open: state.is_open(),
        is_overridden: entry.seen_override.as_ref().is_some_and(|seen| seen.score.is_some()),
        grader_score: unmarked.grader_score,
        criteria: marking.unwrap_or(&unmarked).criteria().cloned().collect(),
        marks: marks.map(|mark| HandMarkView { id: &mark.id, is_own: desk.is_own(mark), mark }).collect(),
        groups: groups.filter(|group| group.members.len() > 1).collect(),
        earlier: earlier_comments(desk, index),
    }
}

fn group<'a>(desk: &'a Desk, shown: usize, exercise: usize, title: &'a str) -> GroupView<'a> {
    let member = |student: usize| {
        let work = &desk.queue.works[student][exercise];
        Member {
            stem: &desk.queue.stems[student],
            version: desk.results.manifest.students[student].entries[exercise].version(),
            who: who(desk, student),
            tally: &work.tally,
            // Settling a wording must not give marks to a program that also fails a case.
            is_chosen: student == shown || title.starts_with(SAME_MISTAKE) || !work.has_failed,
        }
    };
    GroupView { title, members: desk.queue.members(exercise, title).into_iter().map(member).collect() }
}

/// Every marker's comments on this exercise, the most used first.
fn earlier_comments(desk: &Desk, exercise: usize) -> Vec<EarlierComment<'_>> {
    let mut comments: HashMap<_, EarlierComment> = HashMap::new();
    for student in 0..desk.queue.stems.len() {
        let marks = desk.results.marking(student, exercise).into_iter().flat_map(|marking| &marking.marks);
        for mark in marks.filter(|mark| !mark.comment.is_empty() && mark.fix.is_none()) {
            let (comment, criterion, points) =
                (mark.comment.as_str(), mark.criterion.as_deref(), mark.points);
            let unused = EarlierComment { comment, criterion, points, uses: 0 };
            comments.entry((comment, criterion, points.map(f64::to_bits))).or_insert(unused).uses += 1;
        }
    }
    let mut comments: Vec<EarlierComment> = comments.into_values().collect();
    comments.sort_by_key(|it| (std::cmp::Reverse(it.uses), it.comment, it.points.map(f64::to_bits)));
    comments.truncate(MOST_EARLIER_COMMENTS);
    comments
}
