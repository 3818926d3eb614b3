//! The rule on recursion caps decoys, and never a recursion that does the work.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::support::{Course, TestDir, assert_full_marks, repo};

/// A program of `tests/samples/recursion`, which starts with `=== KIND PUZZLE NAME`.
struct Sample {
    /// `decoy`, `recursive`, or `unclear` for a true recursion that its calls do not tell from a decoy.
    kind: String,
    puzzle: String,
    name: String,
    code: String,
}

/// A line `...NAME` stands for the section `=== part NAME`.
fn samples(language: &str) -> Vec<Sample> {
    let text = std::fs::read_to_string(repo(&format!("tests/samples/recursion/{language}.txt"))).unwrap();
    let (mut parts, mut samples) = (BTreeMap::new(), Vec::new());
    for section in format!("\n{text}").split("\n=== ").skip(1) {
        let (head, body) = section.split_once('\n').unwrap();
        match head.split(' ').collect::<Vec<_>>()[..] {
            ["part", name] => drop(parts.insert(format!("...{name}"), body.to_owned())),
            [kind @ ("decoy" | "recursive" | "unclear"), puzzle, name] => {
                let lines: Vec<&str> =
                    body.lines().map(|line| parts.get(line).map_or(line, String::as_str)).collect();
                let code = lines.join("\n") + "\n";
                samples.push(Sample { kind: kind.into(), puzzle: puzzle.into(), name: name.into(), code });
            }
            _ => panic!("{language}.txt has the heading {head:?}"),
        }
    }
    samples
}

fn course(puzzle: &str) -> Course {
    let sudoku = std::fs::read_to_string(repo("fixtures/sudoku/complete.in")).unwrap();
    let inputs = match puzzle {
        "hanoi" => ["1\n".to_owned(), "2\n".into(), "4\n".into()],
        "blobs" => ["1 0\n0 1\n".to_owned(), "0 0\n0 0\n".into(), "1 1 0\n0 1 0\n1 0 1\n".into()],
        "maze" => ["S.F\n".to_owned(), "S#F\n".into(), "S..\n.#.\n.#F\n".into()],
        _ => ["1", "2", "3"].map(|digit| sudoku.replace(digit, "0")),
    };
    Course::new(puzzle).case("a", &inputs[0]).case("b", &inputs[1]).case("c", &inputs[2])
}

