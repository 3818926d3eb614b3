//! A change at the desk loses no comment, and makes no points count twice.

use serde_json::{Value, json};

use super::client::Desk;
use crate::support::TestDir;
use crate::support::lms::{PDF, assert_holds};

const GRADE: [&str; 7] = ["grade", "hw", "class", "--out", "out", "--format", "json"];

/// Two students with no code, so that nothing has to be run.
fn open_desk() -> (TestDir, Desk) {
    let dir = TestDir::new();
    dir.write("hw/exercise.toml", "extends = 'blobs'\npoints = 20\nrubric.style.points = 4\n");
    dir.write("class/s1.pdf", PDF).write("class/s2.pdf", PDF).run(GRADE).exits(3);
    let desk = Desk::start(&dir);
    (dir, desk)
}

fn send(desk: &Desk, students: &[&str], change: Value) -> (u16, String) {
    let students = Vec::from_iter(students.iter().map(|id| json!({"stem": id, "version": desk.version(id)})));
    let edit = json!({"exercise": 0, "students": students, "change": change});
    desk.post("students/s1.html", Some(&format!("http://{}", desk.host)), &edit)
}

fn add(desk: &Desk, students: &[&str], entry: Value) {
    let (status, response) = send(desk, students, json!({"add": [entry]}));
    assert_eq!(status, 200, "{response}");
}

/// The points and the comment of each of a student's marks, after a regrade.
fn marks_of(dir: &TestDir, student: &str) -> Value {
    let record = dir.run(GRADE).exits(3).record(student);
    let marks = record["marking"]["marks"].as_array().unwrap();
    marks.iter().map(|mark| json!([mark["points"], mark["comment"]])).collect()
}

#[test]
fn new_points_for_a_criterion_or_none_leave_its_comments() {
    let (dir, desk) = open_desk();
    for (points, comment) in [("3", "Names"), ("2", "Dense"), ("2", "Dense"), ("1", "")] {
        add(&desk, &["s1"], json!({"criterion": "style", "points": points, "comment": comment}));
    }
    assert_eq!(marks_of(&dir, "s1"), json!([[null, "Names"], [1.0, "Dense"]]));
    assert_eq!(send(&desk, &["s1"], json!({"unscore": "style"})).0, 200);
    assert_eq!(marks_of(&dir, "s1"), json!([[null, "Names"], [null, "Dense"]]));
}

#[test]
fn a_groups_adjustment_counts_once_for_each_member() {
    let (dir, desk) = open_desk();
    dir.write("out/marks/m2.csv", "student,criterion,points,comment\ns2,,-1,Slow\n");
    add(&desk, &["s1"], json!({"points": "-2", "comment": "Off", "file": "a.py", "line": 2}));
    for (points, comment) in [("-2", "Off"), ("-3", "Slow"), ("-1", "Slow")] {
        add(&desk, &["s1", "s2"], json!({"points": points, "comment": comment}));
    }
    for student in ["s1", "s2"] {
        assert_eq!(marks_of(&dir, student), json!([[-2.0, "Off"], [-1.0, "Slow"]]), "{student}");
    }
    assert_holds(send(&desk, &[], json!({"add": [{"comment": "Lost"}]})).1, &["409", "at least one"]);
}

#[test]
fn a_second_fix_replaces_the_first_and_no_part_of_its_diff_is_a_formula() {
    let (dir, desk) = open_desk();
    let diff = "--- a.py\n-x;=1+1\n\n+y;'-'\t@z";
    add(&desk, &["s1"], json!({"points": "-3", "comment": "One", "fix": "--- a.py"}));
    add(&desk, &["s1"], json!({"points": "-2", "comment": "Two", "fix": diff}));
    assert_eq!(marks_of(&dir, "s1"), json!([[-2.0, "Two"]]));
    assert_holds(dir.read("out/marks/m1.csv"), &["'--- a.py\n'-x;'=1+1\n\n'+y;''-'\t'@z"]);
    assert_eq!(dir.run(GRADE).record("s1")["marking"]["marks"][0]["fix"], diff);
}

#[test]
fn points_are_saved_as_they_were_typed() {
    let (dir, desk) = open_desk();
    dir.write("out/marks/m1.csv", "student;criterion;points\n");
    for _ in 0..2 {
        add(&desk, &["s1"], json!({"points": "1.125", "comment": "Eighths"}));
    }
    assert_eq!(marks_of(&dir, "s1"), json!([[1.125, "Eighths"]]));
}
