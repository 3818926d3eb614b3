//! The columns of a marker's file, and what one row of it says.

use anyhow::{Result, bail};

use crate::model::{Digest, HandMark};
use crate::sheet::{self, Row, as_text, label, with_guarded_parts, with_plain_parts};
use crate::store::typed;
use crate::text;

/// A row as it was typed. Its student and exercise have yet to be looked up.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct MarkRow {
    pub student: String,
    pub exercise: String,
    pub mark: HandMark,
    /// The version of the submission that was marked. Empty if the row does not say.
    pub submission: String,
}

#[derive(Clone, Copy)]
enum Column {
    Student,
    Exercise,
    Criterion,
    Points,
    Comment,
    File,
    Line,
    Fix,
    Submission,
}

/// The labels of each `Column`, in its order. The first is the one that we write.
const LABELS: [&[&str]; 9] = [
    &["student", "studentid", "id", "students"],
    &["exercise", "exercises"],
    &["criterion", "criteria", "rubric"],
    &["points", "point", "score", "mark", "marks"],
    &["comment", "comments", "feedback", "note"],
    &["file", "filename"],
    &["line", "linenumber"],
    &["fix"],
    &["submission"],
];

/// The header that people type, without the two columns that only the desk fills in.
pub const HEADER: &str = "student,exercise,criterion,points,comment,file,line";

pub struct MarkColumns {
    /// Where each `Column` is.
    places: [Option<usize>; 9],
    count: usize,
    separator: char,
}

/// How like our header a row's labels are.
pub fn likeness(labels: &[String]) -> usize {
    let has = |known: &[&str]| labels.iter().any(|label| known.contains(&label.as_str()));
    if has(LABELS[0]) { LABELS[1..].iter().filter(|known| has(known)).count() } else { 0 }
}

impl MarkColumns {
    pub fn of(header: &[String], separator: char) -> Self {
        let labels: Vec<String> = header.iter().map(|cell| label(cell)).collect();
        let place = |known: &[&str]| known.iter().find_map(|one| labels.iter().position(|it| it == one));
        Self { places: LABELS.map(place), count: typed::width(header), separator }
    }

    /// Adds to `header` the columns that it lacks.
    pub fn completed(header: &mut Vec<String>, separator: char) -> Self {
        header.truncate(typed::width(header));
        for (place, known) in Self::of(header, separator).places.into_iter().zip(LABELS) {
            if place.is_none() {
                header.push(known[0].to_owned());
            }
        }
        Self::of(header, separator)
    }

    /// Without these, a file's points could be lost, or be taken for adjustments.
    pub fn has_the_needed(&self) -> bool {
        [Column::Student, Column::Criterion, Column::Points].iter().all(|&it| self.place(it).is_some())
    }

    fn place(&self, column: Column) -> Option<usize> {
        self.places[column as usize]
    }

    /// `None` for a row that enters nothing.
    pub fn read(&self, row: &Row) -> Result<Option<MarkRow>> {
        let cell = |column: Column| row.get(self.place(column));
        let filled = |column: Column| Some(with_plain_parts(cell(column))).filter(|cell| !cell.is_empty());
        self.refuse_shifted_cells(row)?;
        if [Column::Points, Column::Comment, Column::Fix].into_iter().all(|it| cell(it).is_empty()) {
            return Ok(None);
        }
        if cell(Column::Student).is_empty() {
            bail!("it names no student. Each row needs its own");
        }
        let mut mark = HandMark {
            criterion: filled(Column::Criterion),
            points: points(cell(Column::Points))?,
            comment: filled(Column::Comment).unwrap_or_default(),
            file: filled(Column::File),
            line: line(cell(Column::Line))?,
            fix: filled(Column::Fix),
            ..HandMark::default()
        };
        mark.id = id_of(&mark);
        Ok(Some(MarkRow {
            student: cell(Column::Student).to_owned(),
            exercise: cell(Column::Exercise).to_owned(),
            mark,
            submission: cell(Column::Submission).to_owned(),
        }))
    }

