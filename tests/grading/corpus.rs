//! The labelled programs get the marks that their labels say, and exactly the scores in `snapshots/`.
//!
//! A label says only whether a program may have full marks, and which mistakes would fit. The snapshot
//! shows any other change in a mark. After a change that is meant, run with `INSTA_UPDATE=always`.

use std::fmt::Write;

use serde_json::Value;

use crate::support::{LANGUAGES, TestDir, repo};

/// A row of a `.tsv` file of labels.
struct Label {
    id: String,
    language: String,
    form: String,
    is_correct: bool,
    /// Any of these may be named first. Empty if no name fits.
    mistakes: Vec<String>,
}

fn read_labels(file: &str, exercise: &str) -> Vec<Label> {
    let mut labels = Vec::new();
    for line in std::fs::read_to_string(repo(file)).unwrap().lines() {
        let row: Vec<&str> = line.split('\t').collect();
        if row[0] == exercise {
            labels.push(Label {
                id: row[1].into(),
                language: row[2].into(),
                form: row[3].into(),
                is_correct: row[4] == "correct",
                mistakes: row[5].split('|').filter(|name| *name != "-").map(String::from).collect(),
            });
        }
    }
    labels
}

fn grade(corpus: &str, exercise: &str, flags: &[&str]) -> Vec<Value> {
    let class = repo(corpus).join(exercise);
    let arguments = [&["grade", exercise, class.to_str().unwrap(), "--format", "json"], flags].concat();
    let mut results = TestDir::new().run(arguments).exits(0).json();
    serde_json::from_value(results["submissions"].take()).unwrap()
}

fn assert_fits_labels(records: &[Value], labels: &[Label]) {
    assert_eq!(labels.len(), records.len());
    let mut faults = Vec::new();
    for label in labels {
        let record = records.iter().find(|record| record["student"] == label.id).unwrap();
        if (record["score"] == 100.0) != label.is_correct {
            faults.push(format!("{} scored {}", label.id, record["score"]));
        }
        let named = &record["mistakes"][0];
        if !label.mistakes.is_empty() && !label.mistakes.iter().any(|fitting| named == fitting) {
            faults.push(format!("{} is named {named}, not one of {:?}", label.id, label.mistakes));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// A line for each program: its id, its score and the mistakes that were named.
fn score_table(records: &[Value]) -> String {
    let mut table = String::new();
    for record in records {
        let id = record["student"].as_str().unwrap();
        let score = record["score"].as_f64().unwrap();
        let mistakes: Vec<String> = serde_json::from_value(record["mistakes"].clone()).unwrap();
        let line = format!("{id:40} {score:6.2}  {}", mistakes.join(", "));
        writeln!(table, "{}", line.trim_end()).unwrap();
    }
    table
}

/// One correct program in each language, in `form` if there is one, also gets full marks when it is run
/// cold on a crowded machine. Wrong programs need no sample: `grade` itself repeats a warm failure cold.
fn assert_sample_passes_cold(exercise: &str, labels: &[Label], form: &str) {
    let mut flags = vec!["--cold", "--jobs", "16"];
    for language in LANGUAGES {
        let correct = labels.iter().filter(|label| label.is_correct && label.language == language);
        flags.extend(["--student", &correct.min_by_key(|label| label.form != form).unwrap().id]);
    }
    let records = grade("tests/corpus", exercise, &flags);
    assert_eq!(records.len(), LANGUAGES.len());
    records.iter().for_each(crate::support::assert_full_marks);
}

fn check_first_corpus(exercise: &str, cold_form: &str) {
    require!(every language);
    let labels = read_labels("tests/corpus/labels.tsv", exercise);
    let records = grade("tests/corpus", exercise, &["--jobs", "1"]);
    assert_fits_labels(&records, &labels);
    insta::assert_snapshot!(format!("first_{exercise}"), score_table(&records));
    assert_sample_passes_cold(exercise, &labels, cold_form);
}

fn check_second_corpus(exercise: &str) {
    require!(every language);
    let labels = read_labels(&format!("tests/samples/second-corpus/{exercise}.tsv"), exercise);
    let records = grade("tests/samples/second-corpus", exercise, &[]);
    assert_fits_labels(&records, &labels);
    insta::assert_snapshot!(format!("second_{exercise}"), score_table(&records));
}

#[test]
fn first_hanoi() {
    check_first_corpus("hanoi", "function");
}

#[test]
fn first_maze() {
    check_first_corpus("maze", "program");
}

#[test]
fn first_blobs() {
    check_first_corpus("blobs", "function");
}

#[test]
fn first_sudoku() {
    check_first_corpus("sudoku", "program");
}

#[test]
fn second_hanoi() {
    check_second_corpus("hanoi");
}

#[test]
fn second_maze() {
    check_second_corpus("maze");
}

#[test]
fn second_blobs() {
    check_second_corpus("blobs");
}

#[test]
fn second_sudoku() {
    check_second_corpus("sudoku");
}
