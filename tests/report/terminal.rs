//! Each kind of feedback, as a student reads it. `INSTA_UPDATE=always` rewrites the snapshots.

use unicode_width::UnicodeWidthStr;

use crate::support::{Course, TestDir};

const HANOI: &str = "def move(n, a, b, c):
    if n > 0:
        move(n - 1, a, c, b)
        print('Move disk', n, 'from', a, 'to', c)
        move(n - 1, b, a, c)
move(int(input()), 'A', 'B', 'C')
";

const BLOBS: &str = "def erase(grid, r, c):
    if 0 <= r < len(grid) and 0 <= c < len(grid[r]) and grid[r][c]:
        grid[r][c] = 0
        for down, right in [(0, 1), (1, 0), (0, -1)]:
            erase(grid, r + down, c + right)
        return 1
    return 0
def countBlobs(grid):
    return sum(erase(grid, r, c) for r in range(len(grid)) for c in range(len(grid[r])))
";

const SUDOKU: &str =
    "0 2 3 4 5 6 7 8 9\n4 5 6 7 8 9 1 2 3\n7 8 9 1 2 3 4 5 6\n2 3 4 5 6 7 8 9 1\n5 6 7 8 9 1 2 3 4
8 9 1 2 3 4 5 6 7\n3 4 5 6 7 8 9 1 2\n6 7 8 9 1 2 3 4 5\n9 1 2 3 4 5 6 7 8\n";

/// An exercise `hw` with only these cases.
fn exercise(puzzle: &str, cases: &[(&str, &str)]) -> TestDir {
    Course::new(puzzle).cases(cases).create()
}

fn hanoi() -> TestDir {
    exercise("hanoi", &[("one", "1\n"), ("three", "3\n")])
}

/// What `check` prints, which must fit a screen.
fn screen(dir: &TestDir, code: &str, flags: &[&str]) -> String {
    let printed = dir.write("work.py", code).run([&["check", "hw", "work.py"], flags].concat()).stdout;
    assert!(printed.lines().count() <= 30, "{printed}");
    let is_narrow = |line: &str| line.chars().count() <= 80 || line.starts_with("  gradewright check");
    assert!(printed.lines().all(is_narrow), "{printed}");
    printed
}

/// A test of one Hanoi program: the right one with `$from` replaced by `$to`.
macro_rules! hanoi_feedback {
    ($($name:ident: $from:expr => $to:expr, $flags:expr;)*) => {$(
        #[test]
        fn $name() {
            require!("python");
            insta::assert_snapshot!(screen(&hanoi(), &HANOI.replace($from, $to), &$flags));
        }
    )*};
}

hanoi_feedback! {
    full_marks: "Move" => "Take", [];
    illegal_move: "a, c, b" => "a, b, c", [];
    no_answer: "'Move disk', n, 'from', a, 'to', c" => "'\\x1b[2Jthinking'", [];
    compile_error: "n > 0:" => "n > 0", [];
    crash_after_output: "move(n - 1, b, a, c)" => "if n == 2: raise ValueError('two')", [];
    stack_overflow: "n > 0" => "True", [];
    timeout: "    if n > 0:" => "    while n == 3: pass\n    if n > 0:", ["--set", "limits.cpu_seconds=0.1"];
    memory_limit: "    if n > 0:" => "    if n == 3: big = b'x' * 200_000_000\n    if n > \
     0:", ["--set", "limits.memory_mb=64"];
    exact_diff: "Move" => "Move ", ["--set", "compare=exact"];
    forbidden_loop: "if n > 0:" => "for _ in range(n > 0):", ["--set", "code.forbid=for"];
    hidden_case: "a, c, b" => "a, b, c", ["--set", "cases.three.hidden=true"];
}

#[test]
fn output_limit() {
    require!("python");
    let code =
        HANOI.replace("    if n > 0:", "    if n == 3: print('again and again\\n' * 100_000)\n    if n > 0:");
    let printed = screen(&hanoi(), &code, &["--set", "limits.output_mb=1"]);
    insta::with_settings!({ filters => [(r"\d+ lines cut", "N lines \
     cut")] }, { insta::assert_snapshot!(printed) });
}