fn check_table(language: &str, file: &str) {
    require!(language);
    let samples = samples(language);
    let decoys = samples.iter().filter(|sample| sample.kind == "decoy").count();
    assert!(decoys >= 5 && samples.len() - decoys >= 5);
    let mut faults = Vec::new();
    for puzzle in samples.iter().map(|sample| sample.puzzle.as_str()).collect::<BTreeSet<_>>() {
        let dir = course(puzzle).create();
        let class: Vec<&Sample> = samples.iter().filter(|sample| sample.puzzle == puzzle).collect();
        for sample in &class {
            // MATLAB names a function's file after the function.
            let function = sample.code.strip_prefix("function ").filter(|_| language == "matlab");
            let function = function.and_then(|code| code.split('(').next()?.split(' ').next_back());
            let file = function.map_or(file.to_owned(), |name| format!("{name}.m"));
            dir.write(&format!("class/{}/{file}", sample.name), &sample.code);
        }
        let run = dir.run(["grade", "hw", "class", "--format", "json"]);
        for sample in class {
            let record = run.record(&sample.name);
            let (score, recursion) = match sample.kind.as_str() {
                "decoy" => (50.0, "none"),
                "unclear" => (100.0, "read"),
                _ => (100.0, "observed"),
            };
            if record["score"] != score || record["recursion"] != recursion {
                faults.push(record.to_string());
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn python() {
    check_table("python", "main.py");
}

#[test]
fn java() {
    check_table("java", "Main.java");
}

#[test]
fn c() {
    check_table("c", "main.c");
}

#[test]
fn cpp() {
    check_table("cpp", "main.cpp");
}

#[test]
fn rust() {
    check_table("rust", "main.rs");
}

#[test]
fn javascript() {
    check_table("javascript", "main.js");
}

#[test]
fn matlab() {
    check_table("matlab", "main.m");
}

fn check_sample(language: &str, name: &str, file: &str) -> Value {
    let sample = samples(language).into_iter().find(|sample| sample.name == name).unwrap();
    course(&sample.puzzle).create().write(file, sample.code).check("hw", file, &[])
}

#[test]
fn a_decoy_is_told_what_was_seen() {
    require!("python");
    let told = |name: &str| {
        let record = check_sample("python", name, "main.py");
        format!("{name}\n  {}\n  {}\n", record["deductions"][0], record["hints"][0]["hint"])
    };
    let names = ["retry-prompt", "countdown", "prints-a-finished-list", "only-draws-the-path"];
    insta::assert_snapshot!(names.map(told).concat());
}

/// A loop joins the cells, and only the search for a set's root is recursive.
const UNION_FIND: &str = "\
def count_blobs(grid):
    parent = {(r, c): (r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell}
    def root(cell):
        return cell if parent[cell] == cell else root(parent[cell])
    for r, c in parent:
        for other in (r - 1, c), (r, c - 1):
            if other in parent:
                parent[root(other)] = root((r, c))
    return len({root(cell) for cell in parent})
";

#[test]
fn a_slip_does_not_hide_a_doubt() {
    require!("python");
    let dir = course("blobs").create();
    dir.write("class/s1/blobs.py", UNION_FIND.replace("root(cell):", "root(cell)"));
    let run = dir.run(["grade", "hw", "class", "--set", "credit.slip=0.85", "--format", "json"]);
    let record = run.record("s1");
    assert_eq!((&record["score"], &record["flags"][0]), (&85.0.into(), &"recursion-unclear".into()));
}

#[test]
fn a_doubt_costs_no_mark_and_only_the_instructor_is_told() {
    require!("python");
    let dir = course("blobs").create();
    let said =
        dir.write("class/s1/blobs.py", UNION_FIND).run(["grade", "hw", "class", "--out", "out"]).stdout;
    assert!(said.contains("Not capped in hw, but the recursion may not do the work"), "{said}");
    let results: Value = serde_json::from_str(&dir.read("out/results.json")).unwrap();
    let record = &results["submissions"][0];
    assert_full_marks(record);
    assert_eq!((&record["recursion"], &record["flags"][0]), (&"read".into(), &"recursion-unclear".into()));
    assert!(dir.read("out/students/s1.html").contains("again and again"));
    for feedback in ["out/feedback/s1.html", "out/feedback/s1.txt"] {
        assert!(!dir.read(feedback).contains("again and again"));
    }
}

#[test]
fn the_syntax_tree_decides_where_the_probes_do_not_build() {
    require!("c");
    let code = "#include <stdio.h>
void towerOfHanoi(int n, char a, char b, char c) {
    int gradewright_call = n - 1;
    if (!n) return;
    towerOfHanoi(gradewright_call, a, c, b);
    printf(\"%c -> %c\\n\", a, c);
    towerOfHanoi(gradewright_call, b, a, c);
}
";
    let record = course("hanoi").create().write("tower.c", code).check("hw", "tower.c", &["--trace"]);
    assert_full_marks(&record);
    assert_eq!(record["recursion"], "read");
    assert!(record["notes"].to_string().contains("There is no trace"), "{record}");
}

#[test]
fn an_exercise_that_is_no_puzzle_is_held_to_the_rule_by_its_own_cases() {
    require!("python");
    let dir = TestDir::new();
    let case =
        |n: u32| serde_json::json!({ "name": format!("to-{n}"), "args": [n], "returns": n * (n + 1) / 2 });
    dir.write("hw/exercise.toml", "[contract]\ncall = \"total(n)\"\n")
        .write("hw/cases.json", Value::from_iter([0, 3, 9].map(case)).to_string())
        .write("right.py", "def total(n):\n    return n and n + total(n - 1)\n")
        .write("decoy.py", "def total(n):\n    return total(-n) if n < 0 else sum(range(n + 1))\n");
    let marks = ["right.py", "decoy.py"].map(|file| dir.check("hw", file, &[])["score"].take());
    assert_eq!(marks, [100.0, 50.0]);
}
