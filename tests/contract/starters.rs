//! `show`, `new` and the handout speak the course's contract, and each starter can be called under it.

use crate::support::{Course, LANGUAGES, TestDir, repo};

/// Each language's starter compiles, takes the call and gives a wrong answer.
#[track_caller]
fn assert_starters_are_called(dir: &TestDir, languages: &[&str]) {
    for language in languages {
        dir.run(["new", "hw", "--lang", language, &format!("class/{language}")]).exits(0);
    }
    let run = dir.run(["grade", "hw", "class", "--format", "json"]);
    for language in languages {
        let record = run.record(language);
        let verdict = &record["cases"][0]["verdict"];
        assert!(verdict == "wrong-answer" || verdict == "no-answer", "{record:#}");
        assert!(record["form"] == "function" && record["flags"][0].is_null(), "{record:#}");
    }
}

fn without(left_out: &[&str]) -> Vec<&'static str> {
    LANGUAGES.into_iter().filter(|language| !left_out.contains(language)).collect()
}

#[test]
fn a_puzzles_starters_take_its_call() {
    require!(every language);
    let maze = |contract: &str| Course::new("maze").settings(contract).case("short", "S.F\n###\n").create();
    let in_a_class = "[contract]\ncall = 'new(grid, rows).solve(start, end, visited, list)'";
    assert_starters_are_called(&maze(in_a_class), &without(&["c"]));
    let in_globals = "[contract]\ncall = 'walk(0, 0, blank)'\ncells = { wall = 1, open = 0, path = 2 }
        state = { MAZE = 'grid', ROWS = 'rows', COLS = 'cols', FIRST = 'start', LAST = 'end' }";
    assert_starters_are_called(&maze(in_globals), &LANGUAGES);
}

#[test]
fn a_function_exercises_starters_take_its_cases() {
    require!(every language);
    let exercise = |arguments: &str, returns: &str| {
        let dir = TestDir::new();
        dir.write("hw/exercise.toml", "contract.call = 'f(a, b, c)'");
        dir.write(
            "hw/cases.json",
            format!(r#"[{{ "name": "a", "args": [{arguments}], "returns": {returns} }}]"#),
        );
        dir
    };
    assert_starters_are_called(&exercise(r#"[1.5], "text", 5000000000"#, r#""x""#), &LANGUAGES);
    let nested = exercise(r#"[1, [2, null]], {"a": [true]}, [1, null]"#, "[[1], 2]");
    assert_starters_are_called(&nested, &without(&["c", "cpp"]));
    assert!(
        nested.run(["show", "hw"]).stdout.contains("Write it in Python, Java, Rust, JavaScript or MATLAB.")
    );
    nested.run(["new", "hw", "--lang", "c", "in-c"]).refuses(&["starter"]);
}

#[test]
fn the_statement_and_the_handout_have_no_word_of_the_default_contract() {
    let dir = TestDir::new();
    dir.copy(&repo("tests/samples/courses/maze-cpp-yes-no/exercise"), "hw");
    let statement = dir.run(["show", "hw"]).exits(0).stdout;
    for words in
        ["`bool canDeliver(vector<string>& maze, int rows", "`@` is a wall", "Return whether there is a path"]
    {
        assert!(statement.contains(words), "no {words:?} in {statement}");
    }
    dir.run(["export", "handout", "hw", "--out", "handout"]).exits(0);
    for file in walkdir::WalkDir::new(dir.path("handout")).into_iter().map(Result::unwrap) {
        let text = std::fs::read_to_string(file.path()).unwrap_or_default();
        for ours in ["findPath", "##\n", "S.", "No path"] {
            assert!(!text.contains(ours), "{ours:?} is in {}:\n{text}", file.path().display());
        }
    }
}

#[test]
fn a_course_that_provides_the_program_asks_only_for_the_function() {
    let course = Course::new("maze").settings("languages = ['matlab']\nprovided = ['run.m']");
    let dir = course.case("short", "S.F\n").create();
    dir.write("hw/run.m", "disp(findPath(1, 1))");
    let statement = dir.run(["show", "hw"]).exits(0).stdout;
    assert!(statement.contains("Write only this function") && !statement.contains("A program reads"));
    dir.run(["new", "hw", "mine"]).exits(0);
    assert!(dir.read("mine/findPath.m").contains("global maze") && dir.path("mine/run.m").exists());
    dir.run(["new", "maze", "other"]).refuses(&["--lang python"]);
}

#[test]
fn a_function_exercises_handout_has_its_values_whole_under_plain_file_names() {
    let dir = TestDir::new();
    dir.write("hw/exercise.toml", "contract.call = 'f(n)'");
    dir.write("hw/cases.json", r#"[{ "name": "../../a", "args": [1], "returns": [1, ["b"]] }]"#);
    dir.run(["export", "handout", "hw", "--out", "handout"]).exits(0);
    assert_eq!(dir.read("handout/cases/.._.._a.out"), "[1, [\"b\"]]\n");
    assert!(!dir.path("a.out").exists());
}
