//! Files that a released version wrote still open whole. Never edit `tests/stored`: add a folder for a new version.

use serde_json::Value;

use crate::support::{Desk, has, repo};

fn version_one() -> Desk {
    let desk = Desk::new();
    desk.copy(&repo("tests/stored/v1"), ".");
    desk
}

/// Whether `new` has all that `old` has. Keys may be added, never changed.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn results_and_overrides_of_version_one_reach_the_gradebook() {
    let desk = version_one();
    desk.run(["gradebook", "results", "export.csv", "--output", "new.csv"]).exits(0);
    assert_eq!(desk.read("new.csv"), desk.read("upload.csv"));
}

#[test]
fn a_shard_of_version_one_merges_into_the_same_results() {
    let desk = version_one();
    let merged = desk.run(["merge", "shard", "--out", "merged", "--format", "json"]).exits(3).json();
    assert!(keeps(&merged, &serde_json::from_str(&desk.read("shard/results.json")).unwrap()), "{merged:#}");
}

#[test]
fn an_assignment_of_version_one_gives_the_same_marks() {
    if !has("python") {
        return;
    }
    let said = version_one().run(["grade", "assignment", "download", "--out", "results"]).exits(0).stdout;
    assert!(said.contains("No mark moved"), "{said}");
}

#[test]
fn a_newer_format_is_refused_and_left_alone() {
    let desk = version_one();
    let newer = desk.read("results/records/run.json").replacen("\"version\":1", "\"version\":2", 1);
    desk.write("results/records/run.json", &newer)
        .run(["grade", "assignment", "download", "--out", "results"])
        .refuses(&["version 2", "Upgrade"]);
    assert_eq!(desk.read("results/records/run.json"), newer);
}
