//! `grade` and `demo`.

use serde_json::json;

use crate::support::blobs::{joins_corners, right};
use crate::support::{LANGUAGES, Run, TestDir, assert_full_marks};

#[test]
fn the_demo_grades_a_mixed_class() {
    require!(every language);
    let results = TestDir::new().run(["demo", "--out", "out", "--format", "json"]).exits(0).json();
    let records = results["submissions"].as_array().unwrap();
    assert!(
        records.len() >= 20
            && records.iter().any(|record| record["score"] == 100.0)
            && records.iter().any(|record| record["score"] == 0.0)
    );
    assert!(LANGUAGES.iter().all(|language| records.iter().any(|record| record["language"] == *language)));
}

#[test]
fn one_students_trouble_stays_in_their_row() {
    require!("python");
    let dir = TestDir::new();
    dir.small_exercise("[limits]\ncpu_seconds = 0.2\n")
        .write("hw/fixtures/third.in", "1 1 0 0 0 0 1\n")
        .write("hw/fixtures/fourth.in", "1 1 1 1 1 1 1 1\n");
    dir.write("class/right/count.py", right())
        .write("class/crash.py", "input()\n1 / 0\n")
        .write("class/endless.py", "input()\nwhile True: pass\n");
    dir.write("class/junk/essay.bin", [0u8, 159, 146, 150]);
    std::fs::create_dir(dir.path("class/empty")).unwrap();
    let run = dir.run(["grade", "hw", "class", "--format", "json"]).exits(3);
    assert_full_marks(&run.record("right"));
    let verdicts = |student| {
        run.record(student)["cases"]
            .as_array()
            .unwrap()
            .iter()
            .map(|case| case["verdict"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(verdicts("crash"), ["runtime-error"; 4]);
    assert_eq!(verdicts("endless"), ["timeout"; 4]);
    for (student, status) in [("junk", "needs-review"), ("empty", "missing")] {
        assert_eq!(
            (&run.record(student)["status"], &run.record(student)["score"]),
            (&json!(status), &json!(null))
        );
    }
    assert_eq!(dir.read("gradewright-results/results.json"), run.stdout);
    assert_eq!(dir.read("gradewright-results/grades.csv").lines().count(), 6);
    assert!(dir.read("gradewright-results/feedback/crash.txt").contains("ZeroDivisionError"));
}

#[test]
fn bad_input_is_exit_two_with_the_cause() {
    let dir = TestDir::new();
    dir.small_exercise("").small_class(1).write("notes/plan.txt", "mine");
    dir.run(["grade", "hw", "absent"]).refuses(&["absent"]);
    dir.run(["grade", "class", "hw"]).refuses(&["`gradewright grade hw class`"]);
    dir.run(["grade", "hw", "class", "--out", "notes"]).refuses(&["notes", "not empty"]);
    Run::of(dir.command(["grade", "hw", "class"]).env("GRADEWRIGHT_SANDBOX", "none"))
        .refuses(&["--no-sandbox", "container"]);
    dir.write("hw/fixtures/ragged.in", "1 0\n1 0 7\n").run(["grade", "hw", "class"]).refuses(&["ragged.in"]);
    assert!(!dir.path("gradewright-results").exists());
}

#[test]
fn code_without_recursion_or_with_a_forbidden_loop_is_capped() {
    require!("python");
    let dir = TestDir::new();
    dir.small_exercise("points = 20\n[code]\ncap = 0.25\n")
        .write("table.py", "print({5: 3, 3: 2}[len(input().split())])\n")
        .write("flood.py", right());
    let record = dir.check("hw", "table.py", &[]);
    assert_eq!((&record["score"], &record["mistakes"]), (&json!(5.0), &json!(["not-recursive"])));
    assert_full_marks(&dir.check("hw", "table.py", &["--set", "code.recursion=optional"]));
    assert_full_marks(&dir.check("hw", "flood.py", &["--set", "code.forbid=while"]));
    let record = dir.check("hw", "flood.py", &["--set", "code.forbid=[\"for\"]"]);
    assert_eq!(
        (&record["score"], &record["mistakes"][0], &record["hints"][0]["location"]["line"]),
        (&json!(5.0), &json!("forbidden-construct"), &json!(6))
    );
}

#[test]
fn a_secret_seed_defeats_memorised_answers() {
    require!("python");
    let dir = TestDir::new();
    let cases = dir.run(["show", "blobs", "--format", "json"]).json()["exercises"][0]["cases"].take();
    dir.write(
        "memory.py",
        format!(
            "import sys\ntext = sys.stdin.read()\n\
     print(next((case['expected'] for case in {cases} if case['input'] == text), 99))\n"
        ),
    );
    assert_full_marks(&dir.check("blobs", "memory.py", &["--set", "code.recursion=optional"]));
    let record =
        dir.check("blobs", "memory.py", &["--set", "code.recursion=optional", "--seed", "not yours"]);
    assert!(
        record["score"].as_f64().unwrap() < 100.0
            && record["cases"]
                .as_array()
                .unwrap()
                .iter()
                .all(|case| (case["verdict"] == "pass") != (case["hidden"] == true))
    );
}

#[test]
fn a_setting_is_suggested_when_most_of_the_class_needs_it() {
    require!("python");
    let dir = TestDir::new();
    for student in ["s1", "s2", "s3"] {
        dir.write(&format!("class/{student}.py"), joins_corners());
    }
    assert!(dir.run(["grade", "blobs", "class"]).exits(0).stdout.contains("puzzle.connectivity=8"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_that_fails_only_when_warm_is_graded_cold() {
    require!("python");
    let dir = TestDir::new();
    // Only a forked copy has a parent that runs the same program.
    let fails_when_warm = format!(
        "import os
is_warm = os.readlink(f'/proc/{{os.getppid()}}/exe') == os.readlink('/proc/self/exe')
with open({:?}, 'a') as log:
    log.write('warm ' if is_warm else 'cold ')
assert not is_warm
",
        dir.path("starts.log")
    );
    dir.small_exercise("").write("blobs.py", fails_when_warm + &right());
    assert_full_marks(&dir.check("hw", "blobs.py", &["--no-sandbox"]));
    let starts = dir.read("starts.log");
    assert!(starts.starts_with("warm warm cold ") && starts.ends_with("cold cold "), "{starts}");
}

#[test]
fn work_that_fits_no_exercise_is_reviewed_and_not_called_missing() {
    require!("python");
    let dir = TestDir::new();
    dir.small_exercise("")
        .write("assignment.toml", "exercises = [{ exercise = \"hw\" }, { exercise = \"hanoi\" }]\n");
    let extras = [
        ("pdf", "hanoi.pdf", "%PDF-1.4"),
        ("other", "q2.cs", "void F() { int n = 1; }"),
        ("nothing", "hanoi/README.md", "f(n) = 1"),
    ];
    for (student, file, text) in extras {
        dir.write(&format!("class/{student}/blobs.py"), right())
            .write(&format!("class/{student}/{file}"), text);
    }
    let run = dir.run(["grade", ".", "class", "--format", "json"]).exits(3);
    assert_eq!(
        ["pdf", "other", "nothing"].map(|student| run.record(student)["status"].clone()),
        ["needs-review", "needs-review", "missing"]
    );
}
