//! C, C++ and Rust: building what students hand in, calling bare functions, and explaining failures.

use crate::support::{Run, TestDir, assert_full_marks, has};
use serde_json::Value;

const C_HANOI: &str = r#"void hanoi(int n, char a, char b, char c) {
    if (n == 0) return;
    hanoi(n - 1, a, c, b);
    printf("%c -> %c\n", a, c);
    hanoi(n - 1, b, a, c);
}
"#;
const C_MAIN: &str = "int main() { int n; scanf(\"%d\", &n); hanoi(n, 'A', 'B', 'C'); }\n";
const RUST_HANOI: &str = r#"pub fn hanoi(n: u32, a: char, b: char, c: char) {
    if n == 0 { return; }
    hanoi(n - 1, a, c, b);
    println!("{} -> {}", a, c);
    hanoi(n - 1, b, a, c);
}
"#;
const RUST_READ: &str = "let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); let n: u32 \
    = s.trim().parse().unwrap();";

fn setup(files: &[(&str, &str)]) -> TestDir {
    let dir = TestDir::new();
    for (path, text) in files {
        dir.write(&format!("work/{path}"), text);
    }
    dir
}

fn check(exercise: &str, files: &[(&str, &str)]) -> Value {
    setup(files).check(exercise, "work", &[])
}

/// The verdict on three disks, and what the student reads.
fn failure(files: &[(&str, &str)], flags: &[&str]) -> (Value, String) {
    let (dir, flags) = (setup(files), [&["--case", "3-disks"], flags].concat());
    let verdict = dir.check("hanoi", "work", &flags)["cases"][0]["verdict"].take();
    let text = dir.run([&["check", "hanoi", "work"], &flags[..]].concat()).stdout;
    assert!(
        !text.contains("gradewright-") && !text.contains("gradewright_") && !text.contains("/tmp"),
        "{text}"
    );
    (verdict, text.split_whitespace().collect::<Vec<_>>().join(" "))
}

#[track_caller]
fn assert_fails(files: &[(&str, &str)], verdict: &str, words: &[&str]) {
    let (found, text) = failure(files, &[]);
    assert!(found == verdict && words.iter().all(|word| text.contains(word)), "{found}: {text}");
}

fn solution(exercise: &str, language: &str, ending: &str) -> String {
    let path = format!("exercises/{exercise}/solutions/correct/{language}-function/{exercise}.{ending}");
    std::fs::read_to_string(crate::support::repo(&path)).unwrap()
}

#[test]
fn c_from_windows_and_old_books_builds() {
    require!("c");
    let windows = format!(
        "#include \"stdafx.h\"\n#include <conio.h>\n#include <Windows.h>\n\
         {C_HANOI}void main() {{ int n; char end;\n\
         system(\"cls\"); scanf_s(\"%d%c\", &n, &end, 1); Sleep(9000); hanoi(n, 'A', 'B', 'C'); \
         system(\"pause\"); _getch(); }}"
    );
    let old =
        format!("#include <stdio.h>\n{}{}", C_HANOI.replace("void ", ""), C_MAIN.replace("int main", "main"));
    let maths =
        format!("#include <math.h>\n{C_HANOI}{}", C_MAIN.replace("hanoi(n", "sleep(1); hanoi(sqrt(n * n)"));
    for (name, text) in [("Source.c", windows), ("-o old one.c", old), ("@maths.c", maths)] {
        assert_full_marks(&check("hanoi", &[(name, &text)]));
    }
}

#[test]
fn only_the_files_that_a_program_needs_are_linked() {
    require!("c");
    let helper = format!("#include <stdio.h>\n{C_HANOI}int main() {{ hanoi(3, 'A', 'B', 'C'); }}");
    let main = format!("#include <stdio.h>\n#include \"Tower.H\"\n{C_MAIN}");
    let header = "void hanoi(int, char, char, char);";
    let files = [
        ("src/main.c", &*main),
        ("include/tower.h", header),
        ("src/tower.c", &helper),
        ("old/tower.c", "void hanoi() { junk }"),
    ];
    assert_full_marks(&check("hanoi", &files));
    let including = format!("#include <stdio.h>\n#include \"tower.c\"\n{C_MAIN}");
    assert_full_marks(&check("hanoi", &[("main.c", &including), ("tower.c", C_HANOI)]));
}

#[test]
fn cpp_from_other_compilers_builds() {
    require!("cpp");
    let main = "void main() { int n; std::cin >> n; if (n == INT_MAX) return; hanoi(n, 'A', 'B', 'C'); }";
    assert_full_marks(&check("hanoi", &[("a.c++", &format!("#include <iostream>\n{C_HANOI}{main}"))]));
    let no_return = C_HANOI.replace("void", "int").replace("return;", "return 0;");
    assert_full_marks(&check("hanoi", &[("a.cpp", &format!("#include <cstdio>\n{no_return}{C_MAIN}"))]));
}

