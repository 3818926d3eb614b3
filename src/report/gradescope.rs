//! `--format gradescope`: the `results.json` that a Gradescope autograder must leave.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::{Origin, explain, json, terminal};
use crate::model::{CaseResult, Marks, Record};
use crate::text;

#[derive(Serialize)]
struct GradescopeResults {
    /// Gradescope requires one even while a mark is awaited. It is then that of the other exercises.
    score: f64,
    output: String,
    /// Gradescope's default would render a student's output as HTML.
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    stdout_visibility: &'static str,
    extra_data: serde_json::Value,
    tests: Vec<GradescopeTest>,
}

#[derive(Serialize)]
struct GradescopeTest {
    name: String,
    score: f64,
    max_score: f64,
    status: &'static str,
    output: String,
    visibility: &'static str,
}

/// One object for `check`. For `grade`, a list with one for each student.
pub fn write(marks: &dyn Marks, origin: &Origin, out: &mut dyn Write) -> Result<()> {
    let is_list = matches!(origin, Origin::Grade { .. });
    if is_list {
        writeln!(out, "[")?;
    }
    for (index, records) in marks.students().enumerate() {
        if index > 0 {
            write!(out, ",")?;
        }
        let records: Vec<Record> = records?.into_iter().map(|record| record.for_student(false)).collect();
        json::pretty(&results(&records), out)?;
    }
    if is_list {
        writeln!(out, "]")?;
    }
    Ok(())
}

fn results(records: &[Record]) -> GradescopeResults {
    let awaited: Vec<&str> =
        records.iter().filter(|record| record.awaits_mark()).map(|record| record.exercise.as_str()).collect();
    let mut output = Vec::new();
    if !awaited.is_empty() {
        output.push(format!(
            "This score is not final: {} could not be judged, and counts as 0 until your instructor has \
             looked at it. Please tell them.\n",
            text::list(&awaited, "and")
        ));
    }
    output.extend(records.iter().map(terminal::overview));
    let student = records.first().map(|record| &record.student.id);
    GradescopeResults {
        score: rounded(records.iter().filter_map(|record| record.score).sum()),
        output: output.join("\n"),
        output_format: "text",
        test_output_format: "text",
        test_name_format: "text",
        stdout_visibility: "hidden",
        extra_data: serde_json::json!({ "student": student, "not_judged": awaited }),
        tests: records.iter().flat_map(tests).collect(),
    }
}

/// A test for each case. Work that was not judged has one test, which an instructor can sort the class by.
fn tests(record: &Record) -> Vec<GradescopeTest> {
    if record.awaits_mark() {
        return vec![GradescopeTest {
            name: format!("{}: not judged", record.exercise),
            score: 0.0,
            max_score: record.max_score,
            status: "failed",
            output: terminal::overview(record),
            visibility: "visible",
        }];
    }
    let test = |case: &CaseResult| {
        let (passed, worth) = (case.verdict.passed(), rounded(explain::worth(record, case)));
        GradescopeTest {
            name: format!("{}: {}", record.exercise, case.name),
            score: if passed { worth } else { 0.0 },
            max_score: worth,
            status: if passed { "passed" } else { "failed" },
            output: if passed { String::new() } else { terminal::one_case(case, record) },
            visibility: if case.hidden { "hidden" } else { "visible" },
        }
    };
    record.cases.iter().map(test).collect()
}

fn rounded(points: f64) -> f64 {
    // An empty sum is -0.
    (points * 1e4).round() / 1e4 + 0.0
}