    /// A separator too many, or too few, moves every later cell into another column.
    fn refuse_shifted_cells(&self, row: &Row) -> Result<()> {
        let cell = |column: Column| row.get(self.place(column));
        typed::refuse_other_separator(row, self.separator)?;
        if typed::width(&row.cells) > self.count {
            return Err(typed::too_many_cells(self.separator));
        }
        if !cell(Column::Submission).is_empty() {
            return Ok(());
        }
        let is_before_text = |&points: &usize| {
            ![Column::Student, Column::Line].iter().any(|&number| self.place(number) == Some(points + 1))
        };
        if let Some(points) = self.place(Column::Points).filter(is_before_text) {
            typed::refuse_decimal_comma(row, points, self.separator)?;
        }
        for column in [Column::Exercise, Column::Criterion] {
            if cell(Column::Points).is_empty()
                && row.cells.len() < self.count
                && sheet::number(cell(column)).is_some()
            {
                bail!(
                    "it has {} where the {} belongs, and no points",
                    cell(column),
                    LABELS[column as usize][0]
                );
            }
        }
        let file = cell(Column::File);
        let has_ending = file.rsplit_once('.').is_some_and(|(_, end)| !end.is_empty() && !end.contains(' '));
        if !file.is_empty() && !has_ending && cell(Column::Line).is_empty() {
            bail!(
                "`{}` is not a file's name; put quotes around a comment with {:?} in it",
                text::clip(file, 40),
                self.separator
            );
        }
        Ok(())
    }

    /// The cells that `read` takes for this row.
    pub fn write(&self, MarkRow { student, exercise, mark, submission }: &MarkRow) -> Vec<String> {
        let points = mark.points.map(|points| self.points_cell(points));
        let guarded = |text: Option<&str>| with_guarded_parts(text.unwrap_or_default());
        let values = [
            as_text(student).into_owned(),
            as_text(exercise).into_owned(),
            guarded(mark.criterion.as_deref()),
            points.unwrap_or_default(),
            guarded(Some(&mark.comment)),
            guarded(mark.file.as_deref()),
            mark.line.map(|line| line.to_string()).unwrap_or_default(),
            guarded(mark.fix.as_deref()),
            submission.clone(),
        ];
        let mut cells = vec![String::new(); self.count];
        for (place, value) in self.places.into_iter().zip(values) {
            if let Some(place) = place {
                cells[place] = value;
            }
        }
        cells
    }

    /// Not rounded, so that the row reads back as the same mark.
    fn points_cell(&self, points: f64) -> String {
        let exact = points.to_string();
        match exact.split_once('.').filter(|_| self.separator == ';') {
            // `1,125` could be more than a thousand.
            Some((whole, decimals)) if decimals.len() == 3 => format!("{whole},{decimals}0"),
            Some((whole, decimals)) => format!("{whole},{decimals}"),
            None => exact,
        }
    }
}

fn points(typed: &str) -> Result<Option<f64>> {
    match sheet::number(typed) {
        None if !typed.is_empty() => {
            bail!("the points `{}` are not a plain number, such as 3.5 or -2", text::clip(typed, 40))
        }
        points => Ok(points),
    }
}

fn line(typed: &str) -> Result<Option<usize>> {
    match sheet::number(typed) {
        _ if typed.is_empty() => Ok(None),
        Some(line) if line >= 1.0 && line.fract() == 0.0 => Ok(Some(line as usize)),
        _ => bail!("the line `{}` is not a whole number from 1", text::clip(typed, 40)),
    }
}

fn id_of(HandMark { criterion, points, comment, file, line, fix, .. }: &HandMark) -> String {
    let mut digest = Digest::new();
    digest.add(label(criterion.as_deref().unwrap_or_default()));
    digest.add(points.map(|points| points.to_string()).unwrap_or_default());
    digest.add(comment).add(line.unwrap_or(0).to_string());
    for text in [file, fix] {
        digest.add(text.as_deref().unwrap_or_default());
    }
    digest.finish()
}
