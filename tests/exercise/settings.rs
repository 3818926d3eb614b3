//! Changing a built-in exercise with `exercise.toml`.

use serde_json::{Value, json};

use crate::support::blobs::{joins_corners, right};
use crate::support::{TestDir, assert_full_marks, repo};

fn shown(dir: &TestDir, exercise: &str) -> Value {
    dir.run(["show", exercise, "--format", "json"]).exits(0).json()["exercises"][0].take()
}

#[test]
fn a_mistake_is_shown_on_its_line_with_the_fix() {
    let mistakes = [
        ("pionts = 20", "Did you mean `points`?"),
        ("Points = 20", "Did you mean `points`?"),
        ("points = 17,5", "decimal point"),
        ("points = -1", "from 0.01"),
        ("points = \"many\"", "expected a number"),
        ("compare = “exact”", "straight quotes"),
        ("compare = \"Exact\"", "Did you mean `exact`?"),
        ("connectivity = 8", "under [puzzle]"),
        ("code.points = 8", "at the top"),
        ("puzzle.connectivity = 6", "4 (by a side) or 8"),
        ("puzzle.goal = \"any\"", "hanoi only"),
        ("languages = [\"pyhton\"]", "Did you mean `python`?"),
        ("code.forbid = [\"whlie\"]", "Did you mean `while`?"),
        ("provided = [\"driver.m\"]", "no `driver.m`"),
        ("cases.sprial.drop = true", "Did you mean `spiral`?"),
        ("input_file = \"../x\"", "plain file name"),
        ("version = 2", "Upgrade gradewright"),
    ];
    let dir = TestDir::new();
    for (line, fix) in mistakes {
        dir.write("hw/exercise.toml", format!("extends = \"blobs\"\n{line}\n"))
            .run(["show", "hw"])
            .refuses(&["exercise.toml, line 2", line, fix]);
    }
    dir.write(
        "set/assignment.toml",
        "[[exercises]]\nexercise = \"maze\"\n[[exercises]]\nexercise = \"hanio\"\n",
    );
    dir.run(["show", "set"]).refuses(&["assignment.toml, line 4", "`hanoi`"]);
}

#[test]
fn settings_read_the_same_in_any_encoding() {
    let text = "extends = \"Blobs\"\r\ntitle = \"Les îles\"\r\nlanguages = [\"MATLAB\"]\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin: Vec<u8> = text.chars().map(|c| c as u8).collect();
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16, latin] {
        assert_eq!(shown(TestDir::new().write("hw/exercise.toml", bytes), "hw")["title"], "Les îles");
    }
}

#[test]
fn init_writes_settings_in_which_every_commented_line_works() {
    for base in ["hanoi", "maze", "blobs", "sudoku"] {
        let dir = TestDir::new();
        dir.run(["init", base, "hw8"]).exits(0);
        dir.run(["init", base, "hw8"]).refuses(&["already exists"]);
        dir.run(["init", base, "other"]).exits(0);
        let written = dir.read("hw8/exercise.toml");
        assert_ne!(written, dir.read("other/exercise.toml"), "the seed is not secret");
        let is_setting = |rest: &&str| rest.starts_with('[') || rest.split_whitespace().nth(1) == Some("=");
        let lines: Vec<&str> =
            written.lines().map(|line| line.strip_prefix("# ").filter(is_setting).unwrap_or(line)).collect();
        dir.write("hw8/exercise.toml", lines.join("\n")).write("hw8/driver.m", "");
        let statement = shown(&dir, "hw8")["statement"].to_string();
        assert!(statement.contains("of them hidden") && statement.contains("`while`"), "{statement}");
    }
}

#[test]
fn cases_are_added_replaced_dropped_weighted_and_grouped() {
    let dir = TestDir::new();
    dir.write(
        "hw/exercise.toml",
        "extends = \"blobs\"\n[cases]\n\"random-*\".drop = true\nring.weight = 3\n",
    );
    dir.write("hw/fixtures/spiral.txt", "1,0,1\r\n").write("hw/fixtures/mine.in", "1\n");
    let cases = shown(&dir, "hw")["cases"].take();
    let case = |name: &str| {
        cases.as_array().unwrap().iter().find(|case| case["name"] == name).cloned().unwrap_or_default()
    };
    assert_eq!(
        case("spiral"),
        json!({"name": "spiral", "weight": 1.0, "input": "1 0 1\n", "expected": "2\n"})
    );
    assert_eq!(
        (&case("ring")["weight"], &case("mine")["expected"], case("random-1")),
        (&json!(3.0), &json!("1\n"), Value::Null)
    );
    require!("python");
    let score = |settings: &str| {
        TestDir::new()
            .small_exercise(settings)
            .write("hw/fixtures/one.in", "1\n")
            .write("b.py", joins_corners())
            .check("hw", "b.py", &[])["score"]
            .clone()
    };
    assert_eq!(score("[groups.hard]\ncases = [\"apart\", \"corner\"]\nweight = 9\n"), 55.0);
    assert_eq!(
        score("[groups.hard]\ncases = [\"apart\", \"corner\"]\nweight = 9\nall_or_nothing = true\n"),
        10.0
    );
    assert_eq!(score("all_or_nothing = true\n"), 0.0);
}

