//! Courses that were not written for the grader are graded from a few lines of TOML.

use crate::support::{TestDir, assert_full_marks, has, repo};

#[test]
fn right_submissions_get_full_marks_and_the_wrong_one_its_mistake() {
    let labels = std::fs::read_to_string(repo("tests/samples/courses/labels.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = labels.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows.len(), 9);
    for row in rows {
        let [course, _, language, _, mistake, _] = row[..] else { panic!("{row:?}") };
        if !has(language) {
            continue;
        }
        let dir = TestDir::new();
        dir.copy(&repo(&format!("tests/samples/courses/{course}")), ".");
        let run = dir.run(["grade", "exercise", "class", "--format", "json"]).exits(0);
        assert_full_marks(&run.record("right-1"));
        assert_full_marks(&run.record("right-2"));
        let wrong = run.record("wrong-1");
        assert!(wrong["score"].as_f64() < wrong["max_score"].as_f64(), "{course}: {wrong:#}");
        if mistake != "-" {
            assert_eq!(wrong["mistakes"][0], mistake, "{course}: {:#}", wrong["mistakes"]);
        }
    }
}
