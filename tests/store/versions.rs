//! Files that a released version wrote still open whole. Never edit `tests/stored`: add a folder for a new
//! version.

use serde_json::Value;

use crate::support::blobs::without_timings;
use crate::support::{TestDir, assert_full_marks, repo};

fn version_one() -> TestDir {
    let dir = TestDir::new();
    dir.copy(&repo("tests/stored/v1"), ".");
    dir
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
    let dir = version_one();
    dir.run(["gradebook", "results", "export.csv", "--output", "new.csv"]).exits(0);
    assert_eq!(dir.read("new.csv"), dir.read("upload.csv"));
}

#[test]
fn a_shard_of_version_one_merges_into_the_same_results() {
    let dir = version_one();
    let merged = dir.run(["merge", "shard", "--out", "merged", "--format", "json"]).exits(3).json();
    assert!(keeps(&merged, &serde_json::from_str(&dir.read("shard/results.json")).unwrap()), "{merged:#}");
}

#[test]
fn an_assignment_of_version_one_gives_the_same_marks() {
    require!("python");
    let said = version_one().run(["grade", "assignment", "download", "--out", "results"]).exits(0).stdout;
    assert!(said.contains("No mark moved"), "{said}");
}

/// Grades a stored class again, into its stored results.
#[track_caller]
fn assert_no_mark_moves(sample: &str) -> TestDir {
    let dir = TestDir::new();
    dir.copy(&repo(&format!("tests/stored/{sample}")), ".");
    let said = dir.run(["grade", "assignment", "class", "--out", "results", "--no-cache"]).exits(0).stdout;
    assert!(said.contains("No mark moved"), "{said}");
    dir
}

#[test]
fn exercises_with_their_own_drivers_give_the_marks_of_version_one() {
    require!(every language);
    let dir = assert_no_mark_moves("exercises-v1");
    dir.run(["verify", "assignment/sum"]).exits(0);
    assert_full_marks(&dir.check("handout/.gradewright", "class/python/ackermann.py", &[]));
}

#[test]
fn contracts_and_function_cases_keep_their_marks_and_their_results_stay_whole() {
    require!("python");
    assert_no_mark_moves("contracts-v1");
    let dir = TestDir::new();
    dir.copy(&repo("tests/stored/contracts-v1"), ".");
    let mut merged = dir.run(["merge", "shard", "--out", "merged", "--format", "json"]).exits(0).json();
    // The two students differ by one slip. Likeness is not stored, but worked out as the results are read.
    for record in merged["submissions"].as_array_mut().unwrap() {
        record["flags"].as_array_mut().unwrap().retain(|flag| flag != "similar");
    }
    let stored: Value = serde_json::from_str(&dir.read("shard/results.json")).unwrap();
    assert!(stored["submissions"][0]["contract"].is_object());
    assert!(keeps(&merged, &stored), "{merged:#}");
}

#[test]
fn slips_and_credit_keep_their_marks_and_their_results_stay_whole() {
    require!("python");
    assert_no_mark_moves("slips-v1");
    let dir = TestDir::new();
    dir.copy(&repo("tests/stored/slips-v1"), ".");
    let merged = dir.run(["merge", "shard", "--out", "merged", "--format", "json"]).exits(0).json();
    let stored: Value = serde_json::from_str(&dir.read("shard/results.json")).unwrap();
    assert!(stored["submissions"][0]["slip"].is_object());
    assert!(keeps(&merged, &stored), "{merged:#}");
    assert!(dir.read("merged/feedback/s1.txt").contains("One small change on line 2"));
}

#[test]
fn records_with_calls_stay_whole_and_still_play() {
    let dir = TestDir::new();
    dir.copy(&repo("tests/stored/traces-v1"), ".");
    let merged = dir.run(["merge", "shard", "--out", "merged", "--format", "json"]).exits(0).json();
    assert!(keeps(&merged, &serde_json::from_str(&dir.read("shard/results.json")).unwrap()), "{merged:#}");
    assert!(dir.read("merged/feedback/s2.html").contains("Your calls on b"));
}

#[test]
fn a_rubric_and_its_marks_keep_their_scores_and_flags() {
    require!("python");
    let dir = assert_no_mark_moves("marks-v1");
    let stored = std::fs::read_to_string(repo("tests/stored/marks-v1/results/results.json")).unwrap();
    let [stored, regraded]: [Value; 2] =
        [stored, dir.read("results/results.json")].map(|text| serde_json::from_str(&text).unwrap());
    assert_eq!(stored["submissions"][1]["marking"]["marks"][0]["stale"], true);
    assert!(keeps(&regraded, &without_timings(stored)), "{regraded:#}");
}

#[test]
fn a_signed_override_of_version_one_keeps_its_meaning_with_a_warning() {
    require!("python");
    let dir = version_one();
    let entered = dir.read("results/overrides.csv");
    let (header, rows) = entered.split_once('\n').unwrap();
    let mut cells: Vec<String> = rows.splitn(4, ',').map(String::from).collect();
    cells[2].insert(0, '+');
    dir.write("results/overrides.csv", format!("{header}\n{}", cells.join(",")));
    let said = dir.run(["gradebook", "results", "export.csv", "--output", "new.csv"]).exits(0).stderr;
    assert!(said.contains("remove the sign"), "{said}");
    assert_eq!(dir.read("new.csv"), dir.read("upload.csv"));
    for _ in 0..2 {
        let run = dir.run(["grade", "assignment", "download", "--out", "results"]).exits(0);
        assert!(run.stdout.contains("No mark moved") && run.stderr.contains("remove the sign"), "{run:#?}");
    }
}

#[test]
fn a_newer_format_is_refused_and_left_alone() {
    let dir = version_one();
    let newer = dir.read("results/records/run.json").replacen("\"version\":1", "\"version\":2", 1);
    dir.write("results/records/run.json", &newer)
        .run(["grade", "assignment", "download", "--out", "results"])
        .refuses(&["version 2", "Upgrade"]);
    assert_eq!(dir.read("results/records/run.json"), newer);
}

/// The first sample tells by its message that a case was stopped early, and the second by a key.
#[test]
fn cases_that_were_stopped_early_stay_whole_in_both_forms() {
    let feedback = ["hangs-v1/by-message", "hangs-v1/by-key"].map(|sample| {
        let dir = TestDir::new();
        dir.copy(&repo(&format!("tests/stored/{sample}")), "shard");
        let merged = dir.run(["merge", "shard", "--out", "merged", "--format", "json"]).exits(0).json();
        assert!(
            keeps(&merged, &serde_json::from_str(&dir.read("shard/results.json")).unwrap()),
            "{merged:#}"
        );
        dir.read("merged/feedback/s1.txt")
    });
    assert!(feedback[0].contains("stopped early"), "{}", feedback[0]);
    assert_eq!(feedback[0], feedback[1]);
}
