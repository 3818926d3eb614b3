//! A program that serves its own cases must behave as one that is started afresh.

use crate::language::trial::{Trial, failure};
use crate::model::Ending;

#[test]
fn a_case_meets_nothing_of_the_one_before() {
    let code = "#include <iostream>
        static int runs = 0;
        struct Greeter { Greeter() { std::cout << ++runs; } ~Greeter() { std::cout << '.'; } } greeter;
        int main() { char first; std::cin >> first; std::cout << first << ++runs; return 3; }";
    let Some(mut trial) = Trial::of("blobs", &[("a.cpp", code)]) else { return };
    assert_eq!(trial.both("a and unread input"), ("1a2.".to_owned(), Ending::Finished(3)));
    assert_eq!(trial.both("b").0, "1b2.");
}

#[test]
fn a_student_may_use_the_names_of_system_calls() {
    let code = r#"#include <stdio.h>
        char *getenv(const char *);
        int fork, waitpid;
        void read(void) { scanf("%d", &fork); }
        void write(void) { printf("%d", fork); }
        void close(void) { puts(getenv("GRADEWRIGHT_REQUESTS") || getenv("LD_BIND_NOW") ? "?" : "!"); }
        int main(void) { read(); write(); close(); }"#;
    let Some(mut trial) = Trial::of("blobs", &[("a.c", code)]) else { return };
    assert_eq!(trial.prints("7"), "7!\n");
}

#[test]
fn a_crash_is_named_at_its_line_and_keeps_what_was_printed() {
    let code = "#include <stdio.h>
        int down(int n) { return down(n + 1) + 1; }
        int main(void) {
            printf(\"so far\");
            if (getchar() == 'd') return down(0);
            return *(volatile int *)0;
        }";
    let Some(mut trial) = Trial::of("blobs", &[("a.c", code)]) else { return };
    for (input, kind, line) in [("deep", "stack overflow", 2), ("null", "crash", 6)] {
        let (printed, ending) = trial.both(input);
        let (its_kind, its_line, _) = failure(&ending);
        assert_eq!((&*printed, its_kind, its_line), ("so far", kind, line));
    }
}
