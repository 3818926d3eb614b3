//! Marks by people: the rubric, the markers' files and overrides, from a row to the upload.

use std::io::Read;

use serde_json::{Value, json};

use crate::support::lms::{HALF, PDF, RIGHT, assert_holds, grade, setup, standings, zip};
use crate::support::{Run, TestDir};

const HEADER: &str = "student,exercise,criterion,points,comment,file,line";
const OVERRIDES: &str = "student,exercise,score,comment";
const RUBRIC: &str = "points = 20\nrubric.style = { points = 4, description = 'Clear names' }\n";

/// The exercise `lab`, with 20 points for its cases and 4 for style.
fn with_rubric() -> TestDir {
    let dir = setup();
    dir.write("lab/exercise.toml", dir.read("lab/exercise.toml") + RUBRIC);
    dir
}

fn mark(dir: &TestDir, marker: &str, rows: &str) {
    dir.write(&format!("results/marks/{marker}.csv"), format!("{HEADER}\n{rows}\n"));
}

fn regrade(dir: &TestDir) -> Run {
    grade(dir, "lab", "class", &[])
}

fn unzipped(dir: &TestDir, path: &str) -> Vec<(String, String)> {
    let mut archive = zip::ZipArchive::new(std::fs::File::open(dir.path(path)).unwrap()).unwrap();
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let (mut file, mut text) = (archive.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        files.push((file.name().unwrap().into_owned(), text));
    }
    files
}

#[test]
fn marks_come_before_lateness_and_reach_the_upload_and_its_feedback() {
    require!("python");
    let dir = with_rubric();
    let deadline = "[deadline]\ndue = '2026-03-06 23:59'\nzone = 'UTC'\npenalty = 0.1\n";
    dir.write("hw/assignment.toml", format!("exercises = [{{ exercise = '../lab' }}]\n{deadline}"))
        .write("class/one_LATE_101_9001_blobs.py", RIGHT)
        .write("class/two_102_9002_blobs.py", HALF)
        .write("export.csv", "Student,ID,Section,lab (8)\nPoints Possible,,,24\nOne,101,A,\nTwo,102,A,\n");
    let run = grade(&dir, "hw", "class", &[]).exits(3);
    assert_eq!(standings(&run), ["101 needs-review", "102 needs-review"]);
    let waiting = ["waiting for a marker", "Cases: 10 / 20", "worth 10 points", "not yet marked: style"];
    assert_holds(dir.read("results/feedback/102.txt"), &waiting);

    mark(&dir, "marker-a", "101,lab,style,2,Short names,,\n101,lab,,-2,A global grid,,2\n102,,style,4,,,");
    mark(&dir, "marker-b", "102,lab,,+3,Good tests,,\n102,lab,,,See me,,");
    dir.run(["gradebook", "results", "export.csv"]).exits(0);
    assert_holds(dir.read("results/upload.csv"), &["One,101,A,18\n", "Two,102,A,17\n"]);
    assert_holds(dir.read("results/grades.csv"), &["18,18,graded,true,Short names / A global grid"]);
    let feedback = unzipped(&dir, "results/feedback.zip");
    let told = ["18 / 24", "style: 2 / 4 (Clear names)", "-2: A global grid (blobs.py, line 2)", "cost 2 p"];
    assert_holds(&feedback[0].1, &told);
    assert_holds(&feedback[1].1, &["17 / 24", "+3: Good tests", "See me"]);
    let page = dir.read("results/feedback/101.html");
    assert!(page.contains("A global grid\n</em>") && !(page + &feedback[0].1).contains("marker-a"));

    let run = grade(&dir, "hw", "class", &[]).exits(0);
    assert_eq!(standings(&run), ["101 18", "102 17"]);
    assert_holds(run.stderr, &["2 unchanged", "because the markers' rows changed"]);
}

