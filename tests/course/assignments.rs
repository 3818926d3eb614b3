//! Several exercises in one folder, and deadlines.

use crate::support::lms::{HALF, RIGHT, assert_holds, grade, setup, standings};
use crate::support::{Course, TestDir};

const TOWERS: &str = "def towerOfHanoi(n, a, b, c):
    if n:
        towerOfHanoi(n - 1, a, c, b)
        print('Move disk', n, 'from', a, 'to', c)
        towerOfHanoi(n - 1, b, a, c)
";

fn assignment(deadline: &str) -> TestDir {
    let dir = setup();
    dir.write("hw/assignment.toml", format!("[[exercises]]\nexercise = '../lab'\n[deadline]\n{deadline}"));
    dir
}

#[test]
fn files_go_to_exercises_by_name_then_by_content() {
    require!("python");
    let dir = setup();
    Course::new("hanoi").folder("towers").case("two", "2\n").write_to(&dir);
    let parts = "[[exercises]]\nexercise = '../lab'\npoints = 30\n[[exercises]]\nexercise = '../towers'\n\
                 points = 10\n";
    dir.write("hw/assignment.toml", parts);
    let shared = |code: &[u8]| [b"import util\n", code].concat();
    dir.write("class/named/Blob_Count.py", shared(RIGHT))
        .write("class/named/hanoi.py", shared(TOWERS.as_bytes()));
    dir.write("class/named/util.py", "LIMIT = 3\n");
    dir.write("class/folders/blobs/main.py", RIGHT).write("class/folders/Hanoi/main.py", TOWERS);
    dir.write("class/content/q1.py", TOWERS)
        .write("class/content/q2.py", [b"# counts the blobs\n", RIGHT].concat());
    dir.write("class/half/hanoi.py", TOWERS);
    dir.write("class/unclear/hanoi.py", TOWERS).write("class/unclear/q2.py", RIGHT);
    let run = grade(&dir, "hw", "class", &[]).exits(3);
    assert_holds(&run.record("unclear")["reason"], &["q2.py"]);
    let grades = dir.read("results/grades.csv");
    let rows: Vec<String> =
        grades.lines().map(|row| row.split(',').take(6).collect::<Vec<_>>().join(",")).collect();
    assert_eq!(
        rows,
        [
            "student,name,lab,towers,total,status",
            "content,,30,10,40,graded",
            "folders,,30,10,40,graded",
            "half,,,10,10,graded",
            "named,,30,10,40,graded",
            "unclear,,,10,,needs-review",
        ]
    );
}

#[test]
fn lateness_comes_from_the_lms() {
    require!("python");
    let per_day = "due = 2026-03-02T23:59:59\nzone = 'America/New_York'\npenalty_per_day = 0.1\n\
                   extensions = { s03 = '2026-03-04' }\n";
    let dir = assignment(per_day);
    for (user, time) in [("s01", "02-23-59-59"), ("s02", "04-00-00-01"), ("s03", "04-00-00-01")] {
        dir.write(&format!("blackboard/Lab_{user}_attempt_2026-03-{time}_blobs.py"), RIGHT);
    }
    let run = grade(&dir, "hw", "blackboard", &[]).exits(0);
    assert_eq!(standings(&run), ["s01 100", "s02 80", "s03 100"]);
    assert_holds(&run.record("s02")["deductions"], &["2026-03-04 00:00", "2 days at 10% a day"]);

    dir.write("moodle/Student One_701_assignsubmission_file/blobs.py", RIGHT);
    grade(&dir, "hw", "moodle", &[]).refuses(&["--roster"]);
    dir.write(
        "sheet.csv",
        "Identifier,Full name,Grade,Last modified (submission)\n\
        Participant 701,Student One,,\"Tuesday, 3 March 2026, 9:41 AM\"\n",
    );
    assert_eq!(standings(&grade(&dir, "hw", "moodle", &["--roster", "sheet.csv"])), ["701 90"]);

    let flat = assignment("penalty = 0.25\n");
    for dir in [&dir, &flat] {
        dir.write("canvas/one_LATE_101_9001_blobs.py", RIGHT).write("canvas/two_102_9002_blobs.py", RIGHT);
    }
    grade(&dir, "hw", "canvas", &[]).refuses(&["Canvas", "penalty_per_day"]);
    assert_eq!(standings(&grade(&flat, "hw", "canvas", &[])), ["101 75", "102 100"]);

    let skipped = assignment("zone = 'America/New_York'\ndue = '2026-03-08 02:30'\n");
    skipped.run(["show", "hw"]).refuses(&["assignment.toml", "skip"]);
}

#[test]
fn an_earlier_attempt_that_earns_more_is_flagged_or_counts() {
    require!("python");
    let deadline = "due = '2026-03-02 20:00'\nzone = 'UTC'\npenalty = 0.25\ngrace = '15m'\n";
    let dir = assignment(deadline);
    let attempts = [
        ("again", [("18-00", RIGHT), ("20-20", RIGHT)]),
        ("grace", [("18-00", HALF), ("20-10", RIGHT)]),
        ("improved", [("18-00", HALF), ("20-20", RIGHT)]),
        ("spoilt", [("18-00", RIGHT), ("19-00", HALF)]),
    ];
    for (user, uploads) in attempts {
        for (time, code) in uploads {
            dir.write(&format!("download/Lab_{user}_attempt_2026-03-02-{time}-00_blobs.py"), code);
        }
    }
    let run = grade(&dir, "hw", "download", &[]).exits(0);
    assert_eq!(standings(&run), ["again 75", "grace 100", "improved 75", "spoilt 50"]);
    assert_eq!(run.record("again")["flags"], serde_json::json!(["earlier-attempt-better", "similar"]));
    assert_eq!(run.stdout.matches("earlier-attempt-better").count(), 1);
    assert_holds(dir.read("results/index.html"), &["on-time attempt, from 2026-03-02 18:00, earns 100"]);
    assert!(!dir.read("results/feedback/again.txt").contains("on-time attempt"));

    dir.write("hw/assignment.toml", dir.read("hw/assignment.toml") + "attempt = 'best'\n");
    grade(&dir, "hw", "download", &["--student", "again"]).refuses(&["`attempt`", "--student"]);
    let best = ["again 100", "grace 100", "improved 75", "spoilt 100"];
    let run = grade(&dir, "hw", "download", &[]).exits(0);
    assert_eq!(standings(&run), best);
    assert!(run.record("again")["late"] == false && !run.stdout.contains("earlier-attempt-better"));
    assert_holds(dir.read("results/feedback/spoilt.txt"), &["100 / 100", "2026-03-02 18:00"]);
    assert_holds(grade(&dir, "hw", "download", &[]).stderr, &["4 unchanged"]);
    dir.run(["grade", "hw", "download", "--shard", "1/1", "--out", "shard"]).exits(0);
    assert_eq!(standings(&dir.run(["merge", "shard", "--format", "json"])), best);
}
