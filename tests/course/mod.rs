//! A small course for testing one language: an exercise in `hw`, and students in `class`.

use serde_json::Value;

use crate::support::{Desk, PUZZLES, Ran, repo};

/// A desk with an exercise that has only these cases.
pub fn course(puzzle: &str, settings: &str, cases: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.write("hw/exercise.toml", format!("extends = \"{puzzle}\"\nbuiltin_cases = false\n{settings}"));
    for (number, case) in cases.iter().enumerate() {
        desk.write(&format!("hw/fixtures/case{number}.in"), case);
    }
    desk
}

pub fn grade(desk: &Desk, flags: &[&str]) -> Ran {
    desk.run([&["grade", "hw", "class", "--format", "json", "--no-cache"], flags].concat())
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
pub fn assert_all_full(ran: &Ran) {
    let records = ran.json()["submissions"].take();
    assert!(records[0].is_object(), "{ran:#?}");
    let is_short = |record: &&Value| !record["score"].is_number() || record["score"] != record["max_score"];
    let short: Vec<String> =
        records.as_array().unwrap().iter().filter(is_short).map(Value::to_string).collect();
    assert!(short.is_empty(), "{}", short.join("\n"));
}

/// Both forms of each puzzle's correct solution get full marks on all its cases.
pub fn assert_solutions_pass(language: &str) {
    for puzzle in PUZZLES {
        let desk = Desk::new();
        for form in ["program", "function"] {
            let solution = repo(&format!("exercises/{puzzle}/solutions/correct/{language}-{form}"));
            desk.copy(&solution, &format!("class/{form}"));
        }
        assert_all_full(&desk.run(["grade", puzzle, "class", "--format", "json"]));
    }
}
