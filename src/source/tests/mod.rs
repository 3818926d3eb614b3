//! The call graph, on each way to recurse and each decoy.
//!
//! Each table holds programs under lines of the form `=== expected: title`. A line `--- path` starts another
//! file.

mod definitions;

use proptest::prelude::*;

use super::{Outline, Recursion, Root, outline};
use crate::model::{Language, Source};

const TABLES: [(Language, &str); 7] = [
    (Language::Python, include_str!("python.txt")),
    (Language::Java, include_str!("java.txt")),
    (Language::C, include_str!("c.txt")),
    (Language::Cpp, include_str!("cpp.txt")),
    (Language::Rust, include_str!("rust.txt")),
    (Language::JavaScript, include_str!("javascript.txt")),
    (Language::Matlab, include_str!("matlab.txt")),
];

fn sources(language: Language, text: &str) -> Vec<Source> {
    let text = format!("main.{}\n{text}", language.extensions()[0]);
    let files = text.split("\n--- ").filter_map(|file| file.split_once('\n'));
    files.map(|(path, text)| Source { path: path.to_owned(), text: text.to_owned() }).collect()
}

fn outlined(language: Language, text: &str) -> Outline {
    outline(language, &sources(language, text))
}

fn rows(table: &str) -> impl Iterator<Item = (&str, &str)> {
    table[4..].split("\n=== ").filter_map(|row| row.split_once('\n'))
}

