//! A program that hangs on some cases keeps the marks of the others.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::language::course;
use crate::support::{assert_full_marks, blobs};

/// The two smallest are oblong.
const GRIDS: [&str; 6] =
    ["1 0\n0 1\n", "1 1\n", "1 0 1\n", "1 0 1\n0 1 0\n", "1 1\n0 1\n", "1 0 1\n0 0 0\n1 0 1\n"];

const HANG: &str = "while True: pass";
const BUSY: &str = "import time\nwhile time.process_time() < 0.35: pass\n";

/// A right program that first runs `start`, and runs `on_oblong` for a grid that is not square.
fn program(start: &str, on_oblong: &str) -> String {
    let reading = format!(
        "rows = sys.stdin.readlines()\nif len(rows) != len(rows[0].split()):\n    {on_oblong}\ncells ="
    );
    let code =
        blobs::right().replace("enumerate(sys.stdin)", "enumerate(rows)").replacen("cells =", &reading, 1);
    format!("{start}{code}")
}

fn graded(start: &str, on_oblong: &str, jobs: &str) -> Value {
    let dir = course("blobs", "limits.cpu_seconds = 0.5\n", &GRIDS);
    dir.write("a.py", program(start, on_oblong)).check("hw", "a.py", &["--jobs", jobs])
}

fn messages(record: &Value) -> Vec<&str> {
    let cases = record["cases"].as_array().unwrap().iter();
    cases.filter(|case| case["verdict"] == "timeout").map(|case| case["message"].as_str().unwrap()).collect()
}

#[test]
fn a_hang_costs_what_a_crash_costs_and_only_the_first_gets_the_whole_limit() {
    require!("python");
    let (hangs, crashes) = (graded("", HANG, "1"), graded("", "1 / 0", "1"));
    assert_eq!((&hangs["score"], &crashes["score"]), (&50.0.into(), &50.0.into()), "{hangs:#}");
    let messages = messages(&hangs);
    assert!(messages[0].contains("still running after 1 s"), "{messages:?}");
    assert!(messages[1].contains("stopped early") && messages[2].contains("stopped early"), "{messages:?}");
}

#[test]
fn a_program_that_is_slow_on_every_case_loses_only_those_on_which_it_hangs() {
    require!("python");
    assert_eq!(graded(BUSY, HANG, "1")["score"], 50.0);
}

#[test]
fn idle_workers_share_the_cases_of_a_slow_program_which_keeps_full_marks() {
    require!("python");
    let dir = course("blobs", "limits.cpu_seconds = 0.5\ncode.recursion = 'optional'\n", &GRIDS);
    let log = format!("import os\nprint(os.getcwd(), file=open({:?}, 'a'), flush=True)\n", dir.path("log"));
    dir.write("a.py", program(&format!("{log}{BUSY}"), "pass"));
    assert_full_marks(&dir.check("hw", "a.py", &["--jobs", "2", "--no-sandbox"]));
    let log = dir.read("log");
    assert_eq!(log.lines().collect::<BTreeSet<_>>().len(), 2, "each worker has its own folder: {log}");
}

#[test]
fn idle_workers_change_no_verdict_and_no_message() {
    require!("python");
    let verdicts = |record: Value| -> Vec<Value> {
        let cases = record["cases"].as_array().unwrap().iter();
        cases.flat_map(|case| [case["verdict"].clone(), case["message"].clone()]).collect()
    };
    assert_eq!(verdicts(graded("", HANG, "16")), verdicts(graded("", HANG, "1")));
}

#[test]
fn check_tells_of_the_first_hang_before_it_has_its_results() {
    require!("python");
    let dir = course("blobs", "limits.cpu_seconds = 0.25\n", &GRIDS);
    let mut command = dir.write("a.py", program("", HANG)).command(["check", "hw", "a.py"]);
    let (mut both, writer) = std::io::pipe().unwrap();
    let mut child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    drop(command);
    let printed = std::io::read_to_string(&mut both).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    let first = "So far: on the case case1, your program was still running after 0.5 s of CPU time.";
    assert!(printed.starts_with(first), "{printed}");
}
