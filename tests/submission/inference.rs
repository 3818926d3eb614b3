//! A submission that keeps another contract is marked under its own, or else is left for a person.

use serde_json::{Value, json};

use crate::support::blobs::right;
use crate::support::{TestDir, assert_full_marks, repo};

enum Expected {
    /// Full marks, under an inferred contract in which this key has this value.
    Full(&'static str, Value),
    /// Fewer marks, with this mistake named first.
    Wrong(&'static str),
    /// Every case passes, and the mark is capped for want of recursion.
    Capped,
    /// No mark, for a reason that holds these words.
    Review(&'static str),
}
use Expected::{Capped, Full, Review, Wrong};

fn called(call: &str) -> Expected {
    Full("call", json!(call))
}

fn sample(path: &str) -> String {
    repo("tests/samples/calling").join(path).display().to_string()
}

/// Grades the puzzle's samples as one class.
fn assert_samples(puzzle: &str, expected: &[(&str, Expected)]) {
    let run = TestDir::new().run(["grade", puzzle, &sample(puzzle), "--format", "json"]);
    assert_eq!(run.json()["submissions"].as_array().unwrap().len(), expected.len());
    for (student, expected) in expected {
        let record = run.record(student);
        let fits = match expected {
            Full(key, value) => {
                assert_full_marks(&record);
                assert_eq!(record["flags"][0], "other-contract", "{student}");
                let notes = record["notes"].to_string();
                assert!(notes.contains("The exercise asks for") && !notes.contains("no input"), "{notes}");
                record["contract"]["inferred"] == true && record["contract"][key] == *value
            }
            Wrong(mistake) => record["score"].as_f64() < Some(100.0) && record["mistakes"][0] == *mistake,
            Capped => record["score"] == 50.0 && record["mistakes"] == json!(["not-recursive"]),
            Review(words) => record["score"].is_null() && record["reason"].to_string().contains(words),
        };
        let Value::Object(mut shown) = record else { unreachable!() };
        shown.retain(|key, _| !["cases", "sources"].contains(&key.as_str()));
        assert!(fits, "{student}: {shown:#?}");
    }
}

#[test]
fn blobs() {
    require!("python", "c", "cpp", "rust");
    let as_text = json!({ "empty": "0", "filled": "1" });
    let with_size = json!(["{file}", "{rows}", "{cols}"]);
    let expected = [
        ("own-name-with-demo", called("tally(grid)")),
        ("cells-are-strings", Full("cells", as_text.clone())),
        ("right-name-text-cells", Full("cells", as_text)),
        ("size-line-first", Full("input", json!("{rows} {cols}\n{grid}"))),
        ("count-of-cases", Full("input", json!("1\n{rows} {cols}\n{grid}"))),
        ("several-arguments", Full("arguments", with_size.clone())),
        ("object-from-arguments", Full("arguments", with_size)),
        ("reads-named-file", Full("input_file", json!("picture.dat"))),
        ("asks-for-file", Full("asks_for_file", json!(true))),
        ("wrong-joins-corners", Wrong("wrong-connectivity")),
        ("wrong-in-main", Wrong("skips-border")),
        ("wrong-typed-in-global", Wrong("ignores-input")),
        ("demo-sets-an-option", called("tally(grid, false)")),
        ("wrong-no-recursion", Wrong("not-recursive")),
        ("wrong-grid-appended", Wrong("ignores-input")),
        ("one-size", Review("puzzle.size=[5,5]")),
        ("swaps-its-sizes", Wrong("assumes-square")),
        ("demo-has-other-cells", Review("cannot tell whose fault")),
        ("right-name-other-cells", Review("other cells")),
        ("zero-is-filled", Review("cannot tell whose fault")),
        ("two-solutions", Review("could be the solution")),
        ("class-for-a-site", Capped),
        ("demo-is-random", called("tally(grid)")),
        ("needs-a-header", Review("does not compile alone")),
        ("wraps-below-zero", Review("release build")),
        ("menu", Review("start with a menu")),
    ];
    assert_samples("blobs", &expected);
}

#[test]
fn hanoi() {
    require!("python", "c", "javascript");
    let expected = [
        ("printing-helper", called("carry(n, from, to, via)")),
        ("three-parameters", called("hanoi(n, 1, 3)")),
        ("disks-come-last", called("hanoi(from, to, via, n)")),
        ("large-demo", called("hanoi(n, 1, 3)")),
        ("right-name-returns-moves", Full("result", json!("returned"))),
        ("n-on-command-line", Full("arguments", json!(["{n}"]))),
        ("piles-in-a-global", Full("state", json!({ "rods": "towers" }))),
        ("wrong-piles-upside-down", Review("cannot tell whose fault")),
        ("piles-by-number", called("carry(n, from, to, via, towers)")),
        ("right-leftover", Review("my_hanoi")),
        ("wrapper-prints-nothing", Review("cannot tell whose fault")),
        ("wrapper-named-main", Review("main(n)")),
        ("pegs-are-objects", Review("pegs that hold the disks")),
        ("reads-disk-widths", Review("more than the number of disks")),
    ];
    assert_samples("hanoi", &expected);
}

#[test]
fn maze() {
    require!("python", "java", "c", "rust", "matlab");
    let expected = [
        ("class-holds-the-maze", called("new(grid).escape()")),
        ("animates-its-search", called("roam(grid, start, end)")),
        ("closed-demo", called("explore(grid, start_row, start_col)")),
        ("doctest", called("explore(grid, start_row, start_col)")),
        ("draws-each-step", Full("result", json!("grid"))),
        ("helper-first", called("explore(grid, start_row, start_col, list)")),
        ("set-of-visited", called("walk(grid, start_row, start_col, list)")),
        ("walls-up-its-trail", Full("cells", json!({ "open": ".", "wall": "X" }))),
        ("wrong-tests-only-its-mark", Wrong("through-wall")),
        ("grid-in-a-struct", Review("walk")),
        ("corners-only", Review("unless the exercise sets puzzle.ends=corners")),
        ("size-line-and-digits", Review("a size first")),
        ("silent-without-a-path", Review("puzzle.solvable=true")),
    ];
    assert_samples("maze", &expected);
}

#[test]
fn a_program_that_says_yes_of_its_own_maze_ignores_its_input() {
    require!("python");
    let code = "maze = [[0, 0, 1], [1, 0, 0], [1, 1, 0]]\ndef go(r, c):\n    \
                if max(r, c) > 2 or maze[r][c] == 1:\n        return False\n    \
                return r + c == 4 or go(r + 1, c) or go(r, c + 1)\nprint(go(0, 0))\n";
    let record = TestDir::new().write("a.py", code).check("maze", "a.py", &["--set", "puzzle.answer=exists"]);
    assert_eq!(record["mistakes"][0], "ignores-input", "{record:#}");
}

#[test]
fn sudoku() {
    require!("python");
    let expected = [
        ("own-name-with-demo", called("complete(grid)")),
        ("position-parameters", called("fillSudoku(grid, 0, 0)")),
        ("shows-its-own-puzzle", Wrong("ignores-input")),
        ("one-number-a-line", Full("separator", json!("\n"))),
    ];
    assert_samples("sudoku", &expected);
}

#[test]
fn the_instructor_is_told_who_keeps_another_contract() {
    require!("python");
    let dir = TestDir::new();
    dir.write("class/s1.py", right());
    dir.copy(sample("blobs/own-name-with-demo").as_ref(), "class/s2");
    let said = dir.run(["grade", "blobs", "class"]).exits(0).stdout;
    assert!(said.contains("not written as the exercise asks (1): s2"), "{said}");
    assert!(
        dir.read("gradewright-results/index.html").contains("not written as the exercise asks: 1 student")
    );
}

#[test]
fn an_answer_that_is_left_elsewhere_than_stated_is_found() {
    require!("python");
    let call = "contract.call=walk(grid, start_row, start_col, list)";
    let flags = ["--set", call, "--set", "contract.result=grid"];
    let record = TestDir::new().check("maze", &sample("maze/set-of-visited"), &flags);
    assert_full_marks(&record);
    assert_eq!(
        (&record["contract"]["result"], &record["contract"]["inferred"]),
        (&json!("returned"), &json!(true))
    );
}

#[test]
fn the_promise_that_a_contract_lacks_lets_it_be_marked() {
    require!("rust");
    let flags = ["--set", "puzzle.ends=corners"];
    assert_full_marks(&TestDir::new().check("maze", &sample("maze/corners-only"), &flags));
}

#[test]
fn the_instructor_decides_what_another_contract_gets() {
    require!("python");
    let check = |others: &str| {
        let setting = format!("contract.others={others}");
        TestDir::new().check("blobs", &sample("blobs/cells-are-strings"), &["--set", &setting])
    };
    assert_eq!(check("review")["status"], "needs-review");
    let refused = check("refuse");
    assert_eq!(refused["score"], 0.0);
    let told = refused["cases"][0].to_string();
    assert!(told.contains("def countBlobs(grid)") && told.contains("def numIslands(cells)"), "{told}");
}

#[test]
fn one_case_alone_is_run_as_the_whole_would_be() {
    require!("python");
    let (dir, work) = (TestDir::new(), sample("hanoi/printing-helper"));
    // Its demo happens to be right for this case.
    let record = dir.check("hanoi", &work, &["--case", "3-disks"]);
    assert_eq!(record["contract"], dir.check("hanoi", &work, &[])["contract"]);
}

#[test]
fn keeping_the_contract_costs_no_extra_run() {
    require!("python");
    let dir = TestDir::new();
    let counts_runs = format!("open({:?}, 'a').write('x')\n", dir.path("runs"));
    dir.write("blobs.py", counts_runs + &right());
    let record = dir.check("blobs", "blobs.py", &["--no-sandbox"]);
    assert_full_marks(&record);
    // Two more runs watch the recursion.
    assert_eq!(dir.read("runs").len(), record["cases"].as_array().unwrap().len() + 2);
}
