//! A student is shown their own calls. `INSTA_UPDATE=always` rewrites the snapshots.

use std::process::Command;

use serde_json::json;

use crate::support::{Course, Run, TestDir, repo};

const HANOI: &str = "def towerOfHanoi(n, a, b, c):
    if n == 1:
        return print('Move disk 1 from', a, 'to', c)
    towerOfHanoi(n - 1, a, c, b)
    print('Move disk', n, 'from', a, 'to', c)
    towerOfHanoi(n - 1, b, a, c)
";

const MAZE: &str = "def is_open(maze, row, col):
    return 0 <= row < len(maze) and 0 <= col < len(maze[row]) and maze[row][col] in 'S.F'
def findPath(maze, row, col):
    if maze[row][col] == 'F':
        return True
    maze[row][col] = '*'
    for y, x in (row, col + 1), (row, col - 1), (row + 1, col), (row - 1, col):
        if is_open(maze, y, x) and findPath(maze, y, x):
            return True
    maze[row][col] = 'x'
    return False
";

fn hanoi() -> TestDir {
    Course::new("hanoi").cases(&[("one", "1\n"), ("two", "2\n"), ("hidden/secret", "7\n")]).create()
}

fn maze() -> TestDir {
    Course::new("maze").case("bend", "#####\n##S.#\n##.##\n#F.##\n").create()
}

/// What `check` prints, which must be as narrow as a screen.
fn screen(dir: &TestDir, code: &str, flags: &[&str]) -> String {
    let arguments = [&["check", "hw", "work.py", "--no-shrink"], flags].concat();
    let printed = dir.write("work.py", code).run(arguments).stdout;
    assert!(printed.lines().all(|line| line.chars().count() <= 80), "{printed}");
    printed
}

/// A test of one program: the right one with `$from` replaced by `$to`.
macro_rules! traces {
    ($($name:ident: $course:ident, $code:ident, $from:expr => $to:expr, $flags:expr;)*) => {$(
        #[test]
        fn $name() {
            require!("python");
            insta::assert_snapshot!(screen(&$course(), &$code.replace($from, $to), &$flags));
        }
    )*};
}

traces! {
    illegal_move: hanoi, HANOI, "b, a, c)" => "a, b, c)", ["--trace"];
    n_stays: hanoi, HANOI, "n - 1, a" => "n, a", ["--trace"];
    n_goes_past_zero: hanoi, HANOI, "n - 1, a" => "n - 3, a", ["--trace"];
    n_grows: hanoi, HANOI, "n - 1, a" => "n + 1, a", ["--trace"];
    cells_call_each_other: maze, MAZE, "= '*'" => "= '.'", ["--trace"];
    endless_without_the_flag: maze, MAZE, "= '*'" => "= '.'", [];
    true_becomes_false: maze, MAZE, "            return True" => "            break", ["--trace"];
    prints_are_not_judged: maze, MAZE, "maze[row][col] = 'x'" => "print('back from', row, col)", [];
}

#[test]
fn every_language_gives_the_same_calls() {
    require!(every language);
    let dir = hanoi();
    let call = |depth: usize, arguments: &str| json!([depth, arguments.split(' ').collect::<Vec<_>>()]);
    let wanted = [call(0, "1 A B C"), call(1, "0 A C B"), call(1, "0 B A C")];
    let blobs = Course::new("blobs").case("dot", "1\n").create();
    for language in crate::support::LANGUAGES {
        let solution = repo(&format!("exercises/hanoi/solutions/correct/{language}-function"));
        let record = dir.check("hw", solution.to_str().unwrap(), &["--trace", "--case", "one"]);
        let calls = record["trace"].as_array().unwrap().iter();
        assert_eq!(
            Vec::from_iter(calls.map(|it| json!([it["depth"], it["arguments"]]))),
            wanted,
            "{language}"
        );

        let solution = repo(&format!("exercises/blobs/solutions/correct/{language}-function"));
        let record = blobs.check("hw", solution.to_str().unwrap(), &["--trace"]);
        assert_eq!(record["trace"][0]["returned"], "1", "{language}: {record}");
    }
}

#[test]
fn an_endless_recursion_in_compiled_code_is_explained_and_keeps_its_line() {
    require!("c");
    let code =
        "void towerOfHanoi(int n, char a, char b, char c) {\n    if (n) towerOfHanoi(n--, a, c, b);\n}\n";
    let record = hanoi().write("tower.c", code).check("hw", "tower.c", &[]);
    assert_eq!(record["calls_show"], "On one, `towerOfHanoi` never stops calling itself: n stays 1.");
    assert_eq!(record["cases"][0]["verdict"], "stack-overflow");
    assert_eq!(record["cases"][0]["location"]["line"], 2);
}

#[test]
fn a_large_input_of_ones_own_is_cut_to_a_screen() {
    require!("python");
    let dir = hanoi();
    let printed = screen(dir.write("tall.txt", "12\n"), HANOI, &["--trace", "--input", "tall.txt"]);
    assert!(printed.lines().count() <= 42 && printed.contains("towerOfHanoi(12, A, B, C)"), "{printed}");
    assert!(printed.contains("The trace stops after 2"), "{printed}");
}

#[test]
fn a_hidden_case_is_not_traced() {
    require!("python");
    let dir = hanoi();
    let code = HANOI.replace("n - 1, a", "n - (n < 7), a");
    let record = dir.write("class/s1/work.py", code).check("hw", "class/s1", &["--trace"]);
    assert_eq!(record["cases"][2]["verdict"], "stack-overflow");
    assert!(record["calls_show"].is_null() && !record["trace"].to_string().contains('7'), "{record}");
    dir.run(["grade", "hw", "class", "--out", "out"]).exits(0);
    assert!(!dir.read("out/feedback/s1.html").contains("data-replay"));
}

#[test]
fn the_page_plays_the_calls() {
    require!("python", "chromium", "javascript");
    let (towers, mazes) = (hanoi(), maze());
    let markup = "print('<img src=x onerror=window.ran=1>')\n    if n == 1:";
    towers.write("class/s1/work.py", HANOI.replace("b, a, c)", "a, b, c)").replace("if n == 1:", markup));
    mazes.write("class/s1/work.py", MAZE.replace("maze[row][col] = 'x'", "pass"));
    let mut node = Command::new("node");
    node.arg(repo("tests/report/browser/replay.js")).arg(towers.path("profile"));
    for dir in [&towers, &mazes] {
        dir.run(["grade", "hw", "class", "--out", "out"]).exits(0);
        node.arg(dir.path("out/feedback/s1.html"));
    }
    Run::of(&mut node).exits(0);
}