#[test]
fn markers_who_disagree_are_shown_and_not_averaged() {
    let dir = with_rubric();
    dir.write("class/s1.pdf", PDF);
    mark(&dir, "m1", "s1,lab,cases,10,,,\ns1,lab,style,4,Lovely,,");
    mark(&dir, "m2", "s1,lab,style,1,,,");
    let record = regrade(&dir).exits(3).record("s1");
    assert_eq!((&record["score"], &record["marking"]["rubric"][0]["disputed"]), (&Value::Null, &json!(true)));
    for file in ["index.html", "students/s1.html", "grades.csv"] {
        assert_holds(dir.read(&format!("results/{file}")), &["on style, m1 gives 4 and m2 gives 1"]);
    }
    let feedback = dir.read("results/feedback/s1.txt");
    assert!(!["m1", "Lovely", "disagree"].iter().any(|it| feedback.contains(it)), "{feedback}");
    mark(&dir, "m2", "s1,lab,style,4,,,");
    assert_eq!(standings(&regrade(&dir).exits(0)), ["s1 14"]);
}

#[test]
fn a_mark_is_flagged_once_the_work_changes_even_inside_a_document() {
    let dir = with_rubric();
    dir.write("class/s1/work.zip", zip(&[("report.pdf", PDF)]));
    regrade(&dir).exits(3);
    mark(&dir, "m1", "s1,lab,cases,10,,,\ns1,lab,style,4,,,");
    let stale = || {
        let marks = regrade(&dir).exits(0).record("s1")["marking"]["marks"].take();
        [0, 1].map(|row| marks[row]["stale"] == true)
    };
    dir.write("class/s1/work.zip", zip(&[("report.pdf", b"%PDF-1.5\n")]));
    assert_eq!([stale(), stale()], [[true; 2]; 2]);
    assert_holds(dir.read("results/index.html"), &["the submission changed after it was marked"]);
    mark(&dir, "m1", "s1,lab,cases,12,,,\ns1,lab,style,4,,,");
    assert_eq!(stale(), [false, true]);

    let kept: Vec<_> = std::fs::read_dir(dir.path("results/handed-in")).unwrap().flatten().collect();
    let [only] = &kept[..] else { panic!("{kept:?}") };
    let files = unzipped(&dir, only.path().to_str().unwrap());
    assert_eq!(files, [("other/work.zip/report.pdf".to_owned(), "%PDF-1.5\n".to_owned())]);
}

#[test]
fn rows_that_count_twice_or_for_nobody_or_hide_a_regrade_are_warned_of() {
    require!("python");
    let dir = with_rubric();
    dir.write("class/s1.py", HALF).write("class/s2.pdf", PDF).write("class/s3.pdf", PDF);
    mark(&dir, "m1", "s1,lab,cases,12,,,\ns2,lab,,-1,Slow,,\ns3,lab,,-1,Slow,,");
    assert!(!regrade(&dir).exits(3).stderr.contains("warning"));

    mark(&dir, "m1 (1)", "s2,lab,,-1,Slow,,");
    std::fs::rename(dir.path("class/s3.pdf"), dir.path("class/s4.pdf")).unwrap();
    dir.write("class/s1.py", RIGHT);
    let once = ["the grader's score changed for s1,", "no longer has s3,"];
    assert_holds(regrade(&dir).exits(3).stderr, &once);
    let said = regrade(&dir).exits(3).stderr;
    assert!(!once.iter().any(|it| said.contains(it)), "{said}");
    assert_holds(said, &["counts twice for s2, in the marks of m1 and m1 (1)"]);
}

