//! A right answer earns nothing if the program then gives a wrong one.

use crate::support::{PUZZLES, TestDir, repo};

/// A line that contradicts `right`, the reference's output. `None` if `right` already denies an answer.
fn contradiction(puzzle: &str, right: &str) -> Option<String> {
    match puzzle {
        _ if right.starts_with("No ") => None,
        "hanoi" => Some("Move disk 1 from peg C to peg A".into()),
        "maze" => Some("No path".into()),
        "sudoku" => Some("No solution".into()),
        _ => Some(format!("Answer: {}", right.trim().parse::<u32>().unwrap() + 1)),
    }
}

#[test]
fn a_wrong_final_answer_never_passes_on_any_fixture() {
    let dir = TestDir::new();
    for puzzle in PUZZLES {
        let mut tried = 0;
        for entry in std::fs::read_dir(repo("fixtures").join(puzzle)).unwrap() {
            let input = entry.unwrap().path();
            if input.extension().unwrap() != "in" {
                continue;
            }
            let right = std::fs::read_to_string(input.with_extension("out")).unwrap();
            let Some(wrong) = contradiction(puzzle, &right) else { continue };
            dir.write("out.txt", format!("{right}{wrong}\n"));
            let judged = dir.run(["judge", puzzle, input.to_str().unwrap(), "out.txt", "--format", "json"]);
            let verdict = judged.json()["verdict"].take();
            assert!(verdict == "wrong-answer" || verdict == "undecided", "{}: {verdict}", input.display());
            tried += 1;
        }
        assert!(tried >= 8, "{puzzle} has only {tried} fixtures with an answer");
    }
}
