//! `--format gradescope`: the `results.json` that a Gradescope autograder must leave.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::{Occasion, explain, json, terminal};
use crate::model::{Marks, Record};

#[derive(Serialize)]
struct Results {
    /// Left out while a mark is awaited, since a fault of the grader's is not a zero.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    output: String,
    /// Gradescope's default would render a student's output as HTML.
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    stdout_visibility: &'static str,
    extra_data: serde_json::Value,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<f64>,
    status: &'static str,
    output: String,
    visibility: &'static str,
}

/// One object for `check`. For `grade`, a list with one for each student.
pub fn write(marks: &dyn Marks, occasion: &Occasion, out: &mut dyn Write) -> Result<()> {
    let is_list = matches!(occasion, Occasion::Grade { .. });
    if is_list {
        writeln!(out, "[")?;
    }
    for (index, records) in marks.students().enumerate() {
        if index > 0 {
            write!(out, ",")?;
        }
        let records: Vec<Record> = records?.into_iter().map(Record::without_hidden_details).collect();
        json::pretty(&results(&records), out)?;
    }
    if is_list {
        writeln!(out, "]")?;
    }
    Ok(())
}

fn results(records: &[Record]) -> Results {
    let is_marked = !records.iter().any(Record::awaits_mark);
    let overviews: Vec<String> = records.iter().map(terminal::overview).collect();
    Results {
        score: is_marked.then(|| rounded(Record::total(records).unwrap_or(0.0))),
        output: overviews.join("\n"),
        output_format: "text",
        test_output_format: "text",
        test_name_format: "text",
        stdout_visibility: "hidden",
        extra_data: serde_json::json!({ "student": records.first().map(|record| &record.student.id) }),
        tests: records.iter().flat_map(|record| tests(record, is_marked)).collect(),
    }
}

fn tests(record: &Record, is_marked: bool) -> impl Iterator<Item = Test> {
    record.cases.iter().map(move |case| {
        let (passed, worth) = (case.verdict.passed(), rounded(explain::worth(record, case)));
        Test {
            name: format!("{}: {}", record.exercise, case.name),
            score: is_marked.then_some(if passed { worth } else { 0.0 }),
            max_score: is_marked.then_some(worth),
            status: if passed { "passed" } else { "failed" },
            output: if passed { String::new() } else { terminal::one_case(case, record) },
            visibility: if case.hidden { "hidden" } else { "visible" },
        }
    })
}

fn rounded(points: f64) -> f64 {
    (points * 1e4).round() / 1e4
}
