//! Several exercises in one folder, and deadlines.

use crate::class::{RIGHT, assert_holds, desk, grade, standings};
use crate::support::{Desk, has};

const TOWERS: &str = "def towerOfHanoi(n, a, b, c):
    if n:
        towerOfHanoi(n - 1, a, c, b)
        print('Move disk', n, 'from', a, 'to', c)
        towerOfHanoi(n - 1, b, a, c)
";

fn assignment(deadline: &str) -> Desk {
    let desk = desk();
    desk.write("hw/assignment.toml", format!("[[exercises]]\nexercise = '../lab'\n[deadline]\n{deadline}"));
    desk
}

#[test]
fn files_go_to_exercises_by_name_then_by_content() {
    if !has("python") {
        return;
    }
    let desk = desk();
    desk.write("towers/exercise.toml", "extends = 'hanoi'\nbuiltin_cases = false\n")
        .write("towers/fixtures/two.in", "2\n");
    let parts = "[[exercises]]\nexercise = '../lab'\npoints = 30\n[[exercises]]\nexercise = '../towers'\npoints = 10\n";
    desk.write("hw/assignment.toml", parts);
    let shared = |code: &[u8]| [b"import util\n", code].concat();
    desk.write("class/named/Blob_Count.py", shared(RIGHT))
        .write("class/named/hanoi.py", shared(TOWERS.as_bytes()));
    desk.write("class/named/util.py", "LIMIT = 3\n");
    desk.write("class/folders/blobs/main.py", RIGHT).write("class/folders/Hanoi/main.py", TOWERS);
    desk.write("class/content/q1.py", TOWERS)
        .write("class/content/q2.py", [b"# counts the blobs\n", RIGHT].concat());
    desk.write("class/half/hanoi.py", TOWERS);
    desk.write("class/unclear/hanoi.py", TOWERS).write("class/unclear/q2.py", RIGHT);
    let ran = grade(&desk, "hw", "class", &[]).exits(3);
    assert_holds(&ran.record("unclear")["reason"], &["q2.py"]);
    let grades = desk.read("results/grades.csv");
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
    if !has("python") {
        return;
    }
    let per_day = "due = 2026-03-02T23:59:59\nzone = 'America/New_York'\npenalty_per_day = 0.1\nextensions = { s03 = '2026-03-04' }\n";
    let desk = assignment(per_day);
    for (user, time) in [("s01", "02-23-59-59"), ("s02", "04-00-00-01"), ("s03", "04-00-00-01")] {
        desk.write(&format!("blackboard/Lab_{user}_attempt_2026-03-{time}_blobs.py"), RIGHT);
    }
    let ran = grade(&desk, "hw", "blackboard", &[]).exits(0);
    assert_eq!(standings(&ran), ["s01 100", "s02 80", "s03 100"]);
    assert_holds(&ran.record("s02")["deductions"], &["2026-03-04 00:00", "2 days at 10% a day"]);

    desk.write("moodle/Student One_701_assignsubmission_file/blobs.py", RIGHT);
    grade(&desk, "hw", "moodle", &[]).refuses(&["--roster"]);
    desk.write("sheet.csv", "Identifier,Full name,Grade,Last modified (submission)\nParticipant 701,Student One,,\"Tuesday, 3 March 2026, 9:41 AM\"\n");
    assert_eq!(standings(&grade(&desk, "hw", "moodle", &["--roster", "sheet.csv"])), ["701 90"]);

    let flat = assignment("penalty = 0.25\n");
    for desk in [&desk, &flat] {
        desk.write("canvas/one_LATE_101_9001_blobs.py", RIGHT).write("canvas/two_102_9002_blobs.py", RIGHT);
    }
    grade(&desk, "hw", "canvas", &[]).refuses(&["Canvas", "penalty_per_day"]);
    assert_eq!(standings(&grade(&flat, "hw", "canvas", &[])), ["101 75", "102 100"]);

    let skipped = assignment("zone = 'America/New_York'\ndue = '2026-03-08 02:30'\n");
    skipped.run(["show", "hw"]).refuses(&["assignment.toml", "skip"]);
}
