//! `verify` holds for the built-ins, and catches each kind of broken exercise.

use crate::support::{Course, LANGUAGES, TestDir, repo};

fn holds(exercise: &str, mistakes: &[&str]) {
    require!(every language);
    let said = TestDir::new().run(["verify", exercise]).exits(0).stdout;
    for mistake in mistakes {
        assert!(
            said.contains(&format!("is named {mistake}\n")),
            "{exercise} has no wrong solution for {mistake}:\n{said}"
        );
    }
    assert!(!said.contains("\n- "), "{said}");
}

fn puzzle_holds(exercise: &str, mistakes: &str) {
    for solution in
        LANGUAGES.iter().flat_map(|language| ["program", "function"].map(|form| format!("{language}-{form}")))
    {
        assert!(
            repo(&format!("exercises/{exercise}/solutions/correct/{solution}")).is_dir(),
            "{exercise} lacks {solution}"
        );
    }
    holds(
        exercise,
        &["no-base-case", "not-recursive", "ignores-input"]
            .into_iter()
            .chain(mistakes.split(' '))
            .collect::<Vec<_>>(),
    );
}

#[test]
fn hanoi_holds() {
    puzzle_holds(
        "hanoi",
        "forbidden-construct larger-on-smaller wrong-disk empty-peg wrong-peg unfinished not-minimal",
    );
}

#[test]
fn maze_holds() {
    puzzle_holds(
        "maze",
        "through-wall gap diagonal dead-ends-marked missing-direction wraps-edge off-edge no-visited-mark \
         result-dropped assumes-square",
    );
}

#[test]
fn blobs_holds() {
    puzzle_holds(
        "blobs",
        "wrong-connectivity missing-direction counts-cells wraps-edge off-edge no-visited-mark skips-border \
         assumes-square",
    );
}

#[test]
fn sudoku_holds() {
    puzzle_holds(
        "sudoku",
        "no-row-check no-column-check no-box-check clue-changed no-undo digit-range result-dropped",
    );
}

#[test]
fn ackermann_holds() {
    holds("ackermann", &["no-base-case", "not-nested"]);
}

#[test]
fn queens_holds() {
    holds("queens", &["one-diagonal", "no-backtracking"]);
}

#[test]
fn each_check_catches_a_broken_new_exercise() {
    require!("python");
    let reference = std::fs::read_to_string(repo("exercises/skeletons/new/reference.py")).unwrap();
    let slow = format!("import time\nwhile time.process_time() < 0.1: pass\n{reference}");
    let breaks = [
        ("fixtures/word.in", "seven\n", "", "on the case word, its reference crashed"),
        ("fixtures/nines.out", "35\n", "", "fixtures/nines.out is stale"),
        ("solutions/correct/off.py", "print(int(input()) + 1)\n", "", "off.py fails the case"),
        (
            "solutions/correct/slow.py",
            &slow,
            "limits.cpu_seconds=0.12",
            "more than a third of the time limit",
        ),
        ("solutions/wrong/fine.py", &reference, "", "fine.py gets full marks"),
        ("solutions/wrong/unnamed.py", "print(int(input()) + 1)\n", "", "Give it a hint"),
        ("starters/python/program/solution.py", "print(7)\n", "", "starter earns 20 points"),
        ("starters/python/program/solution.py", "print(\n", "", "starter does not compile"),
        ("fixtures/also-seven.in", "16\n", "", "always prints \"7\" earns 33%"),
        ("fixtures/three.in", "3\n", "", "echoes its input earns 33%"),
        ("fixtures/deep.in", &"1".repeat(600), "", "MATLAB allows about 490"),
    ];
    for (file, text, setting, fault) in breaks {
        let dir = TestDir::new();
        dir.run(["init", "sum"]).exits(0);
        let setting = if setting.is_empty() { "points=100" } else { setting };
        let said =
            dir.write(&format!("sum/{file}"), text).run(["verify", "sum", "--set", setting]).exits(1).stdout;
        assert!(
            said.lines().any(|line| line.starts_with('✗') && line.contains(fault)),
            "no {fault:?} in:\n{said}"
        );
    }
}

#[test]
fn write_brings_the_outputs_up_to_date() {
    require!("python");
    let dir = TestDir::new();
    dir.run(["init", "sum"]).exits(0);
    dir.write("sum/fixtures/nines.out", "35\n").run(["verify", "sum", "--write"]).exits(0);
    assert_eq!(
        [dir.read("sum/fixtures/nines.out"), dir.read("sum/fixtures/hidden/long.out")],
        ["36\n", "45\n"]
    );
}

#[test]
fn each_check_catches_a_broken_puzzle() {
    let dir = TestDir::new();
    let verify = |puzzle: &str, settings: &str| {
        let settings = format!("languages = ['matlab']\ncode.cap = 0.5\n{settings}");
        Course::new(puzzle).settings(&settings).write_to(&dir);
        dir.run(["verify", "hw"]).exits(1).stdout
    };
    dir.write("hw/fixtures/big.in", format!("{}\n", "1 ".repeat(25)).repeat(25));
    let said = verify("blobs", "");
    assert!(
        said.contains("big can recurse")
            && said.contains("no case catches the mistake wrong-connectivity. Save this one"),
        "{said}"
    );
    let offered: Vec<&str> = said
        .lines()
        .skip_while(|line| !line.contains("wrong-connectivity"))
        .skip(1)
        .take_while(|line| line.starts_with(['0', '1']))
        .collect();
    assert!(said.contains(&format!("wrong-connectivity.in:\n{}\n✗", offered.join("\n"))));
    dir.write("hw/fixtures/offered.in", offered.join("\n"));
    assert!(!verify("blobs", "").contains(&format!("wrong-connectivity.in:\n{}\n✗", offered.join("\n"))));

    dir.write("hw/fixtures/offered.in", "S.\n.F\n")
        .write("hw/fixtures/big.in", format!("S.......#F\n{}", "........##\n".repeat(7)));
    let said = verify("maze", "compare = 'tokens'");
    assert!(said.contains("big is too slow") && said.contains("offered has several right answers"), "{said}");
}

