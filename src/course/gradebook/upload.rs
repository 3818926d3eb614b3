//! The file to upload: the LMS's own export, cut down to one assignment and filled in.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::export::{Column, Export};
use crate::intake::{Layout, Pairing, describe, pair, resembles};
use crate::model::{Marks, Record, Status, Student};
use crate::sheet::{self, Row, as_text};
use crate::text;

/// What the cell of a student who handed in nothing gets.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Missing {
    /// Stays as it was.
    #[default]
    Keep,
    /// A zero, if it is empty.
    Zero,
}

pub struct Upload {
    pub bytes: Vec<u8>,
    /// What was filled in, as a sentence.
    pub summary: String,
    /// Each a heading and the students under it, if there are any.
    pub lists: Vec<(&'static str, Vec<String>)>,
    /// Whether every mark found its row.
    pub is_complete: bool,
}

/// A student who handed in, or was given a mark all the same.
struct Work {
    student: Student,
    total: Option<f64>,
    has_stale_override: bool,
}

impl Upload {
    pub fn new(marks: &dyn Marks, path: &Path, column: Option<&str>, missing: Missing) -> Result<Self> {
        let run = marks.run();
        let export = Export::read(path)?;
        let column = export.choose(column, run).with_context(|| path.display().to_string())?;
        let (people, works) = (&export.people, works(marks)?);
        let students: Vec<&Student> = works.iter().map(|work| &work.student).collect();
        let layout = Layout::named(&run.layout).unwrap_or(Layout::Plain);
        let pairings = pair(layout, &students, people);
        if let Some(student) =
            students.first().filter(|_| pairings.iter().all(|pairing| *pairing == Pairing::None))
        {
            bail!(
                "no student of these results, such as {}, has a row in {}. Check that it is this course's and this \
                 assignment's; export it with names, or grade again with a --roster that has both names and ids",
                describe(student),
                path.display()
            );
        }

        let out_of: f64 = run.exercises.iter().map(|exercise| exercise.points).sum();
        let mut cells = HashMap::new();
        let (mut unplaced, mut unmarked, mut stale, mut scaled_to) =
            (Vec::new(), Vec::new(), Vec::new(), None);
        for (work, pairing) in works.iter().zip(&pairings) {
            let who = describe(&work.student);
            match (pairing.complaint(people), work.total) {
                (Some(complaint), _) => unplaced.push(format!("{who} {complaint}")),
                (None, None) => unmarked.push(who),
                (None, Some(total)) => {
                    for row in pairing.rows().iter().map(|&person| people.all[person].row) {
                        let points = column
                            .points(&people.table.rows[row])
                            .with_context(|| path.display().to_string())?;
                        scaled_to = scaled_to.or(points);
                        cells.insert(row, points.map_or(total, |points| scale(total, out_of, points)));
                    }
                    stale.extend(work.has_stale_override.then_some(who));
                }
            }
        }
        let filled = cells.len();

        let claimed: HashSet<usize> = pairings.iter().flat_map(Pairing::rows).copied().collect();
        let lost: Vec<&Student> = students
            .iter()
            .zip(&pairings)
            .filter(|(_, pairing)| **pairing == Pairing::None)
            .map(|(student, _)| *student)
            .collect();
        let (mut absent, mut spared) = (Vec::new(), Vec::new());
        for (_, person) in people.all.iter().enumerate().filter(|(person, _)| !claimed.contains(person)) {
            let (who, cell) = (person.describe(), people.table.rows[person.row].get(column.index));
            if missing == Missing::Keep {
                absent.push(who);
            } else if let Some(student) = lost.iter().find(|student| resembles(student, person)) {
                spared.push(format!("{who} may be {}", describe(student)));
            } else if !["", "-"].contains(&cell) && sheet::number(cell) != Some(0.0) {
                spared.push(format!("{who} already has \"{}\"", text::clip(cell, 20)));
            } else {
                cells.insert(person.row, 0.0);
                absent.push(who);
            }
        }

        let scale = match scaled_to {
            Some(points) if points != out_of => {
                format!("scaled from {} to {} points", text::marks(out_of), text::marks(points))
            }
            Some(_) => format!("out of {}", text::marks(out_of)),
            None => format!("out of {}, since the file does not give its points", text::marks(out_of)),
        };
        let is_complete = unplaced.is_empty();
        let absence = match missing {
            Missing::Keep => "No work found, so left as they were (--missing zero fills in the empty ones)",
            Missing::Zero => "No work found, so given 0",
        };
        let mut lists = vec![
            ("Not placed: enter these by hand, or grade again with a --roster that has their ids", unplaced),
            ("No mark yet, so left as they were (give one in overrides.csv)", unmarked),
            ("The submission changed after its override was entered", stale),
            (absence, absent),
            ("No work found, but not given 0", spared),
        ];
        lists.retain(|(_, students)| !students.is_empty());
        Ok(Self {
            bytes: write(&export, column, &cells)?,
            summary: format!("{} in the column \"{}\", {scale}", text::count(filled, "mark"), column.title),
            lists,
            is_complete,
        })
    }
}

fn works(marks: &dyn Marks) -> Result<Vec<Work>> {
    let mut works = Vec::new();
    for records in marks.students() {
        let records = records?;
        if let Some(record) = records.iter().find(|record| record.status != Status::Missing) {
            let has_stale_override =
                records.iter().any(|record| record.overridden.as_ref().is_some_and(|entered| entered.stale));
            works.push(Work {
                student: record.student.clone(),
                total: Record::total(&records),
                has_stale_override,
            });
        }
    }
    Ok(works)
}

/// Never rounds up to full marks.
fn scale(total: f64, out_of: f64, points: f64) -> f64 {
    // Sums of hundredths are not exact.
    let is_full = (total - out_of).abs() < 1e-6;
    if is_full { points } else { Record::rounded(total * points / out_of, points) }
}

/// `marks` is by row of the table.
fn write(export: &Export, column: &Column, marks: &HashMap<usize, f64>) -> Result<Vec<u8>> {
    let table = &export.people.table;
    let mut columns = [&export.kept[..], &[column.index]].concat();
    columns.sort_unstable();
    let decimal = if export.has_decimal_comma(column) { "," } else { "." };
    let kept = |row: &Row, index: usize| {
        let cell = row.raw(index);
        // Moodle writes `-` for "never".
        let is_harmless = cell.trim() == "-" || sheet::number(cell).is_some();
        if is_harmless { cell.to_owned() } else { as_text(cell).into_owned() }
    };
    let mut rows =
        vec![columns.iter().map(|&index| as_text(&table.header[index]).into_owned()).collect::<Vec<_>>()];
    for (number, row) in table.rows.iter().enumerate() {
        let cell = |&index: &usize| match marks.get(&number).filter(|_| index == column.index) {
            Some(&mark) => text::marks(mark).replace('.', decimal),
            None => kept(row, index),
        };
        let cells: Vec<String> = columns.iter().map(cell).collect();
        // Canvas's row of posting policies may have been about other columns only.
        if cells.iter().any(|cell| !cell.is_empty()) {
            rows.push(cells);
        }
    }
    let mut style = table.style;
    style.quotes_all |= export.lms == Layout::Blackboard;
    if export.lms == Layout::Brightspace {
        for (number, row) in rows.iter_mut().enumerate() {
            row.push(if number == 0 { "End-of-Line Indicator" } else { "#" }.to_owned());
        }
    }
    style.write(&rows)
}