#[test]
fn compile_errors_point_at_the_students_line() {
    require!("c", "cpp", "rust");
    let broken = C_HANOI.replace("a, c, b);", "a, c, b)");
    assert_fails(
        &[("lab/a b.c", &format!("{broken}{C_MAIN}"))],
        "compile-error",
        &["a b.c, line 3", "expected"],
    );
    assert_fails(&[("a.c", &broken)], "compile-error", &["a.c, line 3"]);
    assert_fails(&[("a.c", C_MAIN)], "compile-error", &["hanoi is used but never defined", "a.c, line 1"]);
    let unsortable = "#include <algorithm>\nstruct P {} p[2];\nint main() {\n  std::sort(p, p + 2);\n}";
    assert_fails(&[("a.cpp", unsortable)], "compile-error", &["a.cpp, line 4"]);
    let mistyped = RUST_HANOI.replace("n - 1, b", "n - 1, 2");
    assert_fails(&[("a.rs", &mistyped)], "compile-error", &["mismatched types", "a.rs, line 5"]);
}

#[test]
fn a_stack_overflow_is_told_from_other_crashes_at_every_level() {
    require!("c", "rust");
    let endless_c = format!("#include <stdio.h>\n{}{C_MAIN}", C_HANOI.replace("if (n == 0) return;", ""));
    let wild_c = format!("#include <stdio.h>\n{}{C_MAIN}", C_HANOI.replace("return;", "*(int *)8 = 1;"));
    let endless_rust = RUST_HANOI.replace("hanoi(n - 1, a", "hanoi(n, a");
    let levels = ["full", "landlock", "none"];
    let best = setup(&[("a.c", &wild_c)])
        .run(["check", "hanoi", "work", "--format", "json", "--case", "1-disk"])
        .json();
    for level in levels.into_iter().skip_while(|level| best["sandbox"] != *level) {
        for (name, text, verdict) in [
            ("a.c", &endless_c, "stack-overflow"),
            ("a.c", &wild_c, "runtime-error"),
            ("a.rs", &endless_rust, "stack-overflow"),
        ] {
            let dir = setup(&[(name, text)]);
            let mut command =
                dir.command(["check", "hanoi", "work", "--format", "json", "--case", "3-disks"]);
            let results = Run::of(command.env("GRADEWRIGHT_SANDBOX", level)).json();
            assert_eq!(results["submissions"][0]["cases"][0]["verdict"], verdict, "{name} at {level}");
        }
    }
    assert_fails(&[("a.rs", &endless_rust)], "stack-overflow", &["a.rs, line 3", "in hanoi"]);
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        assert_fails(&[("a.c", &endless_c)], "stack-overflow", &["a.c, line 4", "in hanoi repeats"]);
        assert_fails(&[("a.c", &wild_c)], "runtime-error", &["segmentation fault", "a.c, line 3"]);
    }
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn output_before_a_crash_or_a_timeout_is_shown() {
    require!("cpp");
    let program = |last: &str| {
        format!(
            "#include <cstdio>\n#include <string>\n\
             int main() {{ int n; scanf(\"%d\", &n); puts(\"so\" \"far\");\n{last} }}"
        )
    };
    assert_fails(
        &[("a.cpp", &program("std::string().at(n);"))],
        "runtime-error",
        &["sofar", "out_of_range", "a.cpp, line 4"],
    );
    let (verdict, text) =
        failure(&[("a.cpp", &program("for (;;) n++;"))], &["--set", "limits.cpu_seconds=0.5"]);
    assert!(verdict == "timeout" && text.contains("sofar"), "{text}");
}

#[test]
fn rust_panics_are_read() {
    require!("rust");
    let program =
        |last: &str| format!("{RUST_HANOI}fn main() {{ {RUST_READ} hanoi(n, 'A', 'B', 'C');\n{last} }}");
    assert_full_marks(&check(
        "hanoi",
        &[("a.rs", &program("std::io::stdin().lines().next().unwrap().unwrap();"))],
    ));
    assert_fails(
        &[("a.rs", &program("vec![0][n as usize];"))],
        "runtime-error",
        &["index out of bounds", "a.rs, line 8"],
    );
}

