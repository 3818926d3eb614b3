//! A student's first five minutes: `new`, `check` and `--watch`.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use crate::support::blobs::{joins_corners, never_goes_up, right};
use crate::support::{LANGUAGES, PUZZLES, Run, TestDir, assert_full_marks, has, repo};

/// `verify` grades every starter and solution, so here each language takes one puzzle in turn.
#[test]
fn new_then_check_then_fix_then_check() {
    for (language, exercise) in LANGUAGES.into_iter().zip(PUZZLES.into_iter().cycle()) {
        if !has(language) {
            continue;
        }
        let dir = TestDir::new();
        dir.run(["new", exercise, "--lang", language]).exits(0);
        let failed = dir.run(["check", "--no-shrink"]).exits(1).stdout;
        assert!(
            failed.contains(" 0 / 100") && failed.contains("gradewright check --case"),
            "{exercise} in {language}:\n{failed}"
        );

        for starter in files_in(&dir) {
            std::fs::remove_file(starter).unwrap();
        }
        dir.copy(&repo(&format!("exercises/{exercise}/solutions/correct/{language}-program")), ".");
        assert!(dir.run(["check"]).exits(0).stdout.contains("100 / 100"));
    }
}

#[test]
fn new_writes_a_starter_for_every_puzzle_in_every_language() {
    for language in LANGUAGES {
        for exercise in PUZZLES {
            let dir = TestDir::new();
            dir.run(["new", exercise, "--lang", language]).exits(0);
            let text: String = files_in(&dir).iter().flat_map(std::fs::read_to_string).collect();
            assert!(text.contains("TODO") && !text.contains("{{"), "{exercise} in {language}:\n{text}");
        }
    }
}

fn files_in(dir: &TestDir) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(dir.path("")).unwrap();
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect()
}

#[test]
fn new_never_writes_over_work() {
    let dir = TestDir::new();
    dir.run(["new", "hanoi", "--lang", "python", "--form", "function", "work"]).exits(0);
    assert!(dir.read("work/hanoi.py").contains("TODO"));
    dir.write("work/hanoi.py", "mine")
        .run(["new", "hanoi", "--lang", "python", "work"])
        .refuses(&["hanoi.py", "already exists"]);
    assert_eq!(dir.read("work/hanoi.py"), "mine");
}

#[test]
fn watch_checks_again_after_a_save_by_rename() {
    require!("python");
    let dir = TestDir::new();
    dir.small_exercise("").write("work/blobs.py", joins_corners());
    let mut child = dir
        .command(["check", "hw", "work/blobs.py", "--watch"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (sender, lines) = mpsc::channel();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    std::thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let next_score = || {
        std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(120)).ok())
            .find(|line| line.contains("/ 100"))
    };
    let first = next_score();
    dir.write("saved.tmp", right());
    std::fs::rename(dir.path("saved.tmp"), dir.path("work/blobs.py")).unwrap();
    let second = next_score();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(first.unwrap().contains("50 / 100") && second.unwrap().contains("100 / 100"));
}

#[test]
fn slips_on_the_command_line_get_a_suggestion() {
    let dir = TestDir::new();
    dir.write("blobs.py", right());
    dir.run(["check", "blobs.py", "blobs"]).refuses(&["`gradewright check blobs blobs.py`"]);
    dir.run(["check", "blobs.py"]).refuses(&["`gradewright check blobs blobs.py`"]);
    dir.run(["check", "blbos", "blobs.py"]).refuses(&["`blobs`"]);
    dir.run(["check"]).refuses(&["which exercise"]);
    dir.run(["check", "blobs", "blobs.py", "--case", "sprial"]).refuses(&["`spiral`"]);
    if has("python") {
        assert!(
            dir.check("sudoku", "blobs.py", &[])["notes"]
                .to_string()
                .contains("gradewright check blobs blobs.py")
        );
    }
}

#[test]
fn a_missing_compiler_is_never_a_zero() {
    let dir = TestDir::new();
    dir.write("count.m", "disp(1)\n");
    let run = Run::of(dir.command(["check", "blobs", "count.m"]).env("PATH", dir.path("nowhere"))).exits(3);
    let said = run.stdout.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    assert!(
        said.contains("your code was not judged") && said.contains("install") && said.contains("octave"),
        "{said}"
    );
}

#[test]
fn a_program_is_judged_on_the_students_own_input() {
    require!("python");
    let dir = TestDir::new();
    dir.write("blobs.py", joins_corners()).write("apart.csv", "1,0,1\r\n").write("corner.txt", "10\n01\n");
    assert_full_marks(&dir.check("blobs", "blobs.py", &["--input", "apart.csv"]));
    let record = dir.check("blobs", "blobs.py", &["--input", "corner.txt"]);
    assert_eq!(
        (&record["cases"][0]["name"], &record["score"], &record["mistakes"][0]),
        (&"corner".into(), &0.0.into(), &"wrong-connectivity".into())
    );
}

#[test]
fn a_missing_direction_is_shown_on_a_tiny_grid() {
    require!("python");
    let dir = TestDir::new();
    dir.small_exercise("")
        .write("hw/fixtures/cup.in", "1 0 0 1\n1 0 0 1\n1 1 1 1\n")
        .write("blobs.py", never_goes_up());
    let record = dir.check("hw", "blobs.py", &[]);
    let grid = record["shrunk"]["input"].as_str().unwrap();
    assert!(grid.lines().count() <= 3 && grid.lines().all(|row| row.split(' ').count() <= 3), "{grid}");
    assert_eq!(record["score"], dir.check("hw", "blobs.py", &["--no-shrink"])["score"]);
}

#[test]
fn hidden_cases_show_only_their_verdict() {
    require!("python");
    let dir = TestDir::new();
    dir.small_exercise("").write("hw/fixtures/hidden/telltale.in", "1 1 0 1 1 1 0 0 1 0 1 1 1 1\n");
    dir.write("class/s1.py", "import sys\ntext = sys.stdin.read()\nprint(text)\nraise ValueError(text)\n");
    let leaks = |text: &str| text.contains("1 1 0 1 1 1 0 0") || text.contains("telltale");
    for format in ["text", "json", "junit", "github", "gradescope"] {
        assert!(
            !leaks(&dir.run(["check", "hw", "class/s1.py", "--format", format]).exits(1).stdout),
            "{format}"
        );
    }
    dir.run(["check", "hw", "class/s1.py", "--case", "telltale"]).refuses(&["unknown case"]);
    dir.run(["grade", "hw", "class", "--out", "out"]).exits(0);
    assert!(
        leaks(&dir.read("out/results.json"))
            && !leaks(&dir.read("out/feedback/s1.txt"))
            && !leaks(&dir.read("out/feedback/s1.html"))
    );
    dir.run(["grade", "hw", "class", "--out", "out", "--reveal-hidden"]).exits(0);
    assert!(leaks(&dir.read("out/feedback/s1.html")));
}

#[test]
fn inside_a_handout_the_courses_settings_apply_and_its_starters_are_not_work() {
    require!("python");
    let dir = TestDir::new();
    dir.small_exercise("[puzzle]\nconnectivity = 8\n[cases]\n\"*\".weight = 0\nexam.weight = 1\n")
        .write("hw/fixtures/hidden/exam.in", "1\n");
    dir.run(["export", "handout", "hw", "--out", "handout"]).exits(0);
    dir.write("handout/mine.py", joins_corners());
    for arguments in [&["check"][..], &["check", "blobs"], &["check", "hw", "mine.py"]] {
        Run::of(dir.command(arguments).current_dir(dir.path("handout"))).exits(0);
    }
}
