//! The results folder: its pages, what students may see of it, and how a regrade treats it.

use std::fs;
use std::process::Command;

use crate::support::{Course, Run, TestDir, repo};

const HOSTILE: &str = r#"</script><script>window.ran=1</script><img src=x onerror="window.ran=1">"#;

const RIGHT: &str = include_str!("../samples/towers.py");

/// One student who is right, one who is wrong, one who crashes, one to review, and one who is missing.
fn class() -> TestDir {
    let wrong = format!("print('''{HOSTILE} ''')\n{}", RIGHT.replace("a, c, b", "a, b, c"));
    let dir = Course::new("hanoi")
        .case("one", "1\n")
        .case("three", "3\n")
        .case("hidden/secret-name", "7\n")
        .create();
    dir.write("class/s1/towers.py", wrong)
        .write("class/s2/towers.py", RIGHT)
        .write(
            "class/s3/towers.py",
            RIGHT.replace("if n:", "if n:\n        raise ValueError(f'{n} is the input')"),
        )
        .write("class/s4/towers.pdf", "%PDF-1.4\n")
        .write(
            "roster.csv",
            format!("id,name\ns1,\"{}\"\ns2,\ns3,\ns4,\ns5,\n", HOSTILE.replace('"', "\"\"")),
        );
    dir
}

fn grade(dir: &TestDir, flags: &[&str]) -> Run {
    dir.run([&["grade", "hw", "class", "--out", "out", "--roster", "roster.csv"], flags].concat()).exits(3)
}

#[test]
fn the_report_works_by_keyboard_and_a_students_markup_stays_text() {
    require!("python", "chromium", "javascript");
    let dir = class();
    grade(&dir, &[]);
    let mut node = Command::new("node");
    node.arg(repo("tests/report/browser/drive.js"))
        .arg(dir.path("out"))
        .arg(dir.path("profile"))
        .arg(HOSTILE);
    Run::of(&mut node).exits(0);
}

#[test]
fn feedback_has_nothing_of_hidden_cases_or_of_anyone_else_until_they_are_revealed() {
    require!("python");
    let dir = class();
    grade(&dir, &[]);
    for file in ["out/feedback/s3.txt", "out/feedback/s3.html"] {
        let feedback = dir.read(file);
        assert!(feedback.contains("3 is the input") && feedback.contains("hidden-1"), "{feedback}");
        for secret in ["7 is the input", "secret-name", "s1", "s2", "index.html"] {
            let words: Vec<&str> = feedback.split(|c: char| !c.is_alphanumeric()).collect();
            let leaks = if secret.len() == 2 { words.contains(&secret) } else { feedback.contains(secret) };
            assert!(!leaks, "{file} has {secret}");
        }
    }
    assert!(dir.read("out/students/s3.html").contains("7 is the input"));
    grade(&dir, &["--reveal-hidden"]);
    for file in ["out/feedback/s3.txt", "out/feedback/s3.html"] {
        assert!(dir.read(file).contains("7 is the input"), "{file}");
    }
}

#[test]
fn a_regrade_touches_only_the_pages_that_change() {
    require!("python");
    let dir = class();
    let printed = grade(&dir, &["--format", "json"]).stdout;
    assert_eq!(printed, dir.read("out/results.json"));
    assert!(!printed.contains("\"scene\"") && !printed.contains("\"sources\""));
    let kept = ["out/feedback/s1.txt", "out/feedback/s1.html", "out/students/s1.html"];
    let times = || kept.map(|file| fs::metadata(dir.path(file)).unwrap().modified().unwrap());
    let before = times();
    fs::remove_dir_all(dir.path("class/s2")).unwrap();
    dir.write("roster.csv", dir.read("roster.csv").replace("s2,\n", ""));
    dir.write("class/s3/towers.py", RIGHT).write("out/feedback/My notes.txt", "mine");
    grade(&dir, &[]);
    assert_eq!(times(), before);
    assert!(dir.read("out/feedback/s3.txt").contains("100 / 100"));
    assert!(kept.iter().all(|file| !dir.path(&file.replace("s1", "s2")).exists()));
    assert_eq!(dir.read("out/feedback/My notes.txt"), "mine");
}

#[test]
fn a_setting_is_suggested_when_most_of_the_class_follows_it() {
    require!("python");
    let dir = class();
    let to_the_middle = RIGHT.replace("'B', 'C'", "'C', 'B'");
    dir.write("class/s1/towers.py", &to_the_middle);
    assert!(!grade(&dir, &[]).stdout.contains("--set"));
    dir.write("class/s3/towers.py", &to_the_middle);
    let printed = grade(&dir, &[]).stdout;
    assert!(printed.contains("Most of the class (2 of 3 programs)"), "{printed}");
    assert!(printed.contains("--set puzzle.goal=any"), "{printed}");
    assert!(dir.read("out/index.html").contains("--set puzzle.goal=any"));
}