#[test]
fn a_cargo_project_builds_unless_it_needs_a_crate() {
    require!("rust");
    let manifest = "[package]\nname = \"my-towers\"\nedition = \"2024\"\n[dependencies]\nleft-pad = \"1\"\n";
    let main = format!(
        "fn main() {{ {RUST_READ} if let Some(n) = Some(n) && n > 0 {{ my_towers::hanoi(n, 'A', 'B', 'C') }} \
         }}"
    );
    assert_full_marks(&check(
        "hanoi",
        &[("Cargo.toml", manifest), ("src/main.rs", &main), ("src/lib.rs", RUST_HANOI)],
    ));
    let main = format!("extern crate my_towers;\n{main}");
    let record =
        check("hanoi", &[("Cargo.toml", manifest), ("src/main.rs", &main), ("src/lib.rs", RUST_HANOI)]);
    assert_eq!(record["recursion"], "observed", "{record}");
    let padded = format!("use left_pad::pad;\n{RUST_HANOI}");
    let record = check("hanoi", &[("Cargo.toml", manifest), ("src/lib.rs", &padded)]);
    assert_eq!(record["status"], "needs-review");
    assert!(record["reason"].as_str().unwrap().contains("left_pad"), "{record}");
}

#[test]
fn c_functions_may_vary_in_their_types() {
    require!("c");
    let strings = C_HANOI.replace("char ", "const char *").replace("%c", "%s");
    let numbers = format!("static {}", C_HANOI.replace("char", "int").replace("%c", "%d"));
    for text in [strings, numbers] {
        let demo = format!("#include <stdio.h>\n#define disks 3\n{text}int main() {{ puts(\"A -> B\"); }}");
        assert_full_marks(&check("hanoi", &[("a.c", &demo)]));
    }
    let sudoku = solution("sudoku", "c", "c");
    let noisy = sudoku.replace("int cell = 0;", "int cell = 0; puts(\"No solution\");");
    assert_full_marks(&check(
        "sudoku",
        &[("a.c", &format!("#define N 9\n{}", noisy.replace("[9][9]", "[][N]")))],
    ));
    assert_full_marks(&check("sudoku", &[("a.c", &sudoku.replace("int grid[9][9]", "int **grid"))]));
    assert_full_marks(&check("blobs", &[("a.c", &solution("blobs", "c", "c").replace("erase", "remove"))]));
}

#[test]
fn cpp_functions_may_vary_in_their_types_and_owners() {
    require!("cpp");
    let words = C_HANOI
        .replace("char ", "const string& ")
        .replace("printf(\"%c -> %c\\n\", a, c)", "cout << a << \" -> \" << c << endl");
    let generic = format!(
        "#include <cstdio>\nnamespace lab {{ template <class Peg>\n{} }}",
        C_HANOI.replace("char ", "Peg ")
    );
    let body = |exercise| solution(exercise, "cpp", "cpp").split_once("std;").unwrap().1.to_owned();
    let maze = body("maze").replace("vector<string>", "Grid");
    for (exercise, text) in [
        ("hanoi", words),
        ("hanoi", generic),
        ("maze", format!("class Solver {{ using Grid = vector<vector<char>>;\n{maze} }};")),
        ("blobs", body("blobs").replace("countBlobs(vector<vector<int>>&", "countBlobs(vector<vector<int>>")),
        (
            "sudoku",
            format!(
                "#include <cstdio>\n{}",
                solution("sudoku", "c", "c").replace("int cell = 0;", "int cell = 0; puts(\"1\");")
            ),
        ),
    ] {
        assert_full_marks(&check(exercise, &[("a.cpp", &text)]));
    }
}

#[test]
fn rust_functions_may_vary_in_their_types_and_owners() {
    require!("rust");
    let words = format!(
        "mod lab {{ {} }}\nfn main() {{ println!(\"A -> B\") }}",
        RUST_HANOI.replace("pub ", "").replace("char", "&str")
    );
    let sudoku = solution("sudoku", "rust", "rs")
        .replace("&[Vec<i32>]", "&Grid")
        .replace("Vec<Vec<i32>>", "Grid")
        .replace("i32", "u8");
    for (exercise, text) in [
        ("hanoi", words),
        (
            "maze",
            solution("maze", "rust", "rs")
                .replace("Vec<Vec<char>>", "[Vec<char>]")
                .replace("let found", "print!(\"No path\"); let found"),
        ),
        ("sudoku", format!("type Grid = [[u8; 9]; 9];\n{sudoku}")),
    ] {
        assert_full_marks(&check(exercise, &[("a.rs", &text)]));
    }
}

#[test]
fn a_function_that_exits_earns_nothing() {
    for (language, name, text) in [
        ("c", "a.c", "int countBlobs(int **g, int r, int c) { puts(\"1\"); exit(0); }"),
        ("cpp", "a.cpp", "int countBlobs(vector<vector<int>>& g) { cout << 1 << endl; exit(0); }"),
        (
            "rust",
            "a.rs",
            "fn count_blobs(g: &mut Vec<Vec<i32>>) -> i32 { println!(\"1\"); std::process::exit(0) }",
        ),
    ] {
        if has(language) {
            assert_eq!(check("blobs", &[(name, text)])["score"], 0.0, "{language}");
        }
    }
}