#[test]
fn each_way_to_recurse_is_found_and_each_decoy_is_not() {
    let mut wrong = Vec::new();
    for (language, table) in TABLES {
        assert!(rows(table).count() > 15);
        for (title, text) in rows(table) {
            let outline = outlined(language, text);
            let starts = outline.entries.first().is_some_and(|entry| entry.file == 0);
            let found = match starts.then(|| outline.recursion(Root::Entry(0))) {
                None => "no entry",
                Some(Recursion::Found) => "recursive",
                Some(Recursion::Absent) => "decoy",
                Some(Recursion::Unknown(_)) => "unknown",
            };
            if !title.starts_with(found) {
                wrong.push(format!("{}: {title}: got {found} {:?}", language.title(), outline.unparsed));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_function_is_judged_apart_from_the_demo_beside_it() {
    let outline =
        outlined(Language::Python, "def solve(n):\n  return n\ndef demo(n):\n  demo(n - 1)\ndemo(3)\n");
    assert_eq!(outline.recursion(Root::Entry(0)), Recursion::Found);
    assert_eq!(outline.recursion(Root::Function(0)), Recursion::Absent);
}

#[test]
fn forbidden_constructs_count_only_inside_the_recursion() {
    let programs = [
        (Language::Python, "def f(n):\n  # while\n  while n:\n    f(n - 1)\ndef g():\n  while 1: f(1)\ng()"),
        (
            Language::Java,
            "class A { void f(int n) {\n// while\nwhile (n > 0) f(--n); }\nvoid main() { while (true) \
             f(1); } }",
        ),
        (
            Language::C,
            "void f(int n) {\n// while\nwhile (n) f(--n); for (;;); }\nint main() { while (1) f(1); }",
        ),
        (Language::Cpp, "void f(int n) {\n// while\nwhile (n) f(--n); }\nint main() { while (1) f(1); }"),
        (
            Language::Rust,
            "fn f(n: u8) {\n// while\nwhile n > 0 { f(n - 1) } }\nfn main() { while true { f(1) } }",
        ),
        (Language::JavaScript, "function f(n) {\n// while\nwhile (n) f(--n) }\nwhile (1) f(1)"),
        (Language::Matlab, "while 1, f(1), end\nfunction f(n) % while\nwhile n, f(n - 1); endwhile\nend"),
    ];
    for (language, text) in programs {
        let found = outlined(language, text).forbidden(Root::Entry(0), &["while".to_owned()]);
        let lines: Vec<_> = found.iter().map(|(word, location)| (word.as_str(), location.line)).collect();
        assert_eq!(lines, [("while", 3)], "{language:?}");
    }
}

#[test]
fn an_entry_knows_whether_it_reads_input() {
    let programs = [
        (Language::Python, "import sys\ndef get(): return sys.stdin.read()\nprint(get())", true),
        (Language::Python, "from sys import stdin\nfor line in stdin: print(line)", true),
        (Language::Python, "import sys\nprint(sys.argv[1])", false),
        (Language::Python, "def unused(): return input()\nprint(3)\ninput('Press Enter')", false),
        (
            Language::Java,
            "class A { static Scanner in = new Scanner(System.in); static void main(String[] a) { \
             f(in.nextInt()); } }",
            true,
        ),
        (
            Language::Java,
            "class A { void main() { var s = new Scanner(System.in); f(3); s.nextLine(); } }",
            false,
        ),
        (Language::Java, "class A { void main() { f(new Scanner(System.in).nextLine()); } }", true),
        (
            Language::Java,
            "class A { void main() { var r = new java.io.FileReader(\"input.txt\").read(); } }",
            true,
        ),
        (Language::Java, "class A { static void main(String... a) { f(a[0]); } }", false),
        (Language::Java, "class A { static void main(String[] a) { int in = 3; f(in); } }", false),
        (Language::C, "int main() { int n; scanf(\"%d\", &n); }", true),
        (Language::C, "#define READ(x) scanf(\"%d\", &x)\nint main() { int n; READ(n); }", true),
        (Language::C, "int main(int argc, char **argv) { f(3); getchar(); }", false),
        (Language::Cpp, "int main() { int n; std::cin >> n; }", true),
        (Language::Cpp, "int main() { std::ifstream file(\"input.txt\"); }", true),
        (Language::C, "int main() { char s[9]; fgets(s, 9, stdin); }", true),
        (Language::Cpp, "int main() { string s; getline(cin, s); }", true),
        (
            Language::Cpp,
            "int main() { cin.tie(0); istringstream text(\"1\"); string s; getline(text, s); }",
            false,
        ),
        (Language::Cpp, "int main() { f(3); cin.get(); }", false),
        (Language::Rust, "fn main() { println!(\"{}\", std::io::stdin().lines().count()); }", true),
        (Language::Rust, "use std::io;\nfn main() { let args = 3; f(args); }", false),
        (Language::JavaScript, "const text = require('fs').readFileSync(0, 'utf8')", true),
        (Language::JavaScript, "import { readFileSync as load } from 'fs'\nf(load(0))", true),
        (Language::JavaScript, "const fs = require('fs')\nconsole.log(3)", false),
        (Language::Matlab, "n = input('n? ');", true),
        (Language::Matlab, "f(3)\ninput('Press Enter', 's');", false),
        (Language::Matlab, "f(input('n? '));", true),
        (Language::Matlab, "load input.txt\ndisp(input)", true),
        (Language::Matlab, "grid = [1 2];\ndisp(grid(1)) % input()", false),
    ];
    for (language, text, reads) in programs {
        let entries = outlined(language, text).entries;
        assert_eq!(entries.iter().map(|entry| entry.reads_input).collect::<Vec<_>>(), [reads], "{text}");
    }
}

#[test]
fn a_program_needs_the_likelier_copy_of_each_file() {
    let programs = [
        (
            Language::C,
            "int main() { f(); g = 1; }\n--- a_old.c\nvoid f() {}\n--- solver.c\nvoid f() {}\n--- \
             b.c\nint g;\n--- c.c\nint h;",
            vec![0, 2, 3],
        ),
        (
            Language::C,
            "#include \"f.h\"\nint main() { f(); }\n--- f.h\nvoid f();\n--- v1.c\nvoid f() {} int main() \
             {}\n--- f.c\nvoid f() {}",
            vec![0, 1, 3],
        ),
        (
            Language::Cpp,
            "#include \"M.h\"\nint main() { M m; m.go(); }\n--- M.h\nstruct M { void go(); };\n--- \
             old/M.cpp\nvoid M::go() {}\n--- M.cpp\nvoid M::go() {}",
            vec![0, 1, 3],
        ),
        (
            Language::Java,
            "class A { B b; void main() { if (false) C.f(); } }\n--- B (1).java\nclass B {}\n--- \
             B.java\nclass B {}\n--- C.java\nclass C {}\n--- D.java\nclass D {}",
            vec![0, 2, 3],
        ),
        (
            Language::Python,
            "from util import f\nf()\n--- old/util.py\n\n--- util.py\nimport more\n--- more.py\n\n--- \
             other.py\n",
            vec![0, 2, 3],
        ),
        (
            Language::Rust,
            "mod a;\nfn main() {}\n--- a/mod.rs\nmod b;\n--- a/b.rs\n\n--- c.rs\n",
            vec![0, 1, 2],
        ),
        (Language::JavaScript, "require('./a').f()\n--- a.js\n\n--- b.js\n", vec![0, 1]),
        (
            Language::Matlab,
            "f(1)\nsetup\n--- f (1).m\nfunction f(n)\n--- f.m\nfunction f(n)\n--- setup.m\nx = 1;\n--- \
             g.m\nfunction g(n)",
            vec![0, 2, 3],
        ),
    ];
    for (language, text, expected) in programs {
        let mut needed = outlined(language, text).files_needed(Root::Entry(0));
        needed.sort_unstable();
        assert_eq!(needed, expected, "{text}");
    }
}

#[test]
fn a_name_keeps_its_meaning_among_many_declarations_of_it() {
    let blocks = "{ int f = 0; }".repeat(500);
    let outline = outlined(Language::C, &format!("void f() {{ {blocks} f(); }} int main() {{ f(); }}"));
    assert_eq!(outline.recursion(Root::Entry(0)), Recursion::Found);
    let shadowed = format!("void f() {{ {blocks} void (*f)() = exit; f(); }} int main() {{ f(); }}");
    assert_eq!(outlined(Language::C, &shadowed).recursion(Root::Entry(0)), Recursion::Absent);
}

#[test]
fn deep_nesting_leaves_our_stack_alone() {
    let deep = |open: &str, close: &str| format!("{}1{}", open.repeat(8_000), close.repeat(8_000));
    for language in Language::ALL {
        for value in
            [deep("f(", ")"), deep("(", ")"), deep("", ".a()"), deep("", "+1"), deep("g(() => ", ")")]
        {
            let text = match language {
                Language::Python | Language::JavaScript | Language::Matlab => format!("h({value})"),
                Language::Java => format!("class A {{ void main() {{ h({value}); }} }}"),
                Language::Rust => format!("fn main() {{ h({value}); }}"),
                Language::C | Language::Cpp => format!("int main() {{ h({value}); }}"),
            };
            let outline = outlined(language, &text);
            assert!(
                (0..outline.entries.len())
                    .all(|entry| outline.recursion(Root::Entry(entry)) != Recursion::Found)
            );
        }
    }
}

const PUNCTUATION: &str = "[(){}\\[\\]\"'.,;:=@#<>é\n ]{0,3}";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: proptest::test_runner::RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_code_gives_places_inside_its_files(
        table in 0..TABLES.len(),
        row in any::<prop::sample::Index>(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..6usize, PUNCTUATION), 1..4),
    ) {
        let (language, table) = TABLES[table];
        let mut text: Vec<char> = row.get(&rows(table).collect::<Vec<_>>()).1.chars().collect();
        for (at, cut, insert) in edits {
            let at = at.index(text.len() + 1);
            text.splice(at..text.len().min(at + cut), insert.chars());
        }
        let files = sources(language, &String::from_iter(text));
        let outline = outline(language, &files);
        for (index, function) in outline.functions.iter().enumerate() {
            prop_assert!(files[function.file].text.get(function.bytes.clone()).is_some());
            prop_assert_eq!(outline.files_needed(Root::Function(index))[0], function.file);
            let is_found = outline.recursion(Root::Function(index)) == Recursion::Found;
            prop_assert_eq!(is_found, !outline.recursive_calls(Root::Function(index)).is_empty());
        }
    }
}
