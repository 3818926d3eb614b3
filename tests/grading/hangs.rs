//! A program that hangs on some cases keeps the marks of the others.

use serde_json::Value;

use crate::support::language::course;
use crate::support::{assert_full_marks, blobs};

/// The two smallest are oblong.
const GRIDS: [&str; 6] =
    ["1 0\n0 1\n", "1 1\n", "1 0 1\n", "1 0 1\n0 1 0\n", "1 1\n0 1\n", "1 0 1\n0 0 0\n1 0 1\n"];

const BUSY: &str = "import time\nwhile time.process_time() < 0.35: pass\n";

/// The record of a right program that first runs `start`, and runs `on_oblong` for a grid that is not square.
fn graded(start: &str, on_oblong: &str) -> Value {
    let dir = course("blobs", "limits.cpu_seconds = 0.5\n", &GRIDS);
    let reading = format!(
        "rows = sys.stdin.readlines()\nif len(rows) != len(rows[0].split()):\n    {on_oblong}\ncells ="
    );
    let code =
        blobs::right().replace("enumerate(sys.stdin)", "enumerate(rows)").replacen("cells =", &reading, 1);
    dir.write("a.py", format!("{start}{code}")).check("hw", "a.py", &[])
}

fn messages(record: &Value) -> Vec<&str> {
    let cases = record["cases"].as_array().unwrap().iter();
    cases.filter(|case| case["verdict"] == "timeout").map(|case| case["message"].as_str().unwrap()).collect()
}

#[test]
fn a_hang_costs_what_a_crash_costs_and_only_the_first_gets_the_whole_limit() {
    require!("python");
    let (hangs, crashes) = (graded("", "while True: pass"), graded("", "1 / 0"));
    assert_eq!((&hangs["score"], &crashes["score"]), (&50.0.into(), &50.0.into()), "{hangs:#}");
    let messages = messages(&hangs);
    assert!(messages[0].contains("still running after 1 s"), "{messages:?}");
    assert!(messages[1].contains("stopped early") && messages[2].contains("stopped early"), "{messages:?}");
}

#[test]
fn a_program_that_is_slow_on_every_case_loses_only_those_on_which_it_hangs() {
    require!("python");
    assert_full_marks(&graded(BUSY, "pass"));
    assert_eq!(graded(BUSY, "while True: pass")["score"], 50.0);
}
