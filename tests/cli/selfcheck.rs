//! A handout's `selfcheck.m`, run in a bare Octave, passes just the functions that pass `check`'s cases.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{Course, PUZZLES, Run, TestDir, repo};

/// What `selfcheck` prints in the handout `clone`, and whether it returns true.
fn selfcheck(dir: &TestDir) -> (bool, String) {
    let mut octave = Command::new("octave-cli");
    octave.args(["--norc", "--quiet", "--eval", "exit(10 + selfcheck())"]).env_remove("OCTAVE_PATH");
    let run = Run::of(octave.current_dir(dir.path("clone")));
    assert!(matches!(run.code, 10 | 11), "{run:#?}");
    (run.code == 11, run.stdout)
}

/// Hands out `exercise` anew, with `work` in place of the starter. `None` if that is a whole program.
fn both_verdicts(dir: &TestDir, exercise: &str, work: &Path) -> Option<(bool, (bool, String))> {
    fs::remove_dir_all(dir.path("clone")).ok();
    dir.run(["export", "handout", exercise, "--lang", "matlab", "--out", "clone"]).exits(0);
    for file in fs::read_dir(dir.path("clone")).unwrap().map(|entry| entry.unwrap().path()) {
        if file.extension().is_some_and(|ending| ending == "m") && !file.ends_with("selfcheck.m") {
            fs::remove_file(file).unwrap();
        }
    }
    dir.copy(work, "clone");
    let mut check = dir.command(["check", "--no-shrink", "--format", "json"]);
    let record = Run::of(check.current_dir(dir.path("clone"))).json()["submissions"][0].take();
    assert!(!record["entry"].to_string().contains("selfcheck"), "{record:#}");
    let passes = record["cases"].as_array().unwrap().iter().all(|case| case["verdict"] == "pass");
    (record["form"] == "function").then(|| (passes, selfcheck(dir)))
}

#[test]
fn it_agrees_with_check_on_the_solutions_and_the_corpus() {
    require!("matlab");
    let dir = TestDir::new();
    let (mut right, mut wrong) = (0, 0);
    for exercise in PUZZLES.into_iter().chain(["ackermann"]) {
        let mut works = vec![repo(&format!("exercises/{exercise}/solutions/correct/matlab-function"))];
        works.extend((exercise == "maze").then(|| repo("exercises/demo-class/s05")));
        for corpus in ["tests/corpus", "tests/samples/second-corpus"] {
            let folders = fs::read_dir(repo(corpus).join(exercise)).into_iter().flatten();
            let folders = folders.map(|entry| entry.unwrap().path());
            works.extend(folders.filter(|path| path.to_string_lossy().contains("matlab-fn-")));
        }
        for work in works {
            let (by_check, (by_selfcheck, said)) = both_verdicts(&dir, exercise, &work).unwrap();
            assert_eq!(by_check, by_selfcheck, "{}: {said}", work.display());
            *(if by_check { &mut right } else { &mut wrong }) += 1;
        }
    }
    assert!(right >= 10 && wrong >= 6, "{right} right, {wrong} wrong");
}

/// `right` passes both checks. Each slip, a text and its replacement, fails both, with these words.
fn holds(dir: &TestDir, file: &str, right: &str, slips: &[(&str, &str, &str)]) {
    let verdicts = |code: &str| {
        dir.write(&format!("work/{file}"), code);
        both_verdicts(dir, "hw", &dir.path("work")).unwrap()
    };
    let (by_check, (by_selfcheck, said)) = verdicts(right);
    assert!(by_check && by_selfcheck, "check: {by_check}. {said}");
    for (before, after, words) in slips {
        assert!(right.contains(before), "{before}");
        let (by_check, (by_selfcheck, said)) = verdicts(&right.replace(before, after));
        assert!(!by_check && !by_selfcheck && said.contains(words), "{after}: check: {by_check}. {said}");
    }
}

fn maze(settings: &str) -> TestDir {
    let cases = [("fork", "#####\n#S..#\n#.###\n#..F#\n#####\n"), ("shut", "#####\n#S#F#\n#####\n")];
    let room = "#####\n#S..#\n#...#\n#F..#\n#####\n";
    Course::new("maze")
        .settings(settings)
        .cases(&cases)
        .case("room", room)
        .case("hidden/exam", "SF\n")
        .create()
}

#[test]
fn a_function_in_a_script_marks_a_global_with_its_own_symbol() {
    require!("matlab");
    let contract = "contract = { call = 'go(start_row, start_col)', state = { M = 'grid', GOAL = 'end' }, \
                    cells = { wall = 1, open = 0 } }";
    let code = "global M GOAL\nM = [1 1 1; 1 0 1; 1 1 1];\nGOAL = [2 2];\ndisp(go(2, 2))\n\n\
                function ok = go(r, c)\n  global M GOAL\n  ok = false;\n  if M(r, c) == 0\n    \
                M(r, c) = 7;\n    \
                ok = isequal([r c], GOAL) || go(r, c + 1) || go(r + 1, c) || go(r, c - 1) || go(r - 1, \
                c);\n    if ~ok, M(r, c) = 3; end\n  end\nend\n";
    let slips = [("= 3;", "= 7;", "leads nowhere"), ("go(r, c + 1)", "go(r, c + 9)", "in lab.m, line 9")];
    let dir = maze(contract);
    holds(&dir, "lab.m", code, &slips);
    assert!(!dir.read("clone/selfcheck.m").contains("exam"));
}

