//! A second run: what it redoes, what it tells, and what it never loses.

use std::process::Stdio;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::TestDir;
use crate::support::blobs::{joins_corners, right, without_timings};

const GRADE: [&str; 5] = ["grade", "hw", "class", "--out", "out"];

fn results(dir: &TestDir) -> Value {
    serde_json::from_str(&dir.read("out/results.json")).unwrap()
}

#[test]
fn three_hundred_unchanged_submissions_start_no_program() {
    require!("python");
    let dir = TestDir::new();
    dir.small_exercise("");
    let log = format!("open({:?}, 'a').write('x')\n", dir.path("starts.log"));
    for number in 0..300 {
        dir.write(&format!("class/s{number}.py"), format!("{log}{}", right()));
    }
    let starts = |flags: &[&str]| {
        dir.write("starts.log", "").run([&GRADE[..], &["--no-sandbox"], flags].concat()).exits(0);
        dir.read("starts.log").len()
    };
    // Each is started for two cases, and twice more to watch its recursion.
    assert_eq!([starts(&[]), starts(&[]), starts(&["--student", "s7"])], [1200, 0, 4]);
    assert_eq!(results(&dir)["submissions"].as_array().unwrap().len(), 300);
}

#[test]
fn moved_marks_are_told_with_their_cause_lowered_first() {
    require!("python");
    let dir = TestDir::new();
    dir.small_exercise("").small_class(3).run(GRADE).exits(0);
    let told = dir
        .write("class/s002.py", right())
        .write("class/s001.py", joins_corners())
        .run(GRADE)
        .exits(0)
        .stdout;
    let moves: Vec<&str> =
        told.lines().skip_while(|line| !line.contains("moved since")).skip(1).map(str::trim).collect();
    assert_eq!(
        moves,
        [
            "lowered s001, hw: 100 → 50, because the submission changed",
            "raised  s002, hw: 50 → 100, because the submission changed"
        ]
    );
    assert!(
        dir.small_exercise("points = 10\n")
            .run(GRADE)
            .stdout
            .contains("s000, hw: 100 → 10, because the exercise changed")
    );
}

#[test]
fn overrides_survive_settle_reviews_and_are_flagged_when_stale() {
    require!("python");
    let dir = TestDir::new();
    dir.small_exercise("").small_class(1).write("class/s001.pdf", "%PDF-1.4").run(GRADE).exits(3);
    let entered =
        "student,exercise,score,comment\ns000,hw,80,Copied in part\nS001,blobs,17.5,Marked on paper\n";
    dir.write("out/overrides.csv", entered).run(GRADE).exits(0);
    let record = |index: usize| results(&dir)["submissions"][index].clone();
    assert_eq!((&record(1)["status"], &record(1)["score"]), (&json!("graded"), &json!(17.5)));
    assert_eq!(
        record(0)["override"],
        json!({"score": 80.0, "comment": "Copied in part", "grader_score": 100.0, "stale": false})
    );
    for _ in 0..2 {
        dir.write("class/s000.py", joins_corners()).run(GRADE).exits(0);
        assert_eq!((&record(0)["score"], &record(0)["override"]["stale"]), (&json!(80.0), &json!(true)));
    }
    assert_eq!(dir.read("out/overrides.csv"), entered);
    for (line, cause) in
        [("s00,hw,1,", "`s00`"), ("s000,maze,1,", "`maze`"), ("s000,hw,101,", "from 0 to 100")]
    {
        dir.write("out/overrides.csv", format!("student,exercise,score,comment\n{line}\n"))
            .run(GRADE)
            .refuses(&["overrides.csv, line 2", cause]);
    }
}

#[test]
fn a_second_run_at_once_is_refused() {
    let dir = TestDir::new();
    dir.small_exercise("").small_class(1).write("out/.gradewright-results", "");
    let held = std::fs::File::open(dir.path("out/.gradewright-results")).unwrap();
    held.lock().unwrap();
    dir.run(GRADE).refuses(&["already running"]);
}

#[test]
fn killing_a_run_at_twenty_moments_loses_nothing() {
    require!("python");
    let dir = TestDir::new();
    dir.small_exercise("").small_class(6);
    let began = Instant::now();
    dir.run(GRADE).exits(0);
    let length = began.elapsed();
    dir.write("out/overrides.csv", "student,exercise,score,comment\ns002,hw,75,Kept\n").run(GRADE).exits(0);
    let (before, grades) = (without_timings(results(&dir)), dir.read("out/grades.csv"));
    let mut lot = 20_261_225_u64;
    let mut killed = 0;
    for _ in 0..20 {
        lot = lot.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let mut child =
            dir.command(GRADE).arg("--no-cache").stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(length.min(Duration::from_secs(2)).mul_f64((lot >> 54) as f64 / 1024.0));
        child.kill().unwrap();
        killed += usize::from(!child.wait().unwrap().success());
        assert_eq!(
            (without_timings(results(&dir)), dir.read("out/grades.csv")),
            (before.clone(), grades.clone())
        );
    }
    assert!(killed > 0);
    assert!(dir.run(GRADE).exits(0).stdout.contains("No mark moved"));
    assert_eq!(
        (without_timings(results(&dir)), std::fs::read_dir(dir.path("out/records")).unwrap().count()),
        (before, 7)
    );
}

/// A limit on file size fails a write in the middle, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_earlier_results_whole() {
    require!("python");
    let dir = TestDir::new();
    dir.small_exercise("").small_class(12).run(GRADE).exits(0);
    let before = dir.read("out/results.json");
    let mut limited = std::process::Command::new("sh");
    limited
        .args(["-c", "trap '' XFSZ; ulimit -f 4; exec \"$@\"", "sh", crate::support::BINARY])
        .args(GRADE)
        .arg("--reveal-hidden")
        .current_dir(dir.path(""));
    crate::support::Run::of(&mut limited).refuses(&["cannot write"]);
    assert_eq!(dir.read("out/results.json"), before);
    assert!(dir.run(GRADE).exits(0).stderr.contains("12 unchanged"));
}

#[test]
fn marks_meant_for_one_thing_never_reach_another() {
    require!("python");
    let dir = TestDir::new();
    dir.small_exercise("")
        .small_class(2)
        .write("export.csv", "Student,ID,Section,hw (8)\nOne,s000,A,\nTwo,s001,A,\n");
    dir.run([&GRADE[..], &["--student", "s000"]].concat()).exits(0);
    dir.run(["gradebook", "out", "export.csv", "--missing", "zero"]).refuses(&["lacks 1 student"]);
    dir.write("out/overrides.csv", "student,exercise,score,comment\ns000,,15,\n").run(GRADE).exits(0);
    dir.run(["grade", "hanoi", "class", "--out", "out"]).refuses(&["line 2", "not for hanoi"]);
    dir.small_exercise("points = 20\n").run(GRADE).refuses(&["line 2", "was out of 100"]);
}

#[test]
fn a_stale_expected_output_stops_the_run() {
    require!("python");
    let dir = TestDir::new();
    dir.small_exercise("compare = \"tokens\"\n")
        .small_class(1)
        .write("hw/fixtures/corner.out", "2\n")
        .run(GRADE)
        .exits(0);
    dir.run([&GRADE[..], &["--set", "puzzle.connectivity=8"]].concat()).refuses(&["corner.out", "--write"]);
    dir.run(["init", "sum"]).exits(0);
    dir.write("sum/fixtures/nines.out", "35\n")
        .run(["grade", "sum", "class", "--out", "other"])
        .refuses(&["nines.out"]);
}
