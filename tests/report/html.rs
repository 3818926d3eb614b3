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

/// More cases than fit across a page, and more students than the grid draws at once.
fn a_class_with_many_cases() -> TestDir {
    let mut course = Course::new("blobs");
    for size in 1..=30 {
        let name = format!("{}case-{size}", if size == 30 { "hidden/" } else { "" });
        course = course.case(&name, &format!("{}\n", vec!["1"; size].join(" ")));
    }
    let dir = course.create();
    // Code that cannot be parsed fails every case, and takes no time to.
    for number in 1..=104 {
        dir.write(&format!("class/s{number}.py"), "print(1 +)\n");
    }
    dir.write("class/crash.py", "cells = input().split()\nif len(cells) > 1:\n    print(1 // 0)\nprint(1)\n")
        .write("class/right.py", crate::support::blobs::right())
        .write("class/paper.pdf", "%PDF-1.4\n");
    dir
}

#[test]
fn the_whole_report_prints_and_its_links_lead_where_they_say() {
    require!("python", "chromium", "javascript");
    let dir = a_class_with_many_cases();
    dir.run(["grade", "hw", "class", "--out", "out"]).exits(3);
    let mut node = Command::new("node");
    node.arg(repo("tests/report/browser/navigate.js")).arg(dir.path("out")).arg(dir.path("profile"));
    Run::of(&mut node).exits(0);
    let page = dir.read("out/students/paper.html");
    assert!(page.contains("the code was not judged") && !page.contains("your code"));
}

#[test]
fn a_picture_keeps_the_wall_under_a_path_and_tells_a_changed_clue_from_a_clue() {
    const SOLVED: &str = "534678912 672195348 198342567 859761423 426853791 713924856 961537284 287419635 \
                          345286179";
    require!("python");
    let scene = |puzzle: &str, input: &str, printed: &str| {
        let dir = Course::new(puzzle).case("one", input).create();
        dir.write("class/s1.py", format!("import sys\nsys.stdin.read()\nprint({printed:?})\n"));
        dir.run(["grade", "hw", "class", "--out", "out"]).exits(0);
        let page = dir.read("out/students/s1.html").replace("&#34;", "'").replace("&quot;", "'");
        page.split("data-scene=\"").nth(1).unwrap().split('"').next().unwrap().to_owned()
    };
    let through_the_wall = scene("maze", "S.#.F\n.....\n", "S***F\n.....");
    assert!(through_the_wall.contains("'rows':['S*%*F'"), "{through_the_wall}");
    let solved = SOLVED.replace(' ', "\n");
    let puzzle = solved.replace('9', "0") + "\n";
    let changed = scene("sudoku", &puzzle, &solved.replacen('5', "1", 1));
    assert!(changed.contains("'clues':[[0,1],") && changed.contains("'faults':[[0,0]]"), "{changed}");
    assert!(scene("sudoku", &puzzle, "No solution").contains("'rows':['534678.12'"));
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