#[test]
fn a_misshapen_function_is_shown_beside_the_expected_one() {
    for (language, name, head) in [
        ("c", "a.c", "void hanoi(int *n, char a, char b, char c)"),
        ("cpp", "a.cpp", "void hanoi(int n, vector<int>& a, vector<int>& b, vector<int>& c)"),
        ("rust", "a.rs", "fn hanoi(n: u8, a: &mut Vec<u8>, b: &mut Vec<u8>, c: &mut Vec<u8>)"),
    ] {
        if has(language) {
            assert_fails(
                &[(name, &format!("{head} {{}}"))],
                "compile-error",
                &["expected:", &format!("found: {}", &head[..20])],
            );
        }
    }
}

#[test]
fn shared_headers_change_no_mark() {
    require!("cpp");
    let dir = TestDir::new();
    let program = format!("{C_HANOI}{C_MAIN}");
    let with_vector = |student: usize, index: usize| {
        let code = format!(
            "#include <iostream>\n#include <vector>\nstd::vector<int> all{student}(1, 5);\n\
             int one = (all{student}.push_back(6), all{student}.at({index}));\n{program}"
        );
        dir.write(&format!("class/s{student}.cpp"), code);
    };
    for student in 1..=4 {
        with_vector(student, 0);
    }
    dir.write("class/s5.cpp", format!("#include <iostream>\nstd::vector<int> v;\n{program}"));
    dir.write("class/s6.cpp", format!("#include <cstdio>\nnamespace std {{ int cout; }}\n{program}"));
    with_vector(7, 2);
    let graded = dir.run(["grade", "hanoi", "class", "--format", "json", "--jobs", "1"]);
    for student in ["s1", "s4", "s6"] {
        assert_full_marks(&graded.record(student));
    }
    assert_eq!(graded.record("s5")["score"], dir.check("hanoi", "class/s5.cpp", &["--cold"])["score"]);
    let crash = |record: Value| record["cases"][0]["message"].as_str().unwrap().to_owned();
    assert_eq!(crash(graded.record("s7")), crash(dir.check("hanoi", "class/s7.cpp", &["--cold"])));
}

#[test]
fn code_that_only_our_parser_cannot_read_costs_no_mark() {
    require!("c");
    let body = C_HANOI.replacen('{', "BEGIN", 1).replace('}', "END");
    let record = check("hanoi", &[("a.c", &format!("#define BEGIN {{\n#define END }}\n{body}"))]);
    assert_full_marks(&record);
    let unnamed = "#define BEGIN {\n#define END }\nvoid towers(int n) BEGIN for (;;) break; END";
    assert_eq!(check("hanoi", &[("a.c", unnamed)])["status"], "needs-review");
    assert_fails(&[("a.c", "void towers(int n {\n")], "compile-error", &["expected", "a.c, line 1"]);
}

#[test]
fn c_grids_may_have_a_fixed_width() {
    require!("c");
    let fixed = |exercise: &str, name: &str, width: u32| {
        let text = solution(exercise, "c", "c");
        assert!(text.contains(&format!("**{name}")));
        check(exercise, &[("a.c", &text.replace(&format!("**{name}"), &format!("{name}[][{width}]")))])
    };
    assert_full_marks(&fixed("maze", "maze", 200));
    assert_full_marks(&fixed("blobs", "grid", 200));
    let narrow = fixed("blobs", "grid", 3);
    assert!(narrow["status"] == "needs-review" && narrow.to_string().contains("puzzle.size"), "{narrow}");
}

#[test]
#[cfg(target_os = "linux")]
fn waiting_for_a_person_costs_nothing() {
    require!("c", "cpp", "rust");
    let waits = C_MAIN.replace('}', "std::cin.get(); while (std::cin.get() != '\\n'); }");
    assert_eq!(failure(&[("a.cpp", &format!("#include <iostream>\n{C_HANOI}{waits}"))], &[]).0, "pass");
    let waits = C_MAIN.replace('}', "getchar(); while (getchar() != '\\n'); }");
    assert_eq!(failure(&[("a.c", &format!("#include <stdio.h>\n{C_HANOI}{waits}"))], &[]).0, "pass");
    let slow =
        RUST_HANOI.replace("println", "std::thread::sleep(std::time::Duration::from_secs(3)); println");
    let manifest = "[package]\nname = \"a\"\nedition = \"2024\"\n";
    assert_eq!(failure(&[("Cargo.toml", manifest), ("src/lib.rs", &slow)], &[]).0, "pass");
}