#[test]
fn marks_survive_a_merge_from_its_shards_and_from_its_own_folder() {
    let dir = with_rubric();
    dir.write("class/s1.pdf", PDF).write("class/s2.pdf", PDF);
    for (shard, out) in [("1/2", "a"), ("2/2", "b")] {
        dir.run(["grade", "lab", "class", "--shard", shard, "--out", out]).exits(3);
        let student = if dir.read(&format!("{out}/grades.csv")).contains("\ns1,") { "s1" } else { "s2" };
        let rows = format!("{HEADER}\n{student},lab,cases,10,,,\n{student},lab,,-1,Once,,\n");
        dir.write(&format!("{out}/marks/m1.csv"), rows);
    }
    mark(&dir, "m2", "s1,lab,style,1,,,\ns2,lab,style,2,,,");
    let merge = || dir.run(["merge", "a", "b", "--out", "results", "--format", "json"]);
    for _ in 0..2 {
        assert_eq!(standings(&merge().exits(0)), ["s1 10", "s2 11"]);
    }
    assert_eq!(std::fs::read_dir(dir.path("results/handed-in")).unwrap().count(), 2);
    dir.write("a/marks/m1.csv", dir.read("a/marks/m1.csv").replace("-1", "-3"));
    merge().refuses(&["m1 has marked", "differently"]);
}

#[test]
fn a_row_or_a_rubric_that_cannot_be_meant_is_refused() {
    let dir = with_rubric();
    dir.write("class/s1.pdf", PDF);
    for (rows, cause) in [
        ("s11,lab,style,1,,,", "Did you mean `s1`?"),
        ("s1,maze,style,1,,,", "must be lab"),
        ("s1,lab,stlye,1,,,", "Did you mean `style`?"),
        ("s1,lab,style,5,,,", "from 0 to 4"),
        ("s1,lab,style,-1,,,", "leave the criterion empty"),
        ("s1,lab,,-25,,,", "more than the 24 points"),
        ("s1,lab,style,1,,,\ns1,lab,style,2,,,", "line 2 gives this criterion other points"),
    ] {
        mark(&dir, "m1", rows);
        regrade(&dir).refuses(&["m1.csv, line ", cause]);
    }
    mark(&dir, "m1", "s1,lab,style,1,,,");
    regrade(&dir).exits(3);
    let set = |setting: &str| grade(&dir, "lab", "class", &["--set", setting]);
    assert_holds(set("rubric.style.points=10").exits(3).stderr, &["was out of 4, and is now out of 10"]);
    set("rubric.style.points=0").refuses(&["from 0.01"]);
    set("rubric.Cases.points=2").refuses(&["the grader's own points"]);
    dir.write("results/marks/m1.tsv", "");
    regrade(&dir).refuses(&["would count twice"]);
}

#[test]
fn a_class_that_waits_for_its_rubric_does_not_fail_alike_and_check_ignores_the_rubric() {
    require!("python");
    let dir = with_rubric();
    for number in 0..5 {
        dir.write(&format!("class/s{number}.py"), RIGHT);
    }
    let said = regrade(&dir).exits(3).stderr;
    assert!(!said.contains("fails alike"), "{said}");
    assert_holds(dir.run(["check", "lab", "class/s0.py"]).exits(0).stdout, &["20 / 20"]);
    assert_holds(dir.run(["show", "lab"]).exits(0).stdout, &["up to 4 more for style. Clear names"]);
}

#[test]
fn an_override_has_no_sign_and_with_no_exercise_settles_the_assignment() {
    let dir = TestDir::new();
    let parts = "[{ exercise = 'hanoi', points = 10 }, { exercise = 'maze', points = 20 }]";
    dir.write("hw/assignment.toml", format!("exercises = {parts}")).write("class/s1.pdf", PDF);
    let with = |rows: &str| {
        dir.write("results/overrides.csv", format!("{OVERRIDES}\n{rows}\n"));
        grade(&dir, "hw", "class", &[])
    };
    assert_eq!(standings(&with("s1,,25,On paper").exits(0)), ["s1 8.33", "s1 16.67"]);
    assert_holds(dir.read("results/grades.csv"), &["25,graded,false,On paper"]);
    assert_holds(dir.read("results/feedback/s1.txt"), &["Total: 25 / 30", "the assignment's total to 25"]);
    with("s1,,31,").refuses(&["from 0 to 30"]);
    with("s1,,25,\ns1,maze,3,").refuses(&["line 3", "already has an override"]);
    for signed in ["+3", "-2", "﹣2"] {
        with(&format!("s1,maze,{signed},")).refuses(&["line 2", "adjustment", "marks/NAME.csv"]);
    }
}
