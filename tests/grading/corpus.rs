//! The labelled programs get the marks that their labels say, and exactly the scores in `snapshots/`.
//!
//! A label says only whether a program may have full marks, and which mistakes would fit. The snapshot
//! shows any other change in a mark. After a change that is meant, run with `INSTA_UPDATE=always`.

use std::fmt::Write;

use serde_json::Value;

use crate::support::{LANGUAGES, TestDir, repo};

const SECOND_CORPUS: &str = "tests/samples/second-corpus";

/// A row of a `.tsv` file of labels.
struct Label {
    id: String,
    language: String,
    form: String,
    is_correct: bool,
    /// Any of these may be named first. Empty if no name fits.
    mistakes: Vec<String>,
}

fn read_labels(file: &str, exercise: &str, prefix: &str) -> Vec<Label> {
    let mut labels = Vec::new();
    for line in std::fs::read_to_string(repo(file)).unwrap().lines() {
        let row: Vec<&str> = line.split('\t').collect();
        if row[0] == exercise {
            labels.push(Label {
                id: format!("{prefix}{}", row[1]),
                language: row[2].into(),
                form: row[3].into(),
                is_correct: row[4] == "correct",
                mistakes: row[5].split('|').filter(|name| *name != "-").map(String::from).collect(),
            });
        }
    }
    labels
}

/// Both corpora as one class, so that they share a warm compiler. The second one's ids start with `second-`.
fn class(exercise: &str) -> (TestDir, Vec<Label>) {
    let dir = TestDir::new();
    dir.copy(&repo("tests/corpus").join(exercise), "class");
    for entry in std::fs::read_dir(repo(SECOND_CORPUS).join(exercise)).unwrap().map(Result::unwrap) {
        dir.copy(&entry.path(), &format!("class/second-{}", entry.file_name().display()));
    }
    let mut labels = read_labels("tests/corpus/labels.tsv", exercise, "");
    labels.extend(read_labels(&format!("{SECOND_CORPUS}/{exercise}.tsv"), exercise, "second-"));
    (dir, labels)
}

fn grade(dir: &TestDir, exercise: &str, flags: &[&str]) -> Vec<Value> {
    let arguments = [&["grade", exercise, "class", "--format", "json"], flags].concat();
    serde_json::from_value(dir.run(arguments).json()["submissions"].take()).unwrap()
}

fn assert_fits_labels(records: &[Value], labels: &[Label]) {
    assert_eq!(labels.len(), records.len());
    let mut faults = Vec::new();
    for label in labels {
        let record = records.iter().find(|record| record["student"] == label.id).unwrap();
        if record["status"] != "graded" && record["wordings"].is_null() {
            faults.push(format!("{} has no mark: {}", label.id, record["reason"]));
        } else if record["status"] == "graded" && (record["score"] == 100.0) != label.is_correct {
            faults.push(format!("{} scored {}", label.id, record["score"]));
        }
        if label.is_correct && record["status"] == "graded" && record["recursion"] != "observed" {
            faults.push(format!("{} was not seen to recurse: {}", label.id, record["recursion_doubt"]));
        }
        let named = &record["mistakes"][0];
        if !label.mistakes.is_empty() && !label.mistakes.iter().any(|fitting| named == fitting) {
            faults.push(format!("{} is named {named}, not one of {:?}", label.id, label.mistakes));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// A line for each program: its id, its score and the mistakes that were named. An unknown wording gets
/// `review`.
fn score_table(records: &[Value]) -> String {
    let mut table = String::new();
    for record in records {
        let id = record["student"].as_str().unwrap();
        let score = record["score"].as_f64().map_or("review".to_owned(), |score| format!("{score:6.2}"));
        let mistakes: Vec<String> = serde_json::from_value(record["mistakes"].clone()).unwrap();
        let line = format!("{id:48} {score}  {}", mistakes.join(", "));
        writeln!(table, "{}", line.trim_end()).unwrap();
    }
    table
}

/// One correct program in each language, in `form` if there is one, also gets full marks when it is run
/// cold on a crowded machine. Wrong programs need no sample: `grade` itself repeats a warm failure cold.
fn assert_sample_passes_cold(dir: &TestDir, exercise: &str, labels: &[Label], form: &str) {
    let mut flags = vec!["--cold", "--jobs", "16", "--out", "cold"];
    for language in LANGUAGES {
        let correct = labels.iter().filter(|label| label.is_correct && label.language == language);
        flags.extend(["--student", &correct.min_by_key(|label| label.form != form).unwrap().id]);
    }
    let records = grade(dir, exercise, &flags);
    assert_eq!(records.len(), LANGUAGES.len());
    records.iter().for_each(crate::support::assert_full_marks);
}

fn check_corpus(exercise: &str, cold_form: &str) {
    require!(every language);
    let (dir, labels) = class(exercise);
    let records = grade(&dir, exercise, &["--jobs", "1"]);
    assert_fits_labels(&records, &labels);
    insta::assert_snapshot!(exercise, score_table(&records));
    assert_sample_passes_cold(&dir, exercise, &labels, cold_form);
}

#[test]
fn hanoi() {
    check_corpus("hanoi", "function");
}

#[test]
fn maze() {
    check_corpus("maze", "program");
}

#[test]
fn blobs() {
    check_corpus("blobs", "function");
}

#[test]
fn sudoku() {
    check_corpus("sudoku", "program");
}