const CELLS: &str = "function route = go(maze, r, c)\n  route = [];\n  \
    if maze(r, c) == 'F', route = [r c]; end\n  if ~any(maze(r, c) == 'S.'), return; end\n  \
    maze(r, c) = 'x';\n  for step = [1 0 -1 0; 0 1 0 -1]\n    \
    rest = go(maze, r + step(1), c + step(2));\n    if ~isempty(rest), route = [r c; rest]; return; end\n  \
    end\nend\n";

#[test]
fn a_returned_path_is_held_to_the_task() {
    require!("matlab");
    let call = "contract.call = 'go(grid, start_row, start_col)'";
    let slips = [
        ("[1 0 -1 0; 0 1 0 -1]", "[0 1 0 -1; 1 0 -1 0]", "the shortest takes 2"),
        ("[r c; rest]", "rest", "jumps"),
    ];
    holds(&maze(&format!("puzzle.shortest = true\n{call}")), "go.m", CELLS, &slips);
}

#[test]
fn an_object_keeps_the_grid() {
    require!("matlab");
    let code = "classdef Counter < handle\n  properties (Access = private)\n    g\n  end\n  methods\n    \
        function self = Counter(g)\n      self.g = g;\n    end\n    function n = total(self)\n      \
        n = 0;\n      while any(self.g(:))\n        [r, c] = find(self.g, 1);\n        \
        self.erase(r, c);\n        n = n + 1;\n      end\n    end\n    function erase(self, r, c)\n      \
        if c <= size(self.g, 2) && self.g(r, c)\n        self.g(r, c) = 0;\n        \
        self.erase(r, c + 1);\n      end\n    end\n  end\nend\n";
    let dir = Course::new("blobs")
        .settings("contract.call = 'new(grid).total()'")
        .case("two", "1 1 0 0 1\n")
        .create();
    holds(&dir, "Counter.m", code, &[("c + 1", "c + 2", "returned 3, but the count is 2")]);
}

#[test]
fn moves_are_replayed() {
    require!("matlab");
    let code = "function tower(n, from, to)\n  if n > 0\n    via = 6 - from - to;\n    \
                tower(n - 1, from, via);\n    fprintf('disk %d: %d -> %d\\n', n, from, to);\n    \
                tower(n - 1, via, to);\n  end\nend\n";
    let dir =
        Course::new("hanoi").settings("contract.call = 'tower(n, from, to)'").case("three", "3\n").create();
    let slips = [
        ("n - 1, via, to", "n - 1, from, to", "on a smaller one"),
        ("', n, from", "', 1, from", "names disk 1"),
    ];
    holds(&dir, "tower.m", code, &slips);
}

#[test]
fn a_function_exercise_is_held_to_its_cases() {
    require!("matlab");
    let cases = r#"[{"name": "nested", "args": [[1, [2, [3.5, "it's\n100%"]]]],
         "returns": [1, 2, 3.5, "it's\n100%"]},
        {"name": "matrix", "args": [[[1, 2], [3, 4]]], "returns": [1, 2, 3, 4]},
        {"name": "empty", "args": [[]], "returns": []},
        {"name": "any-order", "args": [[5, 6, 7]], "returns": [7, 5, 6], "unordered": true},
        {"name": "map", "args": [{"a b": 1}], "raises": true},
        {"name": "record", "args": [[{"a": [1, 2], "b": true}]], "returns": [{"b": true, "a": [1, 2]}]}]"#;
    let code = "function flat = flatten(x)\n  if isa(x, 'containers.Map'), error('no list'); end\n  \
        if isnumeric(x), flat = num2cell(reshape(x', 1, [])); return; end\n  \
        if ~iscell(x), flat = {x}; return; end\n  flat = {};\n  \
        for item = x, flat = [flat, flatten(item{1})]; end\nend\n";
    let dir = TestDir::new();
    dir.write("hw/exercise.toml", "contract.call = 'flatten(items)'").write("hw/cases.json", cases);
    let slips = [("x', 1", "x, 1", "gave [1, 3, 2, 4]"), ("error('no list')", "x = 1", "should raise")];
    holds(&dir, "flatten.m", code, &slips);
}

#[test]
fn a_handout_has_it_only_where_it_can_judge() {
    let dir = TestDir::new();
    let has_it = |name: &str, flags: &[&str]| {
        dir.run([&["export", "handout", "blobs", "--out", name], flags].concat()).exits(0);
        let is_there = dir.path(name).join("selfcheck.m").exists();
        assert_eq!(dir.read(&format!("{name}/README.md")).contains("selfcheck"), is_there);
        is_there
    };
    assert!(has_it("all", &[]));
    assert!(!has_it("java", &["--lang", "java"]) && !has_it("programs", &["--set", "form=program"]));
}