#[test]
fn blobs_can_join_by_a_corner() {
    require!("python");
    let dir = TestDir::new();
    dir.write("hw/exercise.toml", "extends = \"blobs\"\n[puzzle]\nconnectivity = 8\n")
        .write("eight.py", joins_corners())
        .write("four.py", right());
    assert_full_marks(&dir.check("hw", "eight.py", &[]));
    assert_eq!(dir.check("hw", "four.py", &[])["mistakes"][0], "wrong-connectivity");
}

#[test]
fn a_maze_in_other_symbols_is_read_by_file_name() {
    require!("python");
    let solver = "import sys
maze = [list(row) for row in open(NAME).read().splitlines()]
seen = set()
def walk(r, c):
    if not (0 <= r < len(maze) and 0 <= c < len(maze[r])) or maze[r][c] == 'X' or (r, c) in seen:
        return False
    seen.add((r, c))
    found = maze[r][c] == 'E' or walk(r + 1, c) or walk(r, c + 1) or walk(r - 1, c) or walk(r, c - 1)
    if found and maze[r][c] == ' ':
        maze[r][c] = 'o'
    return found
r = next(r for r, row in enumerate(maze) if 'B' in row)
print('\\n'.join(map(''.join, maze)) if walk(r, maze[r].index('B')) else 'No way out')
";
    let dir = TestDir::new();
    dir.write(
        "hw/exercise.toml",
        "extends = \"maze\"\ninput_file = \"maze.txt\"\n[puzzle]\n\
     symbols = { wall = \"X\", open = \" \", start = \"B\", finish = \"E\" }\n",
    );
    for (mode, name) in [("input=argument", "sys.argv[1]"), ("input=filename-on-stdin", "input('File? ')")] {
        assert_full_marks(&dir.write("solver.py", solver.replace("NAME", name)).check(
            "hw",
            "solver.py",
            &["--set", mode],
        ));
    }
}

#[test]
fn hanoi_can_be_compared_exactly() {
    require!("python");
    let dir = TestDir::new();
    dir.write(
        "hw/exercise.toml",
        "extends = \"hanoi\"\ncompare = \"exact\"\n[puzzle]\n\
     pegs = [\"S\", \"A\", \"D\"]\nline = \"<<< move disk {disk} from {from} to {to}\"\n",
    );
    dir.write(
        "move.py",
        "def move(n, a, b, via):\n    if n:\n        move(n - 1, a, via, b)\n        \
     print(f'<<< move disk {n} from {a} to {b}')\n        move(n - 1, via, b, a)\n",
    );
    assert_full_marks(&dir.check("hw", "move.py", &[]));
    let record = dir.copy(&repo("exercises/hanoi/solutions/correct/python-program"), "usual").check(
        "hw",
        "usual",
        &[],
    );
    assert_eq!((&record["score"], &record["allowed_by"]), (&json!(0.0), &json!("compare=rules")));
    assert!(record["cases"][0]["drawing"].as_str().unwrap().contains("- <<< move disk 1 from S to D"));
}

#[test]
fn the_schemas_accept_real_files_and_refuse_a_slip() {
    require!("python", "check-jsonschema");
    let dir = TestDir::new();
    dir.small_exercise("[puzzle]\nconnectivity = 4\n")
        .small_class(3)
        .run(["grade", "hw", "class", "--shrink", "--out", "out"])
        .exits(0);
    dir.write("slip.toml", "pionts = 3\n")
        .copy(&repo("tests/stored/v1/assignment/assignment.toml"), "assignment.toml");
    for (schema, file, code) in [
        ("exercise", "hw/exercise.toml", 0),
        ("exercise", "slip.toml", 1),
        ("assignment", "assignment.toml", 0),
        ("results", "out/results.json", 0),
    ] {
        dir.write("schema.json", dir.run(["schema", schema]).exits(0).stdout);
        crate::support::Run::of(
            std::process::Command::new("check-jsonschema")
                .args(["--schemafile", "schema.json", file])
                .current_dir(dir.path("")),
        )
        .exits(code);
    }
}
