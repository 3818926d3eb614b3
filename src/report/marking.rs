//! What markers entered, in words.

use crate::model::{CASES_CRITERION, CriterionScore, HandMark, Marking, Record};
use crate::text::{list, marks};

pub const STALE: &str = "the submission changed after it was marked";

/// The parts of the score, then the adjustments and comments, each as a label and a sentence.
pub fn remarks(record: &Record) -> Vec<(&'static str, String)> {
    let Some(marking) = &record.marking else { return Vec::new() };
    let mut remarks = Vec::new();
    for criterion in marking.criteria() {
        remarks.extend(criterion_remark(criterion, record, marking));
        for mark in marking.marks.iter().filter(|mark| mark.is_about(&criterion.name)) {
            remarks.extend((!mark.comment.is_empty()).then(|| ("Comment", sentence(mark))));
            remarks.extend(mark.fix.iter().map(|fix| ("Fix", fix.clone())));
        }
    }
    for mark in marking.marks.iter().filter(|mark| mark.criterion.is_none()) {
        remarks.push((if mark.points.is_some() { "Adjustment" } else { "Comment" }, sentence(mark)));
        remarks.extend(mark.fix.iter().map(|fix| ("Fix", fix.clone())));
    }
    remarks.extend(out_of_range(record, marking).map(|why| ("Note", why)));
    remarks.extend(disagreement(marking).map(|who| ("Flag", who)));
    if marking.marks.iter().any(|mark| mark.stale && mark.marker.is_some()) {
        remarks.push(("Flag", STALE.to_owned()));
    }
    // Markers who agree may also say the same.
    remarks.dedup_by(|one, other| one.0 == "Comment" && one == other);
    remarks
}

fn criterion_remark(
    criterion: &CriterionScore,
    record: &Record,
    marking: &Marking,
) -> Option<(&'static str, String)> {
    let (is_cases, most) = (criterion.name == CASES_CRITERION, marks(criterion.max_score));
    let points = match criterion.score {
        Some(score) => format!("{} / {most}", marks(score)),
        None if is_cases || !record.awaits_mark() => return None,
        None => format!("no mark yet, out of {most}"),
    };
    Some(match is_cases {
        true => ("Cases", format!("{points}{}", origin_of_cases(marking))),
        false => ("Rubric", format!("{}: {points}{}", criterion.name, described(criterion))),
    })
}

fn origin_of_cases(marking: &Marking) -> String {
    match marking.grader_score {
        _ if !marking.replaces_grader() => String::new(),
        Some(score) => format!(", given by a marker in place of {}", marks(score)),
        None => ", given by a marker".to_owned(),
    }
}

fn described(criterion: &CriterionScore) -> String {
    if criterion.description.is_empty() { String::new() } else { format!(" ({})", criterion.description) }
}

/// `-2: A magic number (maze.py, line 7)`.
fn sentence(mark: &HandMark) -> String {
    let signed = |points: f64| format!("{}{}", if points > 0.0 { "+" } else { "" }, marks(points));
    let mut said = Vec::from_iter(mark.adjustment().map(signed));
    said.extend((!mark.comment.is_empty()).then(|| mark.comment.clone()));

    let mut asides = Vec::from_iter(mark.file.clone());
    asides.extend(mark.line.map(|line| format!("line {line}")));
    asides.extend(mark.stale.then(|| "on an earlier version".to_owned()));
    asides.extend(mark.marker.iter().map(|marker| format!("by {marker}")));
    if asides.is_empty() { said.join(": ") } else { format!("{} ({})", said.join(": "), asides.join(", ")) }
}

fn out_of_range(record: &Record, marking: &Marking) -> Option<String> {
    let sum = marking.sum()?;
    let (most, is_outside) = (record.max_score, sum < 0.0 || sum > record.max_score + 1e-9);
    is_outside.then(|| format!("These come to {}, but a mark is from 0 to {}.", marks(sum), marks(most)))
}

/// For the instructor: `on style, m1 gives 3 and m2 gives 1`.
pub fn disagreement(marking: &Marking) -> Option<String> {
    let mut parts = Vec::new();
    for criterion in marking.criteria().filter(|criterion| criterion.disputed) {
        let given = marking.marks.iter().filter(|mark| mark.is_about(&criterion.name));
        let gives =
            |mark: &HandMark| Some(format!("{} gives {}", mark.marker.as_ref()?, marks(mark.points?)));
        let sides: Vec<String> = given.filter_map(gives).collect();
        if !sides.is_empty() {
            parts.push(format!("on {}, {}", criterion.name, list(sides, "and")));
        }
    }
    (!parts.is_empty()).then(|| parts.join("; "))
}
