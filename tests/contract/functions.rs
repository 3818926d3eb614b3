//! What a function's value, printing or raising is held against.

use crate::support::language::{assert_all_full, assert_says, course, grade};
use crate::support::{Course, Run, TestDir, assert_full_marks};

const ACK: &str =
    "def ack(m, n):\n    return n + 1 if m == 0 else ack(m - 1, 1 if n == 0 else ack(m, n - 1))\n";

fn exercise(settings: &str, cases: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("hw/exercise.toml", format!("code.recursion = 'optional'\n{settings}"));
    dir.write("hw/cases.json", cases);
    dir
}

#[track_caller]
fn assert_loses(run: &Run, student: &str, words: &str) {
    let record = run.record(student);
    assert_ne!(record["score"], record["max_score"], "{record:#}");
    assert_says(&record, &[words]);
}

#[test]
fn a_reference_may_return_sets_and_maps_with_any_keys() {
    require!("python");
    let dir = exercise("reference = 'f.py'\ncontract.call = 'f(n)'", r#"[{"name": "a", "args": [2]}]"#);
    dir.write("hw/f.py", "def f(n): return {0: {1, n}, n: {7}}").write("hw/fixtures/b.in", "[3]");
    dir.write("class/same/a.py", dir.read("hw/f.py"));
    dir.write("class/lists/a.py", "def f(n): return {n: [7], 0: [n, 1]}");
    dir.write("class/wrong/a.py", "def f(n): return {0: {1}, n: {7}}");
    dir.run(["verify", "hw", "--write"]);
    let run = grade(&dir, &[]);
    assert_full_marks(&run.record("same"));
    assert_full_marks(&run.record("lists"));
    assert_loses(&run, "wrong", "should return {0: [1, 2], 2: [7]}, in any order");

    dir.run(["export", "handout", "hw", "--out", "handout"]).exits(0);
    assert_full_marks(&dir.check("handout/.gradewright", "class/same", &[]));
}

#[test]
fn a_set_is_no_list_unless_the_case_is_unordered() {
    require!("python");
    let cases = r#"[{"name": "a", "args": [[3, 1, 2]], "returns": [1, 2, 3]}]"#;
    let dir = exercise("contract.call = 'f(items)'", cases);
    dir.write("class/set/a.py", "def f(items): return set(items)");
    dir.write("class/annotated/a.py", "def f(items) -> set[int]: return items");
    dir.write("class/sorted/a.py", "def f(items) -> set[int]: return sorted(items)");
    let run = grade(&dir, &[]);
    assert_loses(&run, "set", "returned {1, 2, 3}, but it should return [1, 2, 3]");
    assert_loses(&run, "annotated", "returned [3, 1, 2]");
    assert_full_marks(&run.record("sorted"));

    dir.write("hw/cases.json", cases.replace('}', r#", "unordered": true}"#));
    assert_all_full(&grade(&dir, &[]));
}

#[test]
fn a_case_that_must_raise_is_judged_by_the_ending_where_answers_are_printed() {
    require!("python");
    let cases = r#"[{"name": "a", "args": [2], "returns": true}, {"name": "b", "args": [3], "returns": false},
        {"name": "c", "args": [-1], "raises": true}]"#;
    let dir =
        exercise("form = 'auto'\ncontract = { call = 'f(n)', result = 'printed', input = '{n}' }", cases);
    let function = |refusal: &str| format!("def f(n):\n    if n < 0: {refusal}\n    print(n % 2 == 0)\n");
    let program = |refusal: &str| format!("n = int(input())\nif n < 0: {refusal}\nprint(n % 2 == 0)\n");
    dir.write("class/raises/a.py", function("print('bad'); raise ValueError"));
    dir.write("class/returns/a.py", function("return"));
    dir.write("class/exits/a.py", program("raise SystemExit(1)"));
    dir.write("class/ends/a.py", program("raise SystemExit(0)"));
    dir.write("class/odd/a.py", program("raise ValueError").replace("== 0", "== 1"));
    let run = grade(&dir, &[]);
    assert_full_marks(&run.record("raises"));
    assert_full_marks(&run.record("exits"));
    assert_loses(&run, "returns", "f(-1) returned as usual, but it should raise an error");
    assert_loses(&run, "ends", "exit with a status other than 0");
    assert_loses(&run, "odd", r#"printed \"False\" where \"True\" was expected"#);
}

#[test]
fn an_ackermann_fixture_may_have_words_in_its_answer_and_its_arguments_on_two_lines() {
    require!("python");
    let dir = Course::new("ackermann").case("mine", "2\n4\n").create();
    dir.write("hw/fixtures/mine.out", "The answer is 11.\n").write("class/right/a.py", ACK);
    dir.write("class/wrong/a.py", ACK.replace("n + 1", "n + 2").replace("ack(m, n - 1)", "n"));
    dir.write("class/program/a.py", format!("{ACK}print(ack(int(input()), int(input())))"));
    let run = grade(&dir, &[]);
    assert_full_marks(&run.record("program"));
    assert_full_marks(&run.record("right"));
    assert_loses(&run, "wrong", "but it should return 11");
}

#[test]
fn a_function_that_may_print_its_answer_may_also_return_it() {
    require!("python");
    let settings = "code = { function_prints = true, recursion = 'optional' }";
    let dir = course("ackermann", settings, &["2 3\n"]);
    dir.write("class/returns/a.py", ACK).write("class/prints/a.py", "def ack(m, n): print(2 * n + 3)");
    assert_all_full(&grade(&dir, &[]));

    let dir = course("blobs", settings, &["1 0 1\n"]);
    dir.write("class/returns/a.py", "def count_blobs(grid): return sum(grid[0])");
    assert_all_full(&grade(&dir, &[]));
}

#[test]
fn state_replaces_the_map_of_a_demo() {
    require!("python", "javascript");
    let cases = r#"[{"name": "a", "args": ["a", {"a": 1, "b": 2}], "returns": 3}]"#;
    let dir = exercise("contract = { call = 'f(key)', state = { data = 'data' } }", cases);
    let demo = "data = {};\ndata['a'] = 7;\ndata['q'] = 8;\n";
    dir.write("class/python/a.py", format!("{demo}def f(key): return data[key] + len(data)"));
    let javascript = "function f(key) { return data[key] + Object.keys(data).length; }";
    dir.write("class/javascript/a.js", format!("const {demo}{javascript}"));
    assert_all_full(&grade(&dir, &[]));
}

#[test]
fn a_yes_is_true_or_a_path_and_not_just_any_list() {
    require!("python", "c");
    let settings = "puzzle.answer = 'exists'\ncode.recursion = 'optional'\ncontract.call = 'solve(grid)'";
    let dir = course("maze", settings, &["S.F\n", "S#F\n"]);
    let python = |yes: &str| format!("def solve(grid): return {yes} if grid[0][1] == '.' else None");
    dir.write("class/cells/a.py", python("[(0, 0), (0, 1), (0, 2)]"));
    dir.write("class/directions/a.py", python("['right', 'right']"));
    dir.write("class/three/a.c", "int solve(char **grid) { return grid[0][1] == '.' ? 3 : 0; }");
    dir.write("class/junk/a.py", python("[False]"));
    let run = grade(&dir, &[]);
    for student in ["cells", "directions", "three"] {
        assert_full_marks(&run.record(student));
    }
    assert_ne!(run.record("junk")["score"], run.record("junk")["max_score"]);
}
