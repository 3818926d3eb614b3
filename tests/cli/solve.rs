//! `list`, `show`, `solve` and `judge`.

use crate::support::{PUZZLES, TestDir, repo};

fn solve(exercise: &str, input: impl AsRef<[u8]>, flags: &[&str]) -> String {
    TestDir::new()
        .write("in.txt", input)
        .run([&["solve", exercise, "in.txt"], flags].concat())
        .exits(0)
        .stdout
}

#[test]
fn every_fixture_is_what_solve_prints() {
    for exercise in PUZZLES {
        let files =
            std::fs::read_dir(repo("fixtures").join(exercise)).unwrap().map(|entry| entry.unwrap().path());
        let inputs: Vec<_> = files.filter(|path| path.extension().unwrap() == "in").collect();
        assert!((12..=25).contains(&inputs.len()), "{exercise} has {} cases", inputs.len());
        for input in inputs {
            let saved = std::fs::read_to_string(input.with_extension("out")).unwrap();
            assert_eq!(
                solve(exercise, std::fs::read(&input).unwrap(), &[]),
                saved,
                "{} is stale",
                input.display()
            );
        }
    }
}

#[test]
fn hanoi_prints_both_classic_forms() {
    assert_eq!(solve("hanoi", "1", &[]), "Move disk 1 from peg A to peg C\n");
    let flags =
        ["--set", "puzzle.line=<<< move disk {disk} from {from} to {to}", "--set", "puzzle.pegs=S,A,D"];
    assert_eq!(
        solve("hanoi", "2\r\n", &flags),
        "<<< move disk 1 from S to A\n<<< move disk 2 from S to D\n<<< move disk 1 from A to D\n"
    );
}

#[test]
fn a_tall_tower_is_counted_and_not_printed() {
    assert!(solve("hanoi", "64", &["--count"]).replace(',', "").contains("18446744073709551615"));
    assert!(solve("hanoi", "31", &[]).replace(',', "").contains("2147483647"));
}

#[test]
fn grids_are_read_as_people_save_them() {
    let utf16: Vec<u8> = "\u{feff}1\t0\t1\r\n0\t0\t1\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for grid in [&b"101\n001"[..], b"1;0;1\r\n0;0;1\r\n", b"\xef\xbb\xbf1,,1\n,,1\n", &utf16] {
        assert_eq!(solve("CountBlobs", grid, &[]), "2\n");
    }
}

#[test]
fn a_spreadsheets_empty_rows_are_part_of_a_grid_only_inside_it() {
    assert_eq!(solve("maze", "S,#,F\n.,#,.\n,,\n", &[]), solve("maze", "S#F\n.#.\n", &[]));
    assert_eq!(solve("maze", "S,,F\n#,#,#\n,,\n", &[]), "S*F\n###\n");
    assert_eq!(solve("blobs", ",,\n1,0,1\n,,\n1,0,0\n,,\n", &[]), "3\n");
    assert_eq!(solve("maze", "S,#,F\n,,\n.,#,.\n,,\n", &[]), solve("maze", "S#F\n...\n.#.\n", &[]));
    assert_eq!(solve("blobs", "1,1\n,\n1,1\n", &[]), "2\n");

    let rows = "530070000 600195000 098000060 800060003 400803001 700020006 060000280 000419005 000080079";
    let commas = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(",") + "\n";
    let sheet: String = rows.split(' ').map(commas).collect();
    let expected = solve("sudoku", &sheet, &[]);
    for saved in [sheet.clone(), sheet.replace('0', "")] {
        for count in [1, 9] {
            let empty = ",,,,,,,,\n".repeat(count);
            assert_eq!(solve("sudoku", format!("{empty}{saved}{empty}"), &[]), expected);
        }
    }
}

#[test]
fn a_doubtful_row_or_a_bad_cell_is_named() {
    let dir = TestDir::new();
    dir.write("maze.csv", "S,#,F\n,#,\n,,\n").run(["solve", "maze", "maze.csv"]).refuses(&["row 3 is empty"]);
    dir.write("sudoku.csv", format!("#REF!,3,0,0,7,0,0,0,0\n{}", "0,0,0,0,0,0,0,0,0.0\n".repeat(8)));
    dir.run(["solve", "sudoku", "sudoku.csv"]).refuses(&["row 1, column 1 holds \"#REF!\""]);
    dir.write("blobs.txt", "1 0 1\n0 10 1\n");
    dir.run(["solve", "blobs", "blobs.txt"]).refuses(&["blobs.txt", "row 2, column 2 holds \"10\""]);
}

#[test]
fn a_trace_shows_each_step_and_ends_with_the_answer() {
    let trace = solve("findpath", "S..F\n", &["--trace"]);
    assert!(trace.contains("S*.F") && trace.ends_with("S**F\n"), "{trace}");
}

#[test]
fn judge_takes_any_valid_answer_and_explains_a_wrong_one() {
    let dir = TestDir::new();
    dir.write("maze.txt", "S.\n.F\n").write("down.txt", "S.\n*F\n").write("none.txt", "No path\n");
    assert_eq!(
        dir.run(["judge", "maze", "maze.txt", "down.txt", "--format", "json"]).exits(0).json()["verdict"],
        "pass"
    );
    assert_eq!(
        dir.run(["judge", "maze", "maze.txt", "none.txt", "--format", "json"]).exits(1).json()["verdict"],
        "wrong-answer"
    );
    let diff = dir.run(["judge", "maze", "maze.txt", "down.txt", "--set", "compare=exact"]).exits(1).stdout;
    assert!(diff.contains("- S*") && diff.contains("+ S."), "{diff}");
}

#[test]
fn bad_input_names_the_file_and_the_fix() {
    let dir = TestDir::new();
    dir.write("maze.txt", "S.\n..\n");
    dir.run(["solve", "maze", "maze.txt"]).refuses(&["maze.txt", "F"]);
    dir.run(["solve", "maze", "absent.txt"]).refuses(&["absent.txt"]);
    dir.run(["show", "sudoko"]).refuses(&["Did you mean `sudoku`?"]);
}

#[test]
fn statements_follow_the_settings_and_have_no_gaps() {
    let dir = TestDir::new();
    let listed = dir.run(["list", "--format", "json"]).exits(0).json();
    let names: Vec<&str> =
        listed["exercises"].as_array().unwrap().iter().map(|one| one["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["hanoi", "maze", "blobs", "sudoku", "ackermann", "queens"]);
    for name in names {
        assert!(!dir.run(["show", name]).exits(0).stdout.contains("{{"), "{name}");
    }
    let shown = dir
        .run([
            "show",
            "maze",
            "--set",
            "puzzle.symbols=X_AB",
            "--set",
            "points=20",
            "--set",
            "code.function=escape",
        ])
        .stdout;
    assert!(
        ["`X` is a wall", "20 points", "escape("].iter().all(|part| shown.contains(part))
            && !shown.contains("findPath"),
        "{shown}"
    );
}

#[test]
fn judge_reads_a_carriage_return_as_check_does() {
    require!("python");
    let dir = crate::support::Course::new("blobs")
        .settings("code.recursion = 'optional'")
        .case("two", "1 0 1\n")
        .create();
    for (printed, code) in [("99\r2 \n", 0), ("2\r99\n", 1), ("Blobs: 2\r\n", 0)] {
        dir.write("printed.txt", printed).write("blobs.py", format!("input()\nprint({printed:?}, end='')\n"));
        dir.run(["check", "hw", "blobs.py"]).exits(code);
        dir.run(["judge", "hw", "hw/fixtures/two.in", "printed.txt"]).exits(code);
    }
}
