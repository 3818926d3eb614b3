//! Variants of the usual maze and blob mistakes, run as real programs.

use crate::support::language::assert_says;
use crate::support::{TestDir, repo};

/// The edit that mends the bundled solution which never goes up.
const MEND: (&str, &str) = ("(0, -1):", "(0, -1), (-1, 0):");
const LIMITS: &str = "row < 0 or row >= rows or col < 0 or col >= cols";

/// Grades a right solution with each variant's edits, and expects its mistake to be named first.
fn assert_named(exercise: &str, variants: &[(&str, &[(&str, &str)])]) {
    let path = repo(&format!("exercises/{exercise}/solutions/wrong/missing-direction.py"));
    let source = std::fs::read_to_string(path).unwrap();
    let dir = TestDir::new();
    for (number, (_, edits)) in variants.iter().enumerate() {
        let edited = [MEND].iter().chain(*edits).fold(source.clone(), |source, (old, new)| {
            assert!(source.contains(old), "no {old:?} to edit");
            source.replace(old, new)
        });
        dir.write(&format!("class/s{number}.py"), edited);
    }
    let run = dir.run(["grade", exercise, "class", "--format", "json"]).exits(0);
    for (number, (mistake, edits)) in variants.iter().enumerate() {
        assert_eq!(run.record(&format!("s{number}"))["mistakes"][0], *mistake, "{edits:?}");
    }
}

#[test]
fn maze_mistakes_are_named_in_their_less_usual_forms() {
    require!("python");
    assert_named(
        "maze",
        &[
            ("diagonal", &[("(-1, 0):", "(-1, 0), (-1, 1):")]),
            ("missing-direction", &[("(0, -1), ", ""), ("print(\"No path\")", "pass")]),
            ("wraps-edge", &[(LIMITS, "row >= rows or col >= cols")]),
            ("off-edge", &[("row < 0", "row <= 0"), ("col < 0", "col <= 0")]),
            ("off-edge", &[("if find_path(*start)", "1 / (0 < start[0] < rows - 1)\nif find_path(*start)")]),
            ("assumes-square", &[("row >= rows", "row >= cols"), ("col >= cols", "col >= rows")]),
            ("gap", &[("right):\n", "right):\n            maze[row][col] = '.' if right < 0 else '*'\n")]),
            ("no-visited-mark", &[("maze[row][col] = ", "if maze[row][col] != 'S': maze[row][col] = ")]),
            ("result-dropped", &[("else:\n    print", "print")]),
        ],
    );
}

#[test]
fn a_search_is_not_blamed_for_spaces_that_were_lost_in_reading() {
    require!("python");
    let source =
        std::fs::read_to_string(repo("exercises/maze/solutions/wrong/missing-direction.py")).unwrap();
    let strips = source.replace(MEND.0, MEND.1).replace("read().split()", "read().strip().splitlines()");
    let dir = TestDir::new();
    dir.write("maze.py", strips);
    let record = dir.check("maze", "maze.py", &["--set", "puzzle.symbols='# SF*'"]);
    assert_says(&record, &["are the spaces at the ends of a row kept"]);
}

#[test]
fn blob_mistakes_are_named_in_their_less_usual_forms() {
    require!("python");
    assert_named(
        "blobs",
        &[
            ("wrong-connectivity", &[("(-1, 0):", "(-1, 0), (1, 1), (-1, -1):")]),
            ("missing-direction", &[(", (0, -1), (-1, 0)", "")]),
            ("wraps-edge", &[(LIMITS, "row >= rows or col >= cols")]),
            ("skips-border", &[("row < 0", "row <= 0"), ("col < 0", "col <= 0")]),
            ("assumes-square", &[("row >= rows", "row >= cols"), ("col >= cols", "col >= rows")]),
            ("no-base-case", &[("!= \"1\"", "== \"x\"")]),
        ],
    );
}
