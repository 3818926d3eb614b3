//! A course's own build in C and C++: its object files, its flags and its drivers.

use super::harness::{all_pass, calls, doubling};
use crate::support::language::assert_says;
use crate::support::{Course, TestDir, assert_full_marks};

fn run_in(dir: &TestDir, command: &str) {
    let words: Vec<&str> = command.split(' ').collect();
    let status = std::process::Command::new(words[0]).args(&words[1..]).current_dir(dir.path("")).status();
    assert!(status.unwrap().success(), "{command}");
}

#[test]
fn the_courses_objects_and_libraries_are_linked() {
    require!("c", "cpp");
    let dir = calls("three()", "provided = ['libtwo.a', 'one.o']", &[("", "3")]);
    dir.write("one.c", "int two(void); int one(void) { return two() / 2; } int main(void) { return 1; }");
    dir.write("two.c", "int two(void) { return 2; }");
    for command in ["cc -c one.c -o hw/one.o", "cc -c two.c", "ar rcs hw/libtwo.a two.o"] {
        run_in(&dir, command);
    }
    let three = "int one(), two(); }\nint three() { return one() + two(); }";
    all_pass(&dir, &[("a.c", &three.replacen('}', "", 1)), ("a.cpp", &format!("extern \"C\" {{ {three}"))]);

    dir.write("hw/one.o", b"\x7fELF for some other machine");
    assert_says(&dir.check("hw", "class/s0", &[]), &["grader-error", "provided file", "one.o"]);
}

#[test]
fn the_courses_flags_hold_the_students_code_and_not_ours() {
    require!("c", "cpp");
    let strict = "-Wall -Wextra -pedantic -Werror -O2 -DTWO=2";
    let settings = format!("build.flags = {{ c = '-ansi {strict}', cpp = '-std=c++11 {strict}' }}");
    let dir = calls("twice(items)", &settings, &[("[21]", "42")]);
    let twice = "int twice(const int *a, int n) { return TWO * a[n - 1]; }\nint main(void) { return 0; }\n";
    all_pass(&dir, &[("a.c", twice), ("a.cpp", &twice.replace("return 0;", ""))]);

    dir.write("careless/a.c", twice.replace("{ return TWO", "{ int idle; return TWO"));
    assert_says(&dir.check("hw", "careless", &[]), &["compile-error", "unused variable"]);
    let unknown = dir.check("hw", "class/s0", &["--set", "build.flags.c=['--no-such-flag']"]);
    assert_says(&unknown, &["grader-error", "build.flags.c"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux limits what a program reserves")]
fn a_sanitizer_that_cannot_run_gives_nobody_a_zero() {
    require!("c");
    let dir = calls("three()", "", &[("", "3")]);
    dir.write("a.c", "int three(void) { return 3; }");
    let with = |flag: &str| dir.check("hw", "a.c", &["--set", &format!("build.flags.c=['{flag}']")]);
    assert_full_marks(&with("-fsanitize=undefined"));
    let refused = with("-fsanitize=undefined,address");
    assert_eq!(refused["status"], "not-graded");
    assert_says(&refused, &["-fsanitize=address", "build.flags.c"]);
}

#[test]
fn werror_refuses_the_old_habits_of_a_whole_program() {
    require!("c");
    let dir = Course::new("hanoi").case("one", "1\n").create();
    dir.write("a.c", "int half(int n) { if (n) return n / 2; }\nint main(void) { return half(1); }\n");
    let record = dir.check("hw", "a.c", &["--set", "build.flags.c=['-Wall', '-Werror']"]);
    assert_says(&record, &["compile-error", "non-void function"]);
}

#[test]
fn a_c_file_that_fails_as_c_is_tried_as_cpp() {
    require!("c", "cpp");
    let dir = Course::new("hanoi").case("three", "3\n").create();
    let function = "#include <iostream>\nusing namespace std;
        void hanoi(int n, const string &a, string b, string c) { if (n == 0) return;
        hanoi(n - 1, a, c, b); cout << a << \" -> \" << c << endl; hanoi(n - 1, b, a, c); }\n";
    dir.write("function/a.c", function);
    dir.write(
        "program/a.c",
        format!("{function}int main() {{ int n; cin >> n; hanoi(n, \"A\", \"B\", \"C\"); }}"),
    );
    for work in ["function", "program"] {
        let record = dir.check("hw", work, &[]);
        assert_full_marks(&record);
        assert_says(&record, &["compiled as C++"]);
    }
    assert_says(&dir.check("hw", "program", &["--set", "build.flags.c=['-std=c99']"]), &["compile-error"]);
    dir.write("function/a.c", function.replace("endl", "end_line"));
    assert_says(&dir.check("hw", "function", &[]), &["compile-error", "end_line"]);
}

#[test]
fn a_driver_can_name_the_students_types_and_the_courses() {
    require!("c", "cpp");
    let exercise = [
        ("box.h", "#ifndef BOX_H\n#define BOX_H\n#define SIDES 6\ntypedef struct { int n; } Box;\n#endif"),
        (
            "drivers/c.c",
            "// Expects: struct Result {{function}}(const Box *box)\n#include \"box.h\"
            int main(void) { Box box = {15 + SIDES}; struct Result result = {{function}}(&box);
            printf(\"%d\\n\", result.n); }",
        ),
        (
            "drivers/cpp.cpp",
            "// Expects: Result {{function}}(const Box *box)\n#include \"box.h\"
            int main() { Box box{21}; Result result = {{function}}(&box); std::cout << result.n; }",
        ),
    ];
    let function = "#include \"box.h\"\nstruct Result { int n; };
        struct Result twice(const Box *box) { struct Result r = {2 * box->n}; return r; }";
    all_pass(&doubling("provided = ['box.h']", &exercise), &[("a.c", function), ("a.cpp", function)]);

    let driver = "// Expects: int {{function}}()\nint main() { std::cout << {{class}}(21).{{function}}(); }";
    let class = "struct Doubler { int n; Doubler(int n) : n(n) {} int twice() { return 2 * n; } };";
    all_pass(&doubling("", &[("drivers/cpp.cpp", driver)]), &[("a.cpp", class)]);
}
