//! The slip, the credit for it, and work that must earn none.

use serde_json::{Value, json};

use crate::support::{LANGUAGES, TestDir, repo};

const CREDIT: [&str; 2] = ["--set", "credit.slip=0.85"];

/// A built-in whole program: its file's name and its text.
fn solution(puzzle: &str, language: &str) -> (String, String) {
    let folder = repo(&format!("exercises/{puzzle}/solutions/correct/{language}-program"));
    let file = std::fs::read_dir(folder).unwrap().next().unwrap().unwrap();
    (file.file_name().into_string().unwrap(), std::fs::read_to_string(file.path()).unwrap())
}

/// Makes the slip, and gives its line.
fn with_slip(text: &str, right: &str, wrong: &str) -> (String, usize) {
    let at = text.find(right).unwrap_or_else(|| panic!("no {right:?} in {text}"));
    (text.replacen(right, wrong, 1), text[..at].matches('\n').count() + 1)
}

/// A Python maze whose check of the row lets it off the edge.
fn off_edge() -> (String, usize) {
    let text = std::fs::read_to_string(repo("exercises/maze/solutions/wrong/ignores-input.py")).unwrap();
    let text = text.replace(r###"["S..#", "#..#", "##.F"]"###, "open(0).read().split()");
    with_slip(&text, "row >= rows", "row > rows")
}

#[test]
fn a_slip_that_stops_the_build_is_found_in_every_language() {
    require!(every language);
    let dir = TestDir::new();
    let mut lines = Vec::new();
    for language in LANGUAGES {
        let (file, text) = solution("hanoi", language);
        let (text, line) = match language {
            "python" => with_slip(&text, "):", ")"),
            "javascript" | "matlab" => with_slip(&text, ");", ";"),
            _ => with_slip(&text, ");", ")"),
        };
        dir.write(&format!("class/{language}/{file}"), text);
        lines.push(line);
    }
    let run = dir.run([&["grade", "hanoi", "class", "--format", "json"], &CREDIT[..]].concat()).exits(0);
    for (language, line) in LANGUAGES.into_iter().zip(lines) {
        let record = run.record(language);
        assert_eq!((&record["slip"]["line"], &record["score"]), (&json!(line), &json!(85.0)), "{language}");
    }
}

#[test]
fn a_runtime_that_is_kept_between_candidates_runs_each_ones_own_code() {
    require!("python", "java", "javascript");
    let dir = TestDir::new();
    for language in ["python", "java", "javascript"] {
        let (file, text) = solution("hanoi", language);
        let (text, line) = with_slip(&text, "- 1,", "- 2,");
        dir.write(&file, text);
        assert_eq!(dir.check("hanoi", &file, &["--slips"])["slip"], json!({"file": file, "line": line}));
    }
}

#[test]
fn the_instructor_sees_the_change_and_the_student_only_its_line() {
    require!("python");
    let (dir, (text, line)) = (TestDir::new(), off_edge());
    dir.write("class/s1/maze.py", &text);
    let plain = dir.check("maze", "class/s1", &[]);
    assert!(plain["slip"].is_null());

    let record =
        dir.run(["grade", "maze", "class", "--slips", "--out", "r", "--format", "json"]).record("s1");
    let after = "if row < 0 or row >= rows or col < 0 or col >= cols:";
    let before = after.replacen(">=", ">", 1);
    let slip = json!({"file": "maze.py", "line": line, "before": before, "after": after, "score": 100.0});
    assert_eq!((&record["slip"], &record["score"]), (&slip, &plain["score"]));
    assert!(dir.read("r/index.html").contains("One slip from full marks"));
    for page in ["r/feedback/s1.txt", "r/feedback/s1.html"] {
        let page = dir.read(page);
        assert!(page.contains(&format!("One small change on line {line} of maze.py would pass every case.")));
        assert!(!page.contains("becomes") && !page.contains("row >= rows"));
    }
    assert_eq!(dir.read("class/s1/maze.py"), text);
}

#[test]
fn a_student_learns_no_line_from_hidden_cases() {
    require!("python");
    let dir = TestDir::new();
    dir.write("sum/exercise.toml", "contract.call = \"total(n)\"\ncredit.slip = 0.85\n")
        .write("sum/statement.md", "Add up.\n")
        .write(
            "sum/cases.json",
            r#"[{"name": "three", "args": [3], "returns": 6},
                {"name": "zero", "args": [0], "returns": 0, "hidden": true}]"#,
        )
        .write(
            "class/s1.py",
            "def total(n):\n    if n < 2:\n        return 1\n    return n + total(n - 1)\n",
        );
    let record = dir.run(["grade", "sum", "class", "--format", "json"]).record("s1");
    assert_eq!((&record["slip"]["after"], &record["score"]), (&json!("return n"), &json!(85.0)));
    let own = dir.check("sum", "class/s1.py", &[]);
    assert_eq!((&own["slip"], &own["score"]), (&Value::Null, &json!(85.0)));
}

