//! The labelled corpus gets the marks that its labels say, however it is run.

use serde_json::Value;

use crate::support::{TestDir, repo};

fn grade(set: &str, exercise: &str, flags: &[&str]) -> Vec<Value> {
    let class = repo("tests").join(set).join(exercise);
    let run = TestDir::new()
        .run([&["grade", exercise, class.to_str().unwrap(), "--format", "json"], flags].concat())
        .exits(0);
    serde_json::from_value(run.json()["submissions"].take()).unwrap()
}

fn marks(record: &Value) -> (&Value, &Value, Vec<&Value>) {
    (
        &record["student"],
        &record["score"],
        record["cases"].as_array().unwrap().iter().map(|case| &case["verdict"]).collect(),
    )
}

fn fits_labels(records: &[Value], exercise: &str, labels: &str) {
    let labels = std::fs::read_to_string(repo(labels)).unwrap();
    let labels: Vec<Vec<&str>> = labels
        .lines()
        .map(|line| line.split('\t').collect::<Vec<_>>())
        .filter(|row| row[0] == exercise)
        .collect();
    assert_eq!(labels.len(), records.len());
    let mut misnamed = Vec::new();
    for row in &labels {
        let (id, label, mistakes) = (row[1], row[4], row[5]);
        let record = records.iter().find(|record| record["student"] == id).unwrap();
        assert_eq!(record["score"] == 100.0, label == "correct", "{id} is {label}: {:?}", marks(record));
        if mistakes != "-" && mistakes.split('|').all(|mistake| record["mistakes"][0] != mistake) {
            misnamed.push(format!("{id} is named {}, not {mistakes}", record["mistakes"]));
        }
    }
    assert!(misnamed.len() * 10 <= labels.iter().filter(|row| row[5] != "-").count(), "{misnamed:#?}");
}

fn holds(exercise: &str) {
    require!(every language);
    let records = grade("corpus", exercise, &["--jobs", "1"]);
    fits_labels(&records, exercise, "tests/corpus/labels.tsv");
    for (warm, cold) in records.iter().zip(&grade("corpus", exercise, &["--cold", "--jobs", "16"])) {
        assert_eq!(marks(warm), marks(cold));
    }
    fits_labels(
        &grade("samples/second-corpus", exercise, &[]),
        exercise,
        &format!("tests/samples/second-corpus/{exercise}.tsv"),
    );
}

#[test]
fn hanoi() {
    holds("hanoi");
}

#[test]
fn maze() {
    holds("maze");
}

#[test]
fn blobs() {
    holds("blobs");
}

#[test]
fn sudoku() {
    holds("sudoku");
}
