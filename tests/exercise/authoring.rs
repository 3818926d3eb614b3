//! New exercises, made of data alone.

use serde_json::json;

use crate::support::{TestDir, assert_full_marks};

const DIGIT_SUM: &str = "def f(n):\n    return n and n % 10 + f(n // 10)\nprint(f(int(input())))\n";

fn skeleton() -> TestDir {
    let dir = TestDir::new();
    dir.run(["init", "sum"]).exits(0);
    dir.write("right.py", DIGIT_SUM);
    dir
}

#[test]
fn the_skeleton_grades_and_names_the_authors_mistake() {
    require!("python");
    let dir = skeleton();
    assert_full_marks(&dir.check("sum", "right.py", &[]));
    let record = dir.write("wrong.py", "print(input()[-1])\n").check("sum", "wrong.py", &[]);
    assert_eq!(record["mistakes"], json!(["last-digit-only", "not-recursive"]));
    assert!(record["hints"][0]["hint"].as_str().unwrap().contains("digits before it"));
    assert_eq!(
        dir.write("constant.py", "print(7)\n").check("sum", "constant.py", &[])["mistakes"][0],
        "ignores-input"
    );
    assert_eq!(dir.write("n.txt", "808").run(["solve", "sum", "n.txt"]).exits(0).stdout, "16\n");
}

#[test]
fn a_reference_in_c_and_a_generator_make_cases() {
    require!("python", "c");
    let dir = skeleton();
    dir.write("sum/exercise.toml", "reference = \"sum.c\"\ngenerator = \"make.py\"\nseed = \"hush\"\n");
    dir.write(
        "sum/sum.c",
        "#include <stdio.h>\nint main() { int s = 0, c; while ((c = getchar()) >= '0') s \
     += c - '0'; printf(\"%d\\n\", s); }\n",
    );
    dir.write("sum/make.py", "import random\nprint(random.Random(int(input())).randrange(10**9))\n");
    let record = dir.check("sum", "right.py", &["--reveal-hidden"]);
    assert_full_marks(&record);
    let is = |name: &str, hidden: bool| {
        record["cases"]
            .as_array()
            .unwrap()
            .iter()
            .any(|case| case["name"] == name && (case["hidden"] == true) == hidden)
    };
    assert!(is("random-3", false) && is("secret-3", true));
}

#[test]
fn a_checker_that_fails_is_never_a_pass() {
    require!("python");
    let dir = skeleton();
    dir.write("sum/exercise.toml", "reference = \"reference.py\"\nchecker = \"check.py\"\n");
    let verdict = |checker: &str| {
        let record = dir.write("sum/check.py", format!("import sys\n{checker}\n")).check(
            "sum",
            "right.py",
            &["--case", "nines"],
        );
        (
            record["status"].clone(),
            record["cases"][0]["verdict"].clone(),
            record["cases"][0]["message"].to_string(),
        )
    };
    assert_eq!(verdict("sys.exit(42 if sys.stdin.read() == open(sys.argv[2]).read() else 43)").1, "pass");
    assert_eq!(
        verdict(
            "with open(sys.argv[3] + 'teammessage.txt', 'w') as file: file.write('too high')\nsys.exit(43)"
        )
        .2,
        "\"too high\""
    );
    for broken in ["sys.exit(0)", "print(1 / 0)", "def ("] {
        let (status, verdict, _) = verdict(broken);
        assert_eq!((status, verdict), (json!("not-graded"), json!("grader-error")), "{broken}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_authors_programs_run_in_the_sandbox() {
    require!("python");
    let dir = skeleton();
    dir.write(
        "sum/reference.py",
        format!("try:\n    open({:?}, 'w')\nexcept OSError:\n    pass\n{DIGIT_SUM}", dir.path("escaped")),
    );
    dir.check("sum", "right.py", &[]);
    assert!(!dir.path("escaped").exists());
    dir.check("sum", "right.py", &["--no-sandbox"]);
    assert!(dir.path("escaped").exists());
}

#[test]
fn queens_takes_any_placement_and_no_wrong_one() {
    require!("python");
    let dir = TestDir::new();
    let outputs = [
        ("4", "3 1 4 2", 0),
        ("4", "Size? Solution 1: [1, 3, 0, 2]", 0),
        ("4", "n: . Q . .\n. . . Q\nQ . . .\n. . Q .\nPlaced 4 queens", 0),
        ("3", "It can't be done", 0),
        ("4", "1 2 3 4", 1),
        ("4", "2 4 1 3\n2 4 3 1", 1),
        ("4", "No solution", 1),
        ("3", "No solution\n1 3 2", 1),
    ];
    for (size, output, code) in outputs {
        dir.write("n.txt", size)
            .write("out.txt", output)
            .run(["judge", "queens", "n.txt", "out.txt"])
            .exits(code);
    }
}
