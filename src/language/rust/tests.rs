//! A program that serves its own cases must behave as one that is started afresh.

use crate::language::probes::{self, Reach};
use crate::language::trial::{Trial, failure};
use crate::model::Ending;

/// Only a program with a function to watch has a server.
const DOWN: &str = "fn down(n: u64) -> u64 { if n == 0 { 0 } else { down(n - 1) + 1 } }";

fn trial(main: &str) -> Option<Trial> {
    let code = format!("{DOWN}\n{main}");
    let built = Trial::edited("blobs", &[("a.rs", &code)], |it| probes::place(&it, Reach::Cycles).program)?;
    Some(built.unwrap())
}

#[test]
fn a_case_meets_nothing_of_the_one_before_or_of_the_server() {
    let main = r#"use std::sync::atomic::{AtomicU64, Ordering};
        static RUNS: AtomicU64 = AtomicU64::new(0);
        fn main() {
            let first = std::io::stdin().lines().next().unwrap().unwrap();
            let is_told = std::env::var("GRADEWRIGHT_REQUESTS").is_ok();
            println!("{first} {} {is_told}", down(RUNS.fetch_add(1, Ordering::SeqCst)));
            std::process::exit(3);
        }"#;
    let Some(mut trial) = trial(main) else { return };
    assert_eq!(trial.both("a\nunread input"), ("a 0 false\n".to_owned(), Ending::Finished(3)));
    assert_eq!(trial.both("b").0, "b 0 false\n");
}

#[test]
fn a_crash_is_named_at_its_line_and_keeps_what_was_printed() {
    let main = r#"fn main() {
            println!("so far");
            let depth: u64 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
            println!("{}", 1 / down(depth));
        }"#;
    let Some(mut trial) = trial(main) else { return };
    for (input, kind, line) in [("9999999999", "stack overflow", 1), ("0", "crash", 5)] {
        let (printed, ending) = trial.both(input);
        let (its_kind, its_line, _) = failure(&ending);
        assert_eq!((&*printed, its_kind, its_line), ("so far\n", kind, line));
    }
}

#[test]
fn unsafe_code_is_started_afresh() {
    let main = "static mut N: u64 = 2; fn main() { println!(\"{}\", down(unsafe { N })); }";
    let Some(trial) = trial(main) else { return };
    assert!(!trial.is_warm());
}
