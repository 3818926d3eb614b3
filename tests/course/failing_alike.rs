//! A class that fails alike is reported first, and its marks are not uploaded unasked.

use crate::support::lms::{RIGHT, assert_holds};
use crate::support::{Course, Run, TestDir};

/// Counts the cells, which on these cases is right although it has no recursion.
const FLAT: &[u8] = b"import sys\nprint('Blobs:', sys.stdin.read().count('1'))\n";

fn class(settings: &str, programs: &[&[u8]]) -> TestDir {
    let cases = [("two", "1 0\n0 1\n"), ("three", "1 0 0\n0 1 0\n0 0 1\n"), ("apart", "1 0 1 0\n0 0 0 1\n")];
    let dir = Course::new("blobs").settings("points = 20").settings(settings).cases(&cases).create();
    let mut export = "Student,ID,Section,hw (8)\n".to_owned();
    for (number, program) in (101..).zip(programs) {
        dir.write(&format!("class/student_{number}_9{number}_blobs.py"), program);
        export += &format!("Student,{number},A,\n");
    }
    dir.write("export.csv", export);
    dir
}

fn grade(dir: &TestDir, flags: &[&str]) -> Run {
    dir.run([&["grade", "hw", "class", "--out", "results"], flags].concat())
}

fn gradebook(dir: &TestDir, flags: &[&str]) -> Run {
    dir.run([&["gradebook", "results", "export.csv", "--output", "upload.csv"], flags].concat())
}

/// The lines before the table of marks, as one.
fn opening(run: &Run) -> String {
    run.stdout.split("Score /").next().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_setting_comes_first_and_the_upload_waits() {
    require!("python");
    let dir = class("puzzle.connectivity = 8", &[RIGHT; 5]);
    let words = ["5 of 5 students get under a fifth", "--set puzzle.connectivity=4"];
    let said = opening(&grade(&dir, &[]).exits(0));
    assert!(said.starts_with("The class fails alike"), "{said}");
    assert_holds(said, &words);
    assert_holds(dir.read("results/index.html").split("Needs your attention").next().unwrap(), &words);
    let as_json = grade(&dir, &["--format", "json"]);
    assert_eq!(as_json.record("101")["score"], 0.0);
    assert_holds(as_json.stderr, &words);

    gradebook(&dir, &[]).refuses(&[words[0], words[1], "--accept-low-marks"]);
    assert!(!dir.path("upload.csv").exists());
    gradebook(&dir, &["--accept-low-marks"]).exits(0);
    assert_holds(dir.read("upload.csv"), &["101,A,0"]);

    for shard in ["1", "2"] {
        dir.run(["grade", "hw", "class", "--shard", &format!("{shard}/2"), "--out", shard]).exits(0);
    }
    assert_holds(opening(&dir.run(["merge", "1", "2", "--out", "merged"])), &words);

    // A mark that the instructor entered is meant.
    dir.write("results/overrides.csv", "student,score\n101,0\n");
    gradebook(&dir, &[]).exits(0);
}

#[test]
fn it_takes_five_students_four_fifths_of_the_class_and_one_reason() {
    require!("python");
    let crash: &[u8] = b"rows = int(input())\n";
    let is_noticed = |programs: &[&[u8]]| {
        let dir = class("", programs);
        let said = opening(&grade(&dir, &[]));
        said.contains("fails alike").then_some(said)
    };
    let said = is_noticed(&[crash, crash, crash, crash, crash, RIGHT]).unwrap();
    assert_holds(said, &["5 of 6 students", "gradewright init blobs DIR --from SUBMISSIONS"]);
    assert_eq!(is_noticed(&[crash; 4]), None);
    assert_eq!(is_noticed(&[crash, crash, crash, crash, crash, RIGHT, FLAT]), None);
    let endless = b"def f(x): f(x)\nf(input())\n";
    assert_eq!(is_noticed(&[crash, crash, b"print(", b"print(", endless, endless]), None);
}

#[test]
fn a_cap_and_a_class_in_review_are_named() {
    require!("python");
    let dir = class("code.cap = 0.0", &[FLAT; 5]);
    assert_holds(opening(&grade(&dir, &[])), &["--set code.recursion=optional"]);

    let dir = class("", &[b"print len(raw_input())\n".as_slice(); 5]);
    assert_holds(opening(&grade(&dir, &[]).exits(3)), &["5 of 5 students need review", "Python 2"]);
    assert_ne!(gradebook(&dir, &[]).code, 2);
}
