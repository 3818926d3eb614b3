//! An assignment's handout as a student's repository.

use std::fs;

use crate::support::lms::assert_holds;
use crate::support::{Course, TestDir, repo};

pub(super) const ORDER: [&str; 4] = ["hanoi", "maze", "blobs", "sudoku"];
const MAZE: &str = "S.#\n#.#\n#.F\n";

/// The handout `clone`, with four exercises. The maze has a data file, and a provided MATLAB driver.
pub(super) fn handout() -> TestDir {
    let dir = TestDir::new();
    let course = |name: &str, languages: &str| {
        Course::new(name)
            .folder(&format!("hw/{name}"))
            .settings(&format!("points = 10\nlanguages = {languages}"))
    };
    course("hanoi", "['python']").case("two", "2\n").write_to(&dir);
    course("maze", "['java', 'matlab', 'python']").settings("provided = ['runMaze.m']").write_to(&dir);
    dir.write("hw/maze/runMaze.m", "maze = load('input.txt');\nfindPath(maze, 1, 1)\n");
    dir.write("hw/maze/fixtures/xmaze.txt", MAZE).write("hw/maze/fixtures/hidden/exam.txt", MAZE);
    let blobs = course("blobs", "['python']").settings("code.recursion = 'optional'");
    blobs.case("apart", "1 0 1\n").case("joined", "1 1 1\n").write_to(&dir);
    let puzzle = fs::read_to_string(repo("fixtures/sudoku/backtracking.in")).unwrap();
    course("sudoku", "['python']").case("one", &puzzle).write_to(&dir);
    let exercises = ORDER.map(|name| format!("{{ exercise = '{name}' }}")).join(", ");
    let deadline =
        "due = 2026-03-02\nzone = 'Europe/Berlin'\npenalty = 0.2\nextensions = { s017 = 2026-03-09 }";
    dir.write(
        "hw/assignment.toml",
        format!("title = 'Week 8'\nexercises = [{exercises}]\n[deadline]\n{deadline}"),
    );
    dir.run(["export", "handout", "hw", "--out", "clone"]).exits(0);
    dir
}

#[test]
fn a_handout_keeps_the_order_the_deadline_and_the_data_files() {
    let dir = handout();
    let readme = dir.read("clone/README.md");
    let places = ORDER.map(|name| readme.find(&format!("`{name}`")).unwrap());
    assert!(places.is_sorted() && !readme.contains("s017"), "{readme}");
    assert_holds(&readme, &["# Week 8", "Monday 2026-03-02 23:59 (Europe/Berlin)", "loses 20%"]);
    assert_eq!(dir.read("clone/maze/xmaze.txt"), MAZE);
    assert!(!dir.path("clone/maze/exam.txt").exists());

    dir.write("clone/README.md", "mine");
    assert_holds(dir.run(["export", "handout", "hw", "--out", "clone"]).exits(0).stderr, &["README.md"]);
    assert_eq!(dir.read("clone/README.md"), "mine");
}

#[test]
fn data_files_of_one_name_are_all_handed_out() {
    let dir = Course::new("maze").settings("provided = ['input.txt']").create();
    let files = [
        ("fixtures/maze.txt", "maze.txt", "SF\n"),
        ("fixtures/easy/maze.txt", "easy/maze.txt", "S.F\n"),
        ("fixtures/hard/Maze.txt", "hard/Maze.txt", "S..F\n"),
        ("fixtures/hard/only.txt", "only.txt", "S...F\n"),
        ("fixtures/input.txt", "fixtures/input.txt", "S....F\n"),
    ];
    dir.write("hw/input.txt", MAZE);
    for (path, _, maze) in files {
        dir.write(&format!("hw/{path}"), maze);
    }
    dir.run(["export", "handout", "hw", "--out", "clone"]).exits(0);
    for (_, path, maze) in files {
        assert_eq!(dir.read(&format!("clone/{path}")), maze);
    }
}
