//! The columns of Moodle's grading worksheet, in any language.
//!
//! Moodle translates the headers and each site may reword them, but their order is fixed. Those in brackets
//! depend on the assignment's settings:
//!
//! ```text
//! Identifier, [Full name, …], Status, [Allow submissions from, Due date, Cut-off date], [Group], [Marker],
//! Grade, Maximum Grade, …, [Last modified (submission), Online text], Last modified (grade), [Feedback, …]
//! ```
//!
//! So outside English the cells tell the columns. In `Katılımcı101, Test One, Gönderildi, , "20,00", Evet,
//! "2 Mart 2026, 21:41", -`, the number that every row repeats is the maximum, the grade stands before it,
//! and the two columns of times after it are those of the submission and of the grade.

use jiff::civil::DateTime;

use super::clock;
use crate::sheet::{self, Row, Table};

#[derive(Debug, Clone, PartialEq)]
pub struct Worksheet {
    pub grade: usize,
    pub maximum: Option<usize>,
    /// The columns that go back to Moodle. Typed text and feedback stay out, or stale comments would return.
    pub kept: Vec<usize>,
    submitted: Option<usize>,
    /// The columns that may give a student a due time of their own.
    due_times: Vec<usize>,
}

impl Worksheet {
    /// `None` if the table is no worksheet. A header in an unknown language is taken from among its rows.
    pub fn recognise(table: &mut Table) -> Option<Self> {
        if let Some(english) = Self::by_header(table) {
            return Some(english);
        }
        // A title may end in a number too, but stands alone.
        let is_student = |row: &Row| is_participant(row.get(0)) && !row.get(1).is_empty();
        let students: Vec<&Row> = table.rows.iter().filter(|row| is_student(row)).collect();
        // A line of totals may have been added.
        let worksheet =
            Self::by_cells(&students).filter(|_| students.len() * 2 >= table.rows.len().saturating_sub(2))?;
        if table.header.is_empty() {
            let above = &table.rows[..table.rows.iter().position(is_student)?];
            let words =
                |row: &Row| row.cells.iter().filter(|cell| cell.contains(char::is_alphabetic)).count();
            let header = (0..above.len()).max_by_key(|&index| words(&above[index]))?;
            if worksheet.fits_in(&above[header].cells) {
                table.header = table.rows.drain(..=header).next_back()?.cells;
            }
        }
        worksheet.fits_in(&table.header).then_some(worksheet)
    }

    fn fits_in(&self, header: &[String]) -> bool {
        self.kept.iter().all(|&column| column < header.len())
    }

    fn by_header(table: &Table) -> Option<Self> {
        table.column(&["identifier"])?;
        let grade = table.column(&["grade"])?;
        let labels = table.labels();
        let is_kept = |index: &usize| {
            *index != grade && !["feedbackcomments", "onlinetext", ""].contains(&&*labels[*index])
        };
        Some(Self {
            grade,
            maximum: table.column(&["maximumgrade", "scale"]),
            kept: (0..labels.len()).filter(is_kept).collect(),
            submitted: table.column(&["lastmodifiedsubmission"]),
            due_times: ["status", "duedate"].into_iter().filter_map(|label| table.column(&[label])).collect(),
        })
    }

    fn by_cells(rows: &[&Row]) -> Option<Self> {
        let first = rows.first()?;
        let all = |column: usize, fits: &dyn Fn(&str) -> bool| rows.iter().all(|row| fits(row.get(column)));
        let is_maximum = |&column: &usize| {
            let points = sheet::number(first.get(column));
            points.is_some_and(|points| points > 0.0)
                && all(column, &|cell| sheet::number(cell) == points)
                && all(column - 1, &|cell| cell.is_empty() || sheet::number(cell).is_some())
        };
        let maximum = (2..first.cells.len()).rfind(is_maximum)?;
        let grade = maximum - 1;
        let mut times = (maximum + 1..first.cells.len())
            .filter(|&column| all(column, &|cell| cell == "-" || is_time(cell)));
        let (submitted, graded) = match (times.next()?, times.next()) {
            (submitted, Some(graded)) => (Some(submitted), graded),
            (graded, None) => (None, graded),
        };
        // Of the three times that come with overrides, only the middle one is a due time.
        let holds_times = |column: usize| {
            all(column, &|cell| ["", "-"].contains(&cell) || (is_time(cell) && !cell.contains(" - ")))
        };
        let due = (2..grade - 1).find(|&due| {
            (due - 1..=due + 1).all(holds_times) && rows.iter().any(|row| is_time(row.get(due)))
        });
        let is_other_time = |column: &usize| due.is_some_and(|due| column.abs_diff(due) == 1);
        Some(Self {
            grade,
            maximum: Some(maximum),
            kept: (0..=submitted.unwrap_or(graded - 1))
                .chain([graded])
                .filter(|&column| column != grade)
                .collect(),
            submitted,
            due_times: (1..grade).filter(|column| !is_other_time(column)).collect(),
        })
    }

    pub fn submitted(&self, row: &Row) -> Option<DateTime> {
        clock::parse(row.get(self.submitted))
    }

    /// The latest of an override's due date and a status such as `Submitted - Extension granted until: DATE`.
    pub fn due(&self, row: &Row) -> Option<DateTime> {
        let cells = self.due_times.iter().map(|&column| row.get(column));
        cells.flat_map(str::lines).flat_map(|line| line.split(" - ")).filter_map(clock::parse).max()
    }
}

/// `Participant 701`, `Teilnehmer/in701`.
fn is_participant(cell: &str) -> bool {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    word.len() < cell.len() && word.contains(char::is_alphabetic)
}

/// A year, a day and a time of day, even where the month's name is unknown.
fn is_time(cell: &str) -> bool {
    let numbers: Vec<&str> = cell.split(|c: char| !c.is_numeric()).filter(|part| !part.is_empty()).collect();
    numbers.len() >= 4 && numbers.iter().any(|number| number.chars().count() == 4)
}
