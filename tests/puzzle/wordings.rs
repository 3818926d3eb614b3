//! An unknown wording goes to review, and the table that the report offers settles it for the whole class.

use crate::support::{TestDir, repo};

const TABLE: &str = "[wordings]\n\"the mouse starves after # calls\" = \"none\"  # 2 programs";

/// The bundled solution that never goes up, mended, with these words for "there is none".
fn maze_program(words: &str) -> String {
    let source =
        std::fs::read_to_string(repo("exercises/maze/solutions/wrong/missing-direction.py")).unwrap();
    source.replace("(0, -1):", "(0, -1), (-1, 0):").replace("No path", words)
}

#[test]
fn the_offered_table_settles_a_wording_for_the_class() {
    require!("python");
    let dir = TestDir::new();
    dir.write("ex/exercise.toml", "extends = \"maze\"\n")
        .write("class/s1.py", maze_program("The mouse starves after 3 calls."))
        .write("class/s2.py", maze_program("THE MOUSE STARVES, after 12 calls!"));
    let summary = dir.run(["grade", "ex", "class", "--out", "first"]).exits(3);
    assert!(TABLE.lines().all(|line| summary.stdout.contains(line)), "{}", summary.stdout);
    let page = std::fs::read_to_string(dir.path("first/index.html")).unwrap();
    assert!(page.contains("[wordings]") && page.contains("the mouse starves after # calls"));

    let checked = dir.run(["check", "ex", "class/s1.py", "--format", "json"]).exits(3).json();
    let record = &checked["submissions"][0];
    assert!(record["reason"].as_str().unwrap().ends_with("print \"No path\""), "{record}");

    dir.write("ex/exercise.toml", format!("extends = \"maze\"\n{TABLE}\n"));
    let settled = dir.run(["grade", "ex", "class", "--out", "second", "--format", "json"]).exits(0);
    assert!(["s1", "s2"].iter().all(|id| settled.record(id)["score"] == 100.0));
}

#[test]
fn one_case_gets_the_verdict_that_it_gets_among_the_others() {
    require!("python");
    let dir = TestDir::new();
    // Alone, an output with a path looks right. The others show that this is the program's only "no".
    dir.write("a.py", format!("print('No path')\n{}", maze_program("")));
    let all = dir.run(["check", "maze", "a.py", "--format", "json"]).exits(1).json();
    let first = &all["submissions"][0]["cases"][0];
    let alone =
        dir.run(["check", "maze", "a.py", "--case", first["name"].as_str().unwrap(), "--format", "json"]);
    assert_eq!(alone.exits(1).json()["submissions"][0]["cases"][0]["message"], first["message"]);
}

#[test]
fn a_tolerance_is_shown_and_verify_warns_if_it_passes_a_wrong_whole_number() {
    require!("python");
    let dir = TestDir::new();
    dir.write("ex/exercise.toml", "reference = \"reference.py\"\ntolerance = 0.025\n")
        .write("ex/statement.md", "A task.")
        .write("ex/reference.py", "print(2 ** int(input()))")
        .write("ex/fixtures/small.in", "3")
        .write("ex/fixtures/large.in", "10");
    assert!(dir.run(["show", "ex"]).exits(0).stdout.contains("0.025"));
    let verified = dir.run(["verify", "ex"]).stdout;
    let words = verified.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("passes 1025 where the case large expects 1024"), "{verified}");
}
