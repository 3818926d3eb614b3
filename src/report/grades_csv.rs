//! `grades.csv`: one row a student, a column an exercise, and a total.

use std::io::Write;

use anyhow::Result;

use super::marking;
use crate::model::{Marks, Record, Status};
use crate::sheet::as_text;
use crate::text;

pub fn write(marks: &dyn Marks, out: &mut dyn Write) -> Result<()> {
    let exercises = &marks.run().exercises;
    let mut writer = csv::Writer::from_writer(out);
    let names = exercises.iter().map(|exercise| exercise.name.as_str());
    let header = ["student", "name"].into_iter().chain(names).chain(["total", "status", "late", "comment"]);
    writer.write_record(header.map(safe))?;
    for records in marks.students() {
        let records = records?;
        let Some(Record { student, .. }) = records.first() else { continue };
        let score = |name: &str| records.iter().find(|record| record.exercise == name)?.score;
        let scores = exercises.iter().map(|exercise| score(&exercise.name)).chain([Record::total(&records)]);
        let mut row = vec![safe(&student.id), safe(student.name.as_deref().unwrap_or_default())];
        row.extend(scores.map(|score| score.map(text::marks).unwrap_or_default()));
        row.push(status(&records).id().to_owned());
        row.push(records.iter().any(|record| record.late).to_string());
        row.push(safe(&comment(&records)));
        writer.write_record(row)?;
    }
    Ok(writer.flush()?)
}

/// On one line, with nothing that a terminal acts on. A spreadsheet set to `;` or tabs splits a row
/// there, so what follows those must not start a formula either.
fn safe(cell: &str) -> String {
    let line = text::visible(cell).replace(['\n', '\t'], " ");
    line.split(';').map(as_text).collect::<Vec<_>>().join(";")
}

/// What most needs attention among a student's exercises.
fn status(records: &[Record]) -> Status {
    let has = |status: &Status| records.iter().any(|record| record.status == *status);
    [Status::NeedsReview, Status::NotGraded, Status::Graded].into_iter().find(has).unwrap_or(Status::Missing)
}

/// What people entered in words, and why there is no mark yet.
fn comment(records: &[Record]) -> String {
    let mut parts: Vec<String> = Vec::new();
    for record in records {
        let mut said = Vec::from_iter(record.overridden.iter().map(|entered| entered.comment.clone()));
        said.extend(record.reason.clone().filter(|_| record.awaits_mark()));
        if let Some(marking) = &record.marking {
            said.extend(marking::disagreement(marking));
            said.extend(marking.is_stale().then(|| marking::STALE.to_owned()));
            said.extend(marking.marks.iter().map(|mark| mark.comment.clone()));
        }
        for part in said {
            if !part.is_empty() && !parts.contains(&part) {
                parts.push(part);
            }
        }
    }
    parts.join(" / ")
}