#[test]
fn not_recursive() {
    require!("python");
    let code = "for m in range(1, 2 ** int(input())):\n    print('ABC'[(m & m - 1) % 3], '->', 'ABC'[((m | \
     m - 1) + 1) % 3])\n";
    insta::assert_snapshot!(screen(&hanoi(), code, &[]));
}

#[test]
fn not_judged() {
    let dir = hanoi();
    dir.write("scan/work.pdf", "%PDF-1.4\n");
    insta::assert_snapshot!(dir.run(["check", "hw", "scan"]).exits(3).stdout);
}

#[test]
fn path_through_a_wall() {
    let dir = exercise("maze", &[("small", "S.#.\n..#F\n....\n")]);
    dir.write("out.txt", "S***\n..#F\n....\n");
    insta::assert_snapshot!(dir.run(["judge", "hw", "hw/fixtures/small.in", "out.txt"]).exits(1).stdout);
}

#[test]
fn digits_that_clash() {
    let dir = exercise("sudoku", &[("small", SUDOKU)]);
    dir.write("out.txt", SUDOKU.replace('0', "5"));
    insta::assert_snapshot!(dir.run(["judge", "hw", "hw/fixtures/small.in", "out.txt"]).exits(1).stdout);
}

#[test]
fn blobs_lettered() {
    require!("python");
    let dir = exercise("blobs", &[("dot", "1\n"), ("cup", "1 0 1 0 1\n1 1 1 0 0\n")]);
    insta::assert_snapshot!(screen(&dir, BLOBS, &["--no-shrink"]));
}

#[test]
fn a_large_failure_is_cropped_and_its_rerun_shows_more() {
    require!("python");
    let tall = format!("{}1 1 1\n", "1 0 1\n".repeat(40));
    let dir = exercise("blobs", &[("dot", "1\n"), ("tall cup", &tall)]);
    let printed = screen(&dir, BLOBS, &["--no-shrink"]);
    assert!(printed.contains("lines cut"), "{printed}");
    assert!(printed.ends_with("  gradewright check hw work.py --case 'tall cup'\n"), "{printed}");
    let alone = dir.run(["check", "hw", "work.py", "--case", "tall cup", "--no-shrink"]).exits(1).stdout;
    assert_eq!(alone.matches("1 0 1").count(), 40, "{alone}");
    // Whatever shrinking finds in its one second must fit too.
    screen(&dir, BLOBS, &[]);
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let dir = hanoi();
    dir.write("out.txt", "Move disk 1 from B to C\n");
    let mut judge = dir.command(["judge", "hw", "hw/fixtures/one.in", "out.txt"]);
    assert!(!judge.env("CLICOLOR_FORCE", "1").output().unwrap().stdout.contains(&0x1b));
    assert!(judge.env_remove("NO_COLOR").output().unwrap().stdout.contains(&0x1b));
}

#[test]
fn a_class_and_its_feedback_files() {
    require!("python");
    let dir = exercise("hanoi", &[("one", "1\n"), ("two", "2\n"), ("three", "3\n"), ("hidden/four", "4\n")]);
    dir.write("class/s1/work.py", HANOI)
        .write("class/s2/work.py", HANOI.replace("a, c, b", "a, b, c"))
        .write("class/s3/work.py", HANOI.replace("n > 0:", "n > 0"))
        .write("class/s4/work.pdf", "%PDF-1.4\n")
        .write("class/s5/work.py", HANOI.replace("int(input())", "input()"));
    let printed = dir.run(["grade", "hw", "class", "--out", "out"]).exits(3).stdout;
    insta::assert_snapshot!("class", printed.replace('\\', "/"));
    insta::assert_snapshot!("feedback_file", dir.read("out/feedback/s2.txt"));
}

#[test]
fn the_class_table_lines_up_with_names_in_any_script() {
    require!("python");
    let dir = hanoi();
    for student in ["s1", "学生二号", "학생", "e\u{301}le\u{300}ve"] {
        dir.write(&format!("class/{student}/work.py"), HANOI);
    }
    let printed = dir.run(["grade", "hw", "class"]).exits(0).stdout;
    let before_language = printed.lines().filter_map(|line| line.split_once("Python"));
    let columns: Vec<usize> = before_language.map(|(before, _)| before.width()).collect();
    assert_eq!(columns, [columns[0]; 4], "{printed}");
}
