//! Calling a bare function in Rust: the types that students declare, where they put it, and how it fails.

use super::harness::{all_pass, calls, doubling};
use crate::support::language::{assert_all_full, assert_says, grade};
use crate::support::{Course, Run, TestDir, assert_full_marks, repo};

/// Each text is one student's `a.rs`, and all get full marks.
#[track_caller]
fn each_passes(dir: &TestDir, texts: &[&str]) {
    all_pass(dir, &texts.iter().map(|&text| ("a.rs", text)).collect::<Vec<_>>());
}

#[test]
fn the_standard_types_go_in_and_come_out() {
    require!("rust");
    let values =
        r#"340282366920938463463374607431768211455, 0.1, "é", "é x", [[1, 2], [3, 4]], null, {"a": [1]}"#;
    let dir = calls(
        "all(a, b, c, d, e, f, g)",
        "",
        &[(values, &format!("[[{values}]]").replace(", [[1", "], [[[1"))],
    );
    let all = |[a, b, c, d, e, f, g]: [&str; 7]| {
        format!(
            "use std::collections::*; type Row = [u8; N]; const N: usize = 2;
            fn all<'a>(a: {a}, b: {b}, c: {c}, d: {d}, e: {e}, f: {f}, g: {g})
            -> (({a}, {b}, {c}, {d}), ({e}, {f}, {g})) {{ print!(\"debug\"); ((a, b, c, d), (e, f, g)) }}"
        )
    };
    let texts = [
        all(["u128", "f64", "char", "&'a str", "&'a [Row]", "Option<i8>", "HashMap<String, Vec<usize>>"]),
        all([
            "u128",
            "f32",
            "String",
            "Box<str>",
            "VecDeque<(i64, u16)>",
            "Option<bool>",
            "BTreeMap<char, BTreeSet<u8>>",
        ]),
    ];
    each_passes(&dir, &[&texts[0]]);
    let cases = dir.read("hw/cases.json").replace(r#""returns""#, r#""unordered": "all", "returns""#);
    each_passes(dir.write("hw/cases.json", cases), &[&texts[1]]);
}

#[test]
fn a_function_is_found_wherever_it_is() {
    require!("rust");
    let dir = calls("last(items)", "", &[("[1, 2]", "2"), ("[7]", "7")]);
    let body = "{ items[items.len() - 1] }";
    dir.write("class/crate/src/main.rs", "mod a; const ONE: usize = 1; fn main() {}");
    dir.write("class/crate/src/a/mod.rs", "mod b;");
    dir.write("class/crate/src/a/b.rs", "fn last(items: &[i32]) -> i32 { items[items.len() - crate::ONE] }");
    let texts = [
        format!("mod a {{ mod b {{ unsafe fn last(items: Vec<u64>) -> u64 {body} // done\n}} }}"),
        format!("fn last<T: Copy + Ord>(items: &[T]) -> T {body}\nstruct Box; struct Value; fn main() {{}}"),
        format!("struct S; impl S {{ fn last(items: &Vec<i8>) -> i8 {body} }}"),
        format!("struct S {{ n: [u8; 40] }} impl S {{ fn last(self, items: &[i8]) -> i8 {body} }}"),
        format!(
            "#[derive(Default)] struct S(std::time::Duration);
            trait T {{ fn last(&self, items: &[i8]) -> i8; }}
            impl T for S {{ fn last(&self, items: &[i8]) -> i8 {body} }}"
        ),
        format!("fn last(items: &[i8]) -> i8 {body} fn async(_: Box<Fn()>) {{}}"),
    ];
    each_passes(&dir, &texts.each_ref().map(String::as_str));
}

#[test]
fn an_enum_holds_a_nested_list() {
    require!("rust");
    let text = "enum Item { Number(i32), List(Vec<Item>), Empty }
        fn mirror(item: Item) -> Item { match item {
            Item::List(items) => Item::List(items.into_iter().rev().map(mirror).collect()),
            other => other } }";
    each_passes(&calls("mirror(item)", "", &[("[1, [2, null], []]", "[[], [null, 2], 1]")]), &[text]);
}

#[test]
fn an_err_or_a_panic_is_an_error_raised() {
    require!("rust");
    let dir = calls("check(n)", "", &[]);
    let cases =
        r#"[{"name": "fine", "args": [1], "returns": null}, {"name": "bad", "args": [0], "raises": true}]"#;
    dir.write("hw/cases.json", cases);
    let error = "enum E { Zero, Io(std::io::Error) }";
    let result = |body: &str| format!("{error} fn check(n: i32) -> Result<(), E> {{ {body} }}");
    dir.write("class/err/a.rs", result("if n == 0 { Err(E::Zero) } else { Ok(()) }"));
    dir.write("class/panic/a.rs", result("assert!(n > 0); Ok(())"));
    dir.write("class/never/a.rs", result("Ok(())")).write("class/always/a.rs", result("Err(E::Zero)"));
    let run = grade(&dir, &[]);
    for (student, score) in [("err", 100.0), ("panic", 100.0), ("never", 50.0), ("always", 50.0)] {
        assert_eq!(run.record(student)["score"], score, "{:#}", run.record(student));
    }
}

#[test]
fn pegs_and_moves_take_the_students_own_types() {
    require!("rust");
    let hanoi = |types: &str, generics: &str, peg: &str, list: &str, step: &str| {
        format!(
            "{types}\nfn hanoi{generics}(n: u8, a: {peg}, b: {peg}, c: {peg}, list: &mut {list}) {{
            if n > 0 {{ hanoi(n - 1, a, c, b, list); list.push({step}); hanoi(n - 1, b, a, c, list); }} }}"
        )
    };
    let own =
        "#[derive(Clone, Copy)] enum Peg { Left = 5, Middle, Right } struct Move { from: Peg, to: Peg }";
    let texts = [
        hanoi(own, "", "Peg", "Vec<Move>", "Move { from: a, to: c }"),
        hanoi("struct Move<'a>(u8, &'a str, &'a str);", "<'a>", "&'a str", "Vec<Move<'a>>", "Move(n, a, c)"),
        hanoi("", "<P: Copy>", "P", "Vec<[P; 2]>", "[a, c]"),
        hanoi("", "", "&impl std::fmt::Display", "Vec<String>", "format!(\"{a} -> {c}\")"),
    ];
    let contract = "contract.call = 'hanoi(n, from, via, to, list)'";
    let dir = Course::new("hanoi").settings(contract).case("two", "2\n").case("three", "3\n").create();
    each_passes(&dir, &texts.each_ref().map(String::as_str));
}

fn short_maze(contract: &str) -> TestDir {
    let settings = format!("code.recursion = 'optional'\n[contract]\nresult = 'grid'\n{contract}");
    Course::new("maze").settings(&settings).case("short", "S.F\n###\n").create()
}

#[test]
fn state_is_set_and_read_back() {
    require!("rust");
    let texts = [
        "mod m { pub static mut MAZE: [[u8; 50]; 50] = [[0; 50]; 50]; }
        fn solve() -> bool { unsafe { m::MAZE[0][1] = b'*'; m::MAZE[49][49] == b'#' } }",
        "static MAZE: std::sync::Mutex<Vec<String>> = std::sync::Mutex::new(Vec::new());
        fn solve() -> Option<()> { MAZE.lock().unwrap()[0].replace_range(1..2, \"*\"); Some(()) }",
        "struct S { maze: Vec<Vec<char>>, mark: char }
        impl S { fn new() -> Self { S { maze: vec![], mark: '*' } }
        fn solve(&mut self) -> bool { self.maze[0][1] = self.mark; true } }",
    ];
    each_passes(&short_maze("call = 'solve()'\nstate = { maze = 'grid' }"), &texts);
}

#[test]
fn a_constructors_grid_is_read_back() {
    require!("rust");
    let solve = "fn solve(&mut self) -> bool { self.m[0][1] = '*'; true }";
    let texts = [
        format!(
            "struct M<'a> {{ m: &'a mut [Vec<char>] }}
        impl<'a> M<'a> {{ fn new(m: &'a mut [Vec<char>]) -> Self {{ M {{ m }} }} {solve} }}"
        ),
        format!(
            "struct M {{ m: Vec<Vec<char>> }} impl M {{ {solve}
        fn new(rows: &[&str]) -> Result<M, ()> {{
        Ok(M {{ m: rows.iter().map(|it| it.chars().collect()).collect() }}) }} }}"
        ),
    ];
    each_passes(&short_maze("call = 'new(grid).solve()'"), &texts.each_ref().map(String::as_str));
}

#[test]
fn a_failure_is_laid_at_the_right_door() {
    require!("rust");
    let dir = short_maze("call = 'solve(grid)'");
    dir.write("class/small/a.rs", "fn solve(m: &mut [[char; 2]; 2]) -> bool { true }");
    dir.write("class/panics/a.rs", "struct P; fn solve(m: &mut Vec<Vec<char>>) -> bool {\nm[7][0] == 'x' }");
    dir.write("class/typo/a.rs", "fn solve(m: &mut Vec<Vec<char>>) -> bool {\ntru }");
    dir.write("class/bound/a.rs", "fn solve<T: std::ops::Neg>(m: &mut Vec<Vec<T>>) -> bool { true }");
    let run = grade(&dir, &[]);
    assert_says(&run.record("small"), &["needs-review", "puzzle.size"]);
    assert_says(&run.record("panics"), &["index out of bounds", "2 | m[7][0]"]);
    assert_says(&run.record("typo"), &["compile-error", "2 | tru"]);
    assert_says(&run.record("bound"), &["expected: fn solve(", "found:    fn solve<T"]);
}

#[test]
fn the_courses_flags_are_used() {
    require!("rust");
    let dir = calls("wrap(n)", "", &[("255", "0")]);
    dir.write("a.rs", "fn wrap(n: u8) -> u8 { n + 1 }");
    let with_flags = |flags: &str| dir.check("hw", "a.rs", &["--set", &format!("build.flags.rust={flags}")]);
    assert_full_marks(&with_flags("['-O', '--edition', '2018']"));
    assert_full_marks(&with_flags("['-O', '-Cprefer-dynamic']"));
    assert_says(&with_flags("['--edition=2021']"), &["attempt to add with overflow"]);
    assert_says(&with_flags("['--no-such-flag']"), &["grader-error", "build.flags.rust"]);
}

#[test]
fn a_driver_can_name_the_students_types_and_its_own_faults_cost_no_mark() {
    require!("rust");
    let driver = "// Expects: fn {{function}}(n: i32) -> i32
        fn main() { let n: i32 = {{function}}(super::Start::N); println!(\"{}\", n); }";
    let dir = doubling("", &[("drivers/rust.rs", driver)]);
    dir.write(
        "class/s/a.rs",
        "struct Start; impl Start { const N: i32 = 21; } fn twice(n: u8) -> u8 { 2 * n }",
    );
    assert_all_full(&grade(&dir, &[]));
    dir.write("hw/drivers/rust.rs", driver.replace("println", "printn"));
    assert_says(&grade(&dir, &[]).record("s"), &["grader-error", "driver does not compile"]);
}

#[test]
fn a_cache_that_is_new_kept_damaged_or_unwritable_changes_no_mark() {
    require!("rust");
    let dir = TestDir::new();
    dir.write("a-file", "");
    let solution = repo("exercises/blobs/solutions/correct/rust-function");
    let passes_with = |cache: &str| {
        let mut check = dir.command(["check", "blobs", solution.to_str().unwrap()]);
        Run::of(check.env("XDG_CACHE_HOME", dir.path(cache))).exits(0);
    };
    let built = || -> Vec<(std::path::PathBuf, Vec<u8>)> {
        let entries = |folder| std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let files = entries(dir.path("cache/gradewright/built")).flat_map(entries);
        files.map(|file| (file.clone(), std::fs::read(file).unwrap())).collect()
    };
    passes_with("cache");
    assert_eq!(built().len(), 3, "the harness, the probes and the server");
    passes_with("cache");
    for (file, mut bytes) in built() {
        let middle = bytes.len() / 2;
        bytes[middle..middle + 64].fill(b'?');
        std::fs::write(file, bytes).unwrap();
    }
    passes_with("cache");
    assert!(built().iter().all(|(_, bytes)| !bytes.windows(64).any(|run| run == [b'?'; 64])), "built again");
    passes_with("a-file");
}