#[test]
fn a_mistake_earns_its_credit_and_a_wrong_setting_is_refused() {
    require!("python");
    let dir = TestDir::new();
    dir.copy(&repo("exercises/hanoi/solutions/wrong/wrong-peg.py"), "hanoi.py");
    let record = dir.check("hanoi", "hanoi.py", &["--set", "credit.wrong-peg=0.8"]);
    assert_eq!(record["score"], 80.0);
    assert_eq!(
        record["credit"],
        "This work gets 80 in place of 0, because its only known mistake is wrong-peg."
    );
    assert_eq!(dir.check("hanoi", "hanoi.py", &["--set", "credit.empty-peg=0.8"])["score"], 0.0);
    for (setting, advice) in [
        ("credit.wrong-pge=0.8", "wrong-peg"),
        ("credit.slip=85", "such as 0.85"),
        ("credit.not-recursive=0.8", "code.cap"),
    ] {
        dir.run(["show", "hanoi", "--set", setting]).refuses(&[advice]);
    }
}

/// Looks up every public maze, by way of a function that does recurse.
fn table(dir: &TestDir) -> String {
    let shown = dir.run(["show", "maze", "--format", "json"]).json();
    let cases = shown["exercises"][0]["cases"].as_array().unwrap();
    let entries: Vec<String> =
        cases.iter().map(|case| format!("({}, {})", case["input"], case["expected"])).collect();
    format!(
        "import sys\nTABLE = [\n{}]\ndef find(maze, at):\n    if at == len(TABLE):\n        \
         return 'No path'\n    return TABLE[at][1] if TABLE[at][0] == maze else find(maze, at + 1)\n\
         print(find(sys.stdin.read(), 0))\n",
        entries.join(",\n")
    )
}

#[test]
fn no_table_decoy_or_untouched_starter_earns_credit() {
    require!("python");
    let dir = TestDir::new();
    let table = table(&dir);
    let by_a_loop = std::fs::read_to_string(repo("exercises/maze/solutions/wrong/not-recursive.py")).unwrap();
    let decoy = format!("def decoy(n):\n    return n and decoy(n - 1)\nif False\n    decoy(3)\n{by_a_loop}");
    dir.write("class/table/maze.py", &table)
        .write("class/table-with-slip/maze.py", with_slip(&table, "at):", "at)").0)
        .write("class/running-decoy/maze.py", decoy.replace("if False", "if True"))
        .write("class/decoy/maze.py", decoy)
        .write("class/honest/maze.py", off_edge().0);
    dir.run(["new", "maze", "--lang", "python", "class/starter"]).exits(0);

    for seed in [&[][..], &["--set", "seed=s", "--set", "hidden_cases=9"]] {
        let run = dir.run([&["grade", "maze", "class", "--format", "json"], &CREDIT[..], seed].concat());
        for student in ["table", "table-with-slip", "decoy", "running-decoy", "starter"] {
            let record = run.record(student);
            assert!(record["slip"].is_null() && record["credit"].is_null(), "{student}: {record:#}");
        }
        assert!(run.record("table")["flags"].as_array().unwrap().contains(&json!("hard-coded")));
        assert_eq!(run.record("honest")["slip"]["score"], 100.0);
        assert!(!dir.read("gradewright-results/feedback/table.txt").contains("holds public cases"));
    }
}

#[test]
fn a_starter_that_is_one_change_from_right_earns_nothing_untouched() {
    require!("python");
    let (dir, (text, _)) = (TestDir::new(), off_edge());
    dir.write("mend/exercise.toml", "extends = \"maze\"\ncredit = { slip = 0.99, off-edge = 0.99 }\n")
        .write("mend/starters/python/program/maze.py", &text)
        .write("maze.py", format!("# By s1\n{text}"));
    let record = dir.check("mend", "maze.py", &[]);
    assert!(record["slip"].is_null() && record["credit"].is_null(), "{record:#}");
}

#[test]
fn init_hides_as_many_cases_as_it_shows_and_verify_warns_of_fewer() {
    require!("python");
    let dir = TestDir::new();
    dir.run(["init", "blobs", "hw"]).exits(0);
    let statement = dir.run(["show", "hw"]).stdout;
    assert!(
        statement.contains("over 40 cases, 20 of them hidden") && statement.contains("at least 85 points")
    );
    let verify =
        |more: &[&str]| dir.run([&["verify", "hw", "--set", "languages=python"], more].concat()).exits(0);
    assert!(!verify(&[]).stdout.contains("a table of"));
    assert!(
        verify(&["--set", "hidden_cases=3"])
            .stdout
            .contains("a table of the public cases' answers earns 87%")
    );
}

/// An exercise `sum` that gives credit for a slip.
fn sums() -> TestDir {
    let dir = TestDir::new();
    dir.write("sum/exercise.toml", "contract.call = \"total(n)\"\ncredit.slip = 0.85\n")
        .write("sum/statement.md", "Add up.\n")
        .write("sum/cases.json", r#"[{"name": "three", "args": [3], "returns": 6}]"#);
    dir
}

#[test]
fn gradescope_tells_the_line_and_not_the_change() {
    require!("python");
    let dir = sums();
    dir.write("s.py", "def total(n):\n    return n and n - total(n - 1)\n");
    let said = dir.run(["check", "sum", "s.py", "--format", "gradescope"]).stdout;
    assert!(said.contains("One small change on line 2") && !said.contains("n + total"), "{said}");
}

#[test]
fn a_slow_program_within_the_limit_keeps_its_credit() {
    require!("python");
    let dir = sums();
    let wait = "import time\nstart = time.process_time()\nwhile time.process_time() - start < 0.6: pass\n";
    dir.write("s.py", format!("{wait}def total(n)\n    return n and n + total(n - 1)\n"));
    assert_eq!(dir.check("sum", "s.py", &[])["score"], 85.0);
}
