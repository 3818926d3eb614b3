use proptest::prelude::*;

use super::*;

fn source(text: &str) -> Source {
    Source { path: "file".to_owned(), text: text.to_owned() }
}

/// The programs of the built-in maze, one in each language and form.
fn programs() -> Vec<(Language, String)> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/exercises/maze/solutions/correct");
    let mut programs = Vec::new();
    for file in walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten() {
        if let Some(language) = Language::of_file(&file.path().to_string_lossy()) {
            programs.push((language, std::fs::read_to_string(file.path()).unwrap()));
        }
    }
    programs
}

#[test]
fn every_language_has_its_rewrites_and_its_words() {
    for language in Language::ALL {
        assert!(rewrites::rewrites(language).len() > 20 && known_words(language).contains("return"));
    }
}

#[test]
fn the_named_mistake_brings_its_usual_cause_forward() {
    let text =
        "def fill(grid, row):\n    if row < 0 or row > len(grid):\n        return\n    fill(grid, row + 1)\n";
    let symptoms = Symptoms { builds: true, mistakes: vec!["off-edge".to_owned()], ..Symptoms::default() };
    let change = edits(Language::Python, &source(text), &symptoms)[0].change(text);
    assert_eq!((change.line, change.after.as_str()), (2, "if row < 0 or row >= len(grid):"));
}

#[test]
fn a_missing_end_goes_where_the_margins_say() {
    let text = "function f(n)\n    if n > 0\n        disp(n)\n    f(n - 1)\nend\n";
    let change = edits(Language::Matlab, &source(text), &Symptoms::default())[0].change(text);
    assert_eq!((change.line, change.before.as_str(), change.after.as_str()), (4, "", "end"));
}

#[test]
fn a_common_slip_is_among_the_first_edits() {
    use Language::{C, Cpp, Java, JavaScript, Matlab, Python, Rust};
    // Each is a program, its slip, the right text, and the compiler's complaint if there is one.
    let slips = [
        (C, "void f(int i) { for (i = 0, i < 3, i++) g(i); }", ", i < 3,", "; i < 3;", "expected ';'"),
        (Java, "class A { boolean f() { return; } }", "return;", "return false;", "missing return value"),
        (JavaScript, "const f = (n) -> n;", "->", "=>", "SyntaxError"),
        (JavaScript, "function f(n) { if n === 0 return 1; }", "n === 0", "(n === 0)", "SyntaxError"),
        (Java, "class A { int[] a = int[3]; }", "= int", "= new int", "'.class' expected"),
        (Matlab, "(a, b) = size(m);", "(a, b)", "[a, b]", "parse error"),
        (Rust, "fn f(c: u8) -> bool { c == '#' }", "'#'", "b'#'", "mismatched types"),
        (Java, "class A { int n; void f() { int n = 3; } }", "int n = ", "n = ", ""),
        (Cpp, "void f() {\n  int cell = grid[0];\n}", "int cell", "int& cell", ""),
        (
            Python,
            "def f(r, n):\n    if r >= n:\n        return\n    f(r - 1, n)",
            "r >= n",
            "r >= n or r < 0",
            "",
        ),
    ];
    for (language, text, wrong, right, message) in slips {
        let location = Some(crate::model::Location { file: "file".to_owned(), line: 1 });
        let complaint = ErrorMessage { message: message.to_owned(), detail: String::new(), location };
        let builds = message.is_empty();
        let symptoms = Symptoms { builds, complaint: (!builds).then_some(complaint), ..Symptoms::default() };
        let mut mended = edits(language, &source(text), &symptoms);
        mended.retain(|edit| may_build(language, edit, &edit.apply(text)));
        assert!(mended.iter().take(20).any(|edit| edit.apply(text) == text.replace(wrong, right)), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: proptest::test_runner::RngSeed::Fixed(18),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_damage_gives_edits_that_change_a_line_of_the_file(
        program in prop::sample::select(programs()),
        place in any::<prop::sample::Index>(),
        cut in 0..12usize,
        junk in "[ é“'\"(){};\n%#]{0,4}",
        builds in any::<bool>(),
    ) {
        let (language, mut text) = program;
        let at = place.index(text.len());
        text.replace_range(at..(at + cut).min(text.len()), &junk);
        let location = Some(crate::model::Location { file: "file".to_owned(), line: at % 50 });
        let message = "expected row".to_owned();
        let complaint = Some(ErrorMessage { message, detail: String::new(), location });
        let symptoms = Symptoms { complaint, builds, ..Symptoms::default() };
        for edit in edits(language, &source(&text), &symptoms).iter().step_by(7) {
            prop_assert_ne!(&edit.apply(&text), &text);
            prop_assert!((1..=text.lines().count()).contains(&edit.change(&text).line));
        }
    }
}
