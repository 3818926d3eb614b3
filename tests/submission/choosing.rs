//! Finding the program in whatever a student handed in.

use crate::support::{Course, TestDir, assert_full_marks};
use serde_json::{Value, json};

const FUNCTION: &str = "def move_tower(n, a, b, c):
    if n:
        move_tower(n - 1, a, c, b)
        print('déplacer', a, '->', c)
        move_tower(n - 1, b, a, c)
";
const MAIN: &str = "move_tower(int(input()), 'A', 'B', 'C')\n";

fn program() -> String {
    format!("{FUNCTION}{MAIN}")
}

/// Reads its input and recurses, but its moves are wrong.
fn wrong_program() -> String {
    program().replace("'->', c", "'->', b")
}

fn function() -> String {
    FUNCTION.replace("move_tower", "Tower_Of_Hanoi")
}

/// A folder with a one-case Hanoi in `exercise`, and the files in `work`.
fn setup<B: AsRef<[u8]>>(settings: &str, files: &[(&str, B)]) -> TestDir {
    let dir = Course::new("hanoi").folder("exercise").settings(settings).case("three", "3\n").create();
    for (path, bytes) in files {
        dir.write(&format!("work/{path}"), bytes);
    }
    dir
}

fn check<B: AsRef<[u8]>>(settings: &str, files: &[(&str, B)]) -> Value {
    setup(settings, files).check("exercise", "work", &[])
}

#[track_caller]
fn assert_ran(record: &Value, entry: &str, form: &str) {
    assert_eq!((&record["entry"], &record["form"]), (&json!(entry), &json!(form)), "{record:#}");
    assert_full_marks(record);
}

#[track_caller]
fn assert_refused(record: &Value, words: &[&str]) {
    assert_eq!(
        (&record["score"], &record["cases"][0]["verdict"]),
        (&json!(0.0), &json!("compile-error")),
        "{record:#}"
    );
    let said = record["cases"][0].to_string();
    assert!(words.iter().all(|word| said.contains(word)), "{said}");
}

#[test]
fn every_encoding_and_name_is_read() {
    require!("python");
    let windows = format!("# -*- coding: cp1252 -*-\n{}", program()).replace('\n', "\r\n");
    let forms: [(&str, &str, Vec<u8>); 7] = [
        ("bom.py", "bom.py", format!("\u{feff}{}", program()).into()),
        ("latin.py", "latin.py", windows.chars().map(|c| c as u8).collect()),
        (
            "wide.py",
            "wide.py",
            format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ),
        ("mon tp/-tours de Hanoï (1).PY", "mon tp/-tours de Hanoï (1).PY", program().into()),
        ("hanoi.py.txt", "hanoi.py", program().into()),
        ("homework.txt", "homework.py", program().into()),
        ("homework", "homework.py", program().into()),
    ];
    for (name, entry, bytes) in forms {
        assert_ran(&check("", &[(name, bytes), ("README.txt", b"It works.\n".into())]), entry, "program");
    }
}

#[test]
fn java_saved_as_shift_jis_compiles() {
    require!("java");
    // The second byte of `表` is a backslash.
    let java = "class A { static void hanoi(int n, char a, char b, char c) { String title = \"手順を表示\";
        if (n > 0) { hanoi(n - 1, a, c, b); System.out.println(a + \" -> \" + c);
        hanoi(n - 1, b, a, c); } } }";
    assert_full_marks(&check("", &[("A.java", encoding_rs::SHIFT_JIS.encode(java).0)]));
}

