//! Rows that can be meant, but that someone should look at again.

use std::collections::{BTreeMap, BTreeSet};

use super::MarkSheets;
use super::placing::{PlacedMark, PlacedMarks, criterion_of};
use crate::model::CASES_CRITERION;
use crate::store::Manifest;
use crate::text;

/// What a change since the `earlier` run brings about is told once, by the run that makes it.
pub fn warnings(
    sheets: &MarkSheets,
    placed: &PlacedMarks,
    manifest: &Manifest,
    earlier: Option<&Manifest>,
) -> Vec<String> {
    let mut warnings = repeated_adjustments(placed, manifest);
    if let Some(earlier) = earlier {
        warnings.extend(rescaled_criteria(placed, manifest, earlier));
        warnings.extend(hidden_regrades(placed, manifest, earlier));
        warnings.extend(students_gone(sheets, manifest, earlier));
    }
    warnings
}

fn some_of<'a>(students: impl IntoIterator<Item = &'a str>) -> String {
    text::clip(&text::list(students, "and"), 200)
}

/// A copy such as `ta1 (1).csv` is read as another marker's file.
fn repeated_adjustments(placed: &PlacedMarks, manifest: &Manifest) -> Vec<String> {
    let mut by_markers: BTreeMap<BTreeSet<&str>, BTreeSet<&str>> = BTreeMap::new();
    for (&(student, _), marks) in placed {
        let mut first_markers = BTreeMap::new();
        for PlacedMark { mark, .. } in marks.iter().filter(|it| it.mark.adjustment().is_some()) {
            let marker = mark.marker.as_deref().unwrap_or_default();
            if let Some(first) = first_markers.insert(&mark.id, marker) {
                let students = by_markers.entry(BTreeSet::from([first, marker])).or_default();
                students.insert(&manifest.students[student].student.id);
            }
        }
    }
    let mut warnings = Vec::new();
    for (markers, students) in by_markers {
        warnings.push(format!(
            "the same adjustment counts twice for {}, in the marks of {}. If one is a copy, remove it",
            some_of(students),
            text::list(markers, "and")
        ));
    }
    warnings
}

/// For each criterion that has marks, and has other points than in the `earlier` run.
fn rescaled_criteria(placed: &PlacedMarks, manifest: &Manifest, earlier: &Manifest) -> Vec<String> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for (&(_, exercise), marks) in placed {
        let now = &manifest.run.exercises[exercise];
        let Some(before) = earlier.run.exercise(&now.name).filter(|before| *before != now) else { continue };
        for PlacedMark { mark, .. } in marks.iter().filter(|it| it.mark.points.is_some()) {
            let Some(name) = &mark.criterion else { continue };
            if let (Ok((_, old)), Ok((_, new))) = (criterion_of(before, name), criterion_of(now, name))
                && old != new
            {
                let change = format!("{name} in {} was out of {old}, and is now out of {new}", now.name);
                *counts.entry(change).or_default() += 1;
            }
        }
    }
    let warning = |(change, count)| format!("{change}. Check the {} for it", text::count(count, "mark"));
    counts.into_iter().map(warning).collect()
}

/// A marker's points for the cases may have made up for a fault that the regrade has mended.
fn hidden_regrades(placed: &PlacedMarks, manifest: &Manifest, earlier: &Manifest) -> Option<String> {
    let mut students = BTreeSet::new();
    for (&(student, exercise), marks) in placed {
        let row = &manifest.students[student];
        let now = &row.entries[exercise];
        let has_moved =
            earlier.entry(&row.student.id, &now.exercise).is_some_and(|it| it.earned != now.earned);
        if has_moved && marks.iter().any(|it| it.mark.scores(CASES_CRITERION)) {
            students.insert(row.student.id.as_str());
        }
    }
    (!students.is_empty()).then(|| {
        format!(
            "the grader's score changed for {}, but a marker's points for `{CASES_CRITERION}` still stand in \
             its place. Check them",
            some_of(students)
        )
    })
}

/// The student may still be there, under another id.
fn students_gone(sheets: &MarkSheets, manifest: &Manifest, earlier: &Manifest) -> Option<String> {
    let rows = sheets.sheets.iter().flat_map(|sheet| sheet.entries());
    let is_gone = |id: &&str| earlier.row(id).is_some() && manifest.former.iter().any(|it| it == id);
    let gone: BTreeSet<&str> = rows.map(|(_, row)| row.student.as_str()).filter(is_gone).collect();
    (!gone.is_empty()).then(|| {
        format!(
            "the class no longer has {}, whose rows in marks/ now count for nobody. If an id has changed, \
             change it there too",
            some_of(gone)
        )
    })
}
