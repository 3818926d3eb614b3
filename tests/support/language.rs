//! A small course for testing one language: an exercise in `hw`, and students in `class`.

use serde_json::Value;

use crate::support::{Course, Run, TestDir};

/// A folder with an exercise that has only these cases.
pub fn course(puzzle: &str, settings: &str, cases: &[&str]) -> TestDir {
    let mut course = Course::new(puzzle).settings(settings);
    for (number, input) in cases.iter().enumerate() {
        course = course.case(&format!("case{number}"), input);
    }
    course.create()
}

pub fn grade(dir: &TestDir, flags: &[&str]) -> Run {
    dir.run([&["grade", "hw", "class", "--format", "json", "--no-cache"], flags].concat())
}

/// The record holds each of `words`, and names none of the grader's own files.
#[track_caller]
pub fn assert_says(record: &Value, words: &[&str]) {
    let text = record.to_string();
    for word in words {
        assert!(text.contains(word), "no {word:?} in {record}");
    }
    for ours in ["gradewright.", "gradewright_", "sources/", "private/"] {
        assert!(!text.contains(ours), "{ours:?} is in {record}");
    }
}

#[track_caller]
pub fn assert_all_full(run: &Run) {
    let records = run.json()["submissions"].take();
    assert!(records[0].is_object(), "{run:#?}");
    let is_short = |record: &&Value| !record["score"].is_number() || record["score"] != record["max_score"];
    let short: Vec<String> =
        records.as_array().unwrap().iter().filter(is_short).map(Value::to_string).collect();
    assert!(short.is_empty(), "{}", short.join("\n"));
}