#[test]
fn one_file_is_checked_with_what_it_needs_from_a_namespace() {
    require!("cpp");
    let files = [
        (
            "main.cpp",
            "#include <cstdio>\n#include \"tower.h\"\nint main() { tower::shift(getchar() - 48, 65, 66, \
             67); }",
        ),
        ("tower.h", "namespace tower { void shift(int n, char a, char b, char c); }"),
        (
            "moves.cpp",
            "#include <cstdio>\nnamespace tower { void shift(int n, char a, char b, char c) {
             if (n) { shift(n - 1, a, c, b); printf(\"%c -> %c\\n\", a, c); shift(n - 1, b, a, c); } } }",
        ),
    ];
    assert_ran(&setup("", &files).check("exercise", "work/main.cpp", &[]), "main.cpp", "program");
}

#[test]
fn old_copies_tests_and_tools_files_are_passed_over() {
    require!("python");
    let others = [
        "a_hanoi_old.py",
        "Copy of hanoi.py",
        "backup/hanoi.py",
        "hanoi_test.py",
        "hanoi_v1.py",
        "a_game.py",
        ".idea/hanoi.py",
        "node_modules/hanoi/index.js",
        "target/hanoi.rs",
        "venv/lib/hanoi.py",
        "Hanoi.class",
        "hanoi.asv",
    ];
    let mut files = Vec::from(others.map(|path| (path, wrong_program())));
    files.push(("src/hanoi_v2.py", program()));
    let record = check("", &files);
    assert_ran(&record, "src/hanoi_v2.py", "program");
    assert!(record["notes"].to_string().contains("Ran src/hanoi_v2.py, not "), "{record:#}");
}

#[test]
fn the_main_that_reads_input_is_run() {
    require!("python");
    let library = format!("{FUNCTION}if __name__ == '__main__':\n    move_tower(2, 'A', 'B', 'C')\n");
    let record = check("", &[("hanoi.py", library), ("go.py", format!("from hanoi import *\n{MAIN}"))]);
    assert_ran(&record, "go.py", "program");
    assert!(record["notes"].is_null(), "{record:#}");
}

#[test]
fn the_form_follows_from_the_code() {
    require!("python");
    let demo = format!("{}Tower_Of_Hanoi(2, 'A', 'B', 'C')\n", function());
    let reading = demo.replace("(2,", "(int(input()),");
    assert_ran(&check("", &[("a.py", &demo)]), "a.py", "function");
    assert_ran(&check("", &[("a.py", &reading)]), "a.py", "program");
    assert_ran(&check("form = 'function'", &[("a.py", &reading)]), "a.py", "function");
    assert_ran(&check("", &[("a.py", program().replace("int(input())", "3"))]), "a.py", "program");
    assert_ran(&check("", &[("a.py", function()), ("hanoi_old.py", wrong_program())]), "a.py", "function");
    assert_ran(
        &check("", &[("a.py", function()), ("other.py", "print(input())".into())]),
        "a.py",
        "function",
    );
    let with_helper = format!("def move(a, c):\n    pass\n{}", function().replace("Tower_Of_Hanoi", "hanoi"));
    assert_ran(&check("", &[("a.py", with_helper)]), "a.py", "function");
}

#[test]
fn what_cannot_be_started_is_explained() {
    require!("python");
    let expected = "expected: def towerOfHanoi(n, source, auxiliary, destination)";
    let strict = "contract.others = 'refuse'";
    assert_refused(
        &check(strict, &[("a.py", FUNCTION)]),
        &["no function named", expected, "move_tower(n, a, b, c)"],
    );
    assert_refused(
        &check(strict, &[("a.py", "def hanoi(n):\n    pass")]),
        &[expected, "found:    def hanoi(n)"],
    );
    assert_refused(&check("form = 'program'", &[("a.py", function())]), &["whole program"]);
    assert_refused(&check("", &[("a.py", "\n")]), &["a.py is empty"]);
    assert_refused(&check("languages = ['java', 'c']", &[("a.py", program())]), &["Python", "Java or C"]);
}

#[test]
fn an_allowed_language_comes_before_another() {
    require!("python");
    let other = "function hanoi(n, a, b, c) { hanoi(n, a, b, c); }".to_owned();
    assert_ran(
        &check("languages = ['python']", &[("a.py", program()), ("hanoi.js", other)]),
        "a.py",
        "program",
    );
}

#[test]
fn a_person_must_look_at_work_with_no_code() {
    let files: [(&str, &[u8]); 3] = [
        ("answer.pdf", b"%PDF-1.4\n"),
        ("hanoi.py", b"\x7fELF\x02\x01\x01\0\0\0\0\0\xff"),
        ("hanoi.py", b"{\\rtf1 def f():}"),
    ];
    for file in files {
        let record = check("", &[file]);
        assert_eq!((&record["status"], &record["score"]), (&json!("needs-review"), &Value::Null));
        assert!(record["reason"].as_str().unwrap().contains(file.0), "{record:#}");
    }
}

#[test]
fn the_courses_driver_replaces_the_students_copy_and_is_the_entry() {
    require!("python");
    let files = [
        ("hw/tower.py", FUNCTION.to_owned()),
        ("hw/Run (1).py", wrong_program()),
        ("hw/pegs.txt", "C B A".into()),
    ];
    let dir = setup("provided = ['run.py', 'pegs.txt']", &files);
    dir.write(
        "exercise/run.py",
        "from tower import move_tower\nmove_tower(int(input()), *open('pegs.txt').read().split())",
    );
    dir.write("exercise/pegs.txt", "A B C");
    assert_ran(&dir.check("exercise", "work", &[]), "hw/run.py", "program");
}

#[test]
fn the_case_arrives_as_the_exercise_says_beside_the_students_data() {
    require!("python");
    for (input, name) in
        [("argument", "sys.argv[1]"), ("filename-on-stdin", "input()"), ("stdin", "'disks.txt'")]
    {
        let main =
            format!("import sys\n{FUNCTION}move_tower(int(open({name}).read()), *open('data/pegs').read())");
        let files = [("hw/a.py", main), ("hw/disks.txt", "1".into()), ("hw/data/pegs", "ABC".into())];
        assert_ran(
            &check(&format!("input = '{input}'\ninput_file = 'disks.txt'"), &files),
            "hw/a.py",
            "program",
        );
    }
}

#[test]
fn a_demo_that_only_seems_to_read_the_case_is_not_run() {
    let python =
        "def hanoi(n, a, b, c):\n    if n: hanoi(n - 1, a, c, b); print(a, '->', c); hanoi(n - 1, b, a, c)\n";
    let braces = "{ if (n) { hanoi(n - 1, a, c, b); SHOW; hanoi(n - 1, b, a, c); } }\n";
    let js = format!("function hanoi(n, a, b, c) {}", braces.replace("SHOW", "console.log(a, '->', c)"));
    let c = format!(
        "void hanoi(int n, char a, char b, char c) {}",
        braces.replace("SHOW", r#"printf("%c -> %c\n", a, c)"#)
    );
    let java = format!(
        "class A {{ java.util.Scanner in = new java.util.Scanner(System.in);
         java.io.PrintWriter out = new java.io.PrintWriter(System.out);
         void hanoi(int n, char a, char b, char c) {}",
        braces.replace("(n)", "(n > 0)").replace("SHOW", r#"out.println(a + " -> " + c)"#)
    );
    let demos = [
        ("python", "a.py", python, "import sys\nquiet = '-q' in sys.argv\nhanoi(3, *'ABC')"),
        ("python", "a.py", python, "hanoi(int(open('disks.txt').read()), *'ABC')"),
        ("javascript", "a.js", &js, "if (process.argv[1] === __filename) hanoi(3, 'A', 'B', 'C');"),
        (
            "javascript",
            "a.js",
            &js,
            "let calls = 0; hanoi(++calls, 1, 2, 3); require('assert').equal(calls, 1);",
        ),
        ("c", "a.c", &c, "int main(int argc, char **argv) { (void)argv; hanoi(3, 65, 66, 67); }"),
        ("java", "A.java", &java, "void main() { hanoi(3, 'A', 'B', 'C'); out.flush(); } }"),
        ("c", "a.c", &c, "#ifdef TEST\nint main() { hanoi(getchar() - '0', 65, 66, 67); }\n#endif"),
    ];
    for (_, name, function, demo) in demos.into_iter().filter(|demo| crate::support::has(demo.0)) {
        let dir = TestDir::new();
        let record =
            dir.write(name, format!("{function}{demo}\n")).check("hanoi", name, &["--case", "4-disks"]);
        assert!(
            record["form"] == "function" && record["cases"][0]["verdict"] == "pass",
            "{demo}: {record:#}"
        );
    }
}
