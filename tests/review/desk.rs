//! Two markers at work in Chromium, and where their marks end up.

use std::process::Command;

use super::{GRADE, HOSTILE, graded_class};
use crate::support::blobs::joins_corners;
use crate::support::lms::assert_holds;
use crate::support::{BINARY, Run, repo};

#[test]
fn marks_from_the_desk_outlast_a_kill_and_a_regrade_and_reach_the_upload() {
    require!("python", "chromium", "javascript");
    let dir = graded_class();
    let mut node = Command::new("node");
    node.arg(repo("tests/review/browser/mark.js")).arg(BINARY).arg(dir.path("")).arg(HOSTILE);
    Run::of(&mut node).exits(0);

    assert_eq!(dir.read("class/s2/blobs.py"), joins_corners());
    dir.run([&GRADE[..], &["--no-cache"]].concat()).exits(0);
    dir.write("export.csv", "Student,ID,Section,hw (8)\nA,s1,A,\nB,s2,A,\nC,s3,A,\nD,s4,A,\n");
    dir.run(["gradebook", "out", "export.csv"]).exits(0);
    assert_holds(dir.read("out/upload.csv"), &["s1,A,22.5\n", "s2,A,20\n", "s3,A,13\n", "s4,A,14\n"]);
    assert_holds(dir.read("out/feedback/s1.txt"), &["style: 4 / 4", "-1.5: </script>", "blobs.py, line 3"]);
    let fixed = ["-3: Corners do not join", "-        for dr, dc in [(a, b)", "+1: Close"];
    assert_holds(dir.read("out/feedback/s2.txt"), &fixed);
    assert_holds(dir.read("out/feedback/s4.txt"), &["Cases: 12 / 20, given by a marker"]);
    assert!(!dir.read("out/feedback/s1.html").contains("<img"));
}