/// An exercise whose reference prints the length of its input, and whose fixtures are laid out as Kattis's.
fn published_exercise() -> TestDir {
    let dir = TestDir::new();
    dir.write("hw/exercise.toml", "reference = 'length.py'\ncode.recursion = 'optional'\n")
        .write("hw/length.py", "import sys\nprint(len(sys.stdin.read()))\n");
    for (name, input) in [("sample/1", "a"), ("secret/1", "abc"), ("secret/2", "abcde")] {
        dir.write(&format!("hw/fixtures/{name}.in"), input)
            .write(&format!("hw/fixtures/{name}.ans"), format!("{}\n", input.len()));
    }
    dir
}

#[test]
fn an_added_newline_is_named_and_never_written_into_an_answer() {
    require!("python");
    let dir = published_exercise();
    let advice = "exact_input = true";
    assert!(dir.run(["verify", "hw"]).exits(1).stdout.contains(advice));
    dir.run(["verify", "hw", "--write"]).refuses(&["fixtures/sample/1.in", advice]);
    dir.write("class/s1.py", dir.read("hw/length.py")).run(["grade", "hw", "class"]).refuses(&[advice]);
    assert_eq!(dir.read("hw/fixtures/sample/1.ans"), "1\n");

    dir.run(["export", "handout", "hw", "--set", "exact_input=true", "--out", "clone"]).exits(0);
    for (exercise, flags) in [("hw", &["--set", "exact_input=true"][..]), ("clone/.gradewright", &[])] {
        let record = dir.check(exercise, "class/s1.py", flags);
        crate::support::assert_full_marks(&record);
        let names: Vec<_> = record["cases"].as_array().unwrap().iter().map(|case| &case["name"]).collect();
        assert_eq!(names, ["sample_1", "secret_1", "secret_2"]);
    }
    dir.run(["show", "maze", "--set", "exact_input=true"]).refuses(&["contract.input"]);
}

#[test]
fn an_author_may_waive_the_rule_on_constants() {
    require!("python");
    let dir = published_exercise();
    let verify = |waiver: &str| dir.run(["verify", "hw", "--set", "exact_input=true", "--set", waiver]);
    assert!(verify("verify.waive=fairness").exits(1).stdout.contains("verify.waive = [\"shortcuts\"]"));
    assert!(verify("verify.waive=shortcuts").exits(0).stdout.contains("- waived: a program that always"));
    verify("verify.waive=correct").refuses(&["shortcuts"]);
}

#[test]
fn every_driver_is_built_although_no_solution_uses_it() {
    require!(every language);
    let dir = TestDir::new();
    let settings = "reference = 'size.py'\ncode.function = 'countBlobs'\nverify.waive = ['shortcuts']\n";
    dir.write("hw/exercise.toml", settings)
        .write("hw/size.py", "print(len(input()))\n")
        .write("hw/fixtures/one.in", "1 0\n0 1\n")
        .copy(&repo("tests/stored/drivers-v1/blobs/drivers"), "hw/drivers");
    let said = dir.run(["verify", "hw"]).exits(0).stdout;
    let drivers = std::fs::read_dir(dir.path("hw/drivers")).unwrap().count();
    assert_eq!(said.matches("✓ the driver").count(), drivers, "{said}");

    for entry in std::fs::read_dir(dir.path("hw/drivers")).unwrap() {
        let path = entry.unwrap().path();
        std::fs::write(&path, std::fs::read_to_string(&path).unwrap() + "\nmisplaced = (]\n").unwrap();
    }
    let said = dir.run(["verify", "hw"]).exits(1).stdout;
    assert_eq!(said.matches("✗ the driver").count(), drivers, "{said}");
}

#[test]
fn each_check_catches_a_broken_function_exercise() {
    require!("python", "matlab");
    let dir = TestDir::new();
    dir.write(
        "hw/exercise.toml",
        "reference = 'total.py'\ncontract.call = 'total(n)'\nlanguages = 'python, matlab'\n",
    )
    .write("hw/total.py", "def total(n):\n    return n if n == 1 else n + total(n - 1)\n");
    let verify = |last: &str| {
        let cases = [2, 3, 4].map(|n| format!(r#"{{"name": "n{n}", "args": [{n}]}}"#)).join(", ");
        let raises = r#"{"name": "text", "args": ["x"], "raises": true}"#;
        dir.write("hw/cases.json", format!(r#"[{cases}, {raises}, {{"name": "last", {last}}}]"#));
        dir.run(["verify", "hw"])
    };
    let said = verify(r#""args": [5], "returns": 15"#).exits(0).stdout;
    assert!(!said.contains("\n- "), "{said}");
    let breaks = [
        (r#""args": [5], "returns": 14"#, "the reference fails the case last"),
        (r#""args": [4]"#, "a function that always returns 10 earns 40%"),
        (r#""args": [600]"#, "last can recurse 600 calls deep"),
    ];
    for (last, fault) in breaks {
        let said = verify(last).exits(1).stdout;
        assert!(said.contains(fault), "no {fault:?} in:\n{said}");
    }
}
