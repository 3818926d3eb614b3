//! Every language takes a case by each way in, and gives its answer by each way out, warm and cold.
//!
//! Each way in carries one digit of the answer, and each way out a different answer. So a value that goes
//! astray, or is read from the wrong place, shows.

use crate::support::language::assert_all_full;
use crate::support::{LANGUAGES, TestDir};

/// Each gets `a` by its constructor, `b` as an argument and `c` as state. It returns the number `abc`, prints
/// one more, and leaves two more in `box`. C has no constructors, and gets `a` as an argument.
const FUNCTIONS: [(&str, &str); 7] = [
    (
        "mixer.py",
        "c = 0\nclass Mixer:\n    def __init__(self, a): self.a = a\n    def mix(self, b, box):
        n = 100 * self.a + 10 * b + c\n        print(n + 1)\n        box[0] = n + 2\n        return n",
    ),
    (
        "Mixer.java",
        "class Mixer { static int c; int a; Mixer(int a) { this.a = a; } int mix(int b, int[] box) {
        int n = 100 * a + 10 * b + c; System.out.println(n + 1); box[0] = n + 2; return n; } }",
    ),
    (
        "mixer.c",
        "#include <stdio.h>\nint c; int mix(int a, int b, int *box, int length) {
        int n = 100 * a + 10 * b + c; printf(\"%d\\n\", n + 1); box[length - 1] = n + 2; return n; }",
    ),
    (
        "mixer.cpp",
        "#include <cstdio>\n#include <vector>\nint c; struct Mixer { int a; Mixer(int a) : a(a) {}
        int mix(int b, std::vector<int>& box) {
        int n = 100 * a + 10 * b + c; printf(\"%d\\n\", n + 1); box[0] = n + 2; return n; } };",
    ),
    (
        "mixer.rs",
        "static mut C: i32 = 0; struct Mixer(i32); impl Mixer { fn new(a: i32) -> Self { Self(a) }
        fn mix(&self, b: i32, r#box: &mut [i32]) -> i32 {
        let n = 100 * self.0 + 10 * b + unsafe { C }; println!(\"{}\", n + 1); r#box[0] = n + 2; n } }",
    ),
    (
        "mixer.js",
        "let c = 0; class Mixer { constructor(a) { this.a = a; } mix(b, box) {
        const n = 100 * this.a + 10 * b + c; console.log(n + 1); box[0] = n + 2; return n; } }",
    ),
    (
        "Mixer.m",
        "classdef Mixer\nproperties\na\nend\nmethods\nfunction o = Mixer(a)\no.a = a;\nend
        function [n, box] = mix(o, b, box)\nglobal c\nn = 100 * o.a + 10 * b + c;
        disp(n + 1)\nbox(1) = n + 2;\nend\nend\nend",
    ),
];

/// Each prints the digits of its input, and then its command line, as one number.
const PROGRAMS: [(&str, &str); 7] = [
    ("a.py", "import sys\nprint(''.join(sys.stdin.read().split() + sys.argv[1:]))"),
    (
        "A.java",
        "class A { public static void main(String[] args) { var in = new java.util.Scanner(System.in);
        while (in.hasNext()) System.out.print(in.next()); System.out.println(String.join(\"\", args)); } }",
    ),
    (
        "a.c",
        "#include <stdio.h>\nint main(int count, char **words) { int n;
        while (scanf(\"%d\", &n) == 1) printf(\"%d\", n); puts(count > 1 ? words[1] : \"\"); }",
    ),
    (
        "a.cpp",
        "#include <cstdio>\nint main(int count, char **words) { int n;
        while (scanf(\"%d\", &n) == 1) printf(\"%d\", n); puts(count > 1 ? words[1] : \"\"); }",
    ),
    (
        "a.rs",
        "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let digits: String = text.split_whitespace().collect();
        println!(\"{}{}\", digits, std::env::args().nth(1).unwrap_or_default()); }",
    ),
    (
        "a.js",
        "const digits = require('fs').readFileSync(0, 'utf8').split(/\\s+/);
        console.log(digits.concat(process.argv.slice(2)).join(''));",
    ),
    ("a.m", "fprintf('%d', fscanf(fopen('input.txt'), '%d'));\nwords = argv();\nfprintf('%s', words{:});"),
];

/// A course whose two cases are the digits 1, 2, 3 and 4, 5, 6. `case` gives what follows the digits among
/// the arguments, and the answer, from the number that the digits make.
fn course(students: [(&str, &str); 7], contract: &str, case: impl Fn(u32) -> String) -> TestDir {
    let dir = TestDir::new();
    dir.write("hw/exercise.toml", format!("code.recursion = 'optional'\n{contract}"));
    let cases = [123, 456].map(|number| format!(r#"{{ "name": "{number}", {} }}"#, case(number)));
    dir.write("hw/cases.json", format!("[{}]", cases.join(", ")));
    for (language, (name, text)) in LANGUAGES.into_iter().zip(students) {
        dir.write(&format!("class/{language}/{name}"), text);
    }
    dir
}

fn digits(number: u32) -> [u32; 3] {
    [number / 100, number / 10 % 10, number % 10]
}

#[track_caller]
fn pass_warm_and_cold(dir: &TestDir, students: &[&str], settings: &[&str]) {
    for start in [None, Some("--cold")] {
        let mut arguments =
            vec!["grade", "hw", "class", "--format", "json", "--no-cache", "--out", students[0]];
        arguments.extend(students.iter().flat_map(|student| ["--student", student]));
        arguments.extend(settings.iter().flat_map(|setting| ["--set", setting]));
        let run = dir.run(arguments.into_iter().chain(start));
        assert_all_full(&run);
        assert_eq!(run.json()["submissions"].as_array().unwrap().len(), students.len());
    }
}

#[test]
fn a_function_takes_a_constructor_arguments_and_state_and_answers_in_three_ways() {
    require!(every language);
    let with_classes: Vec<&str> = LANGUAGES.into_iter().filter(|language| *language != "c").collect();
    for (more, result) in (0..).zip(["returned", "printed", "box"]) {
        let contract = format!("[contract]\ncall = 'new(a).mix(b, box)'\nstate.c = 'c'\nresult = '{result}'");
        let dir = course(FUNCTIONS, &contract, |number| {
            let ([a, b, c], answer) = (digits(number), number + more);
            let answer = if result == "box" { format!("[{answer}]") } else { answer.to_string() };
            format!(r#""args": [{a}, {b}, [0], {c}], "returns": {answer}"#)
        });
        pass_warm_and_cold(&dir, &with_classes, &[]);
        pass_warm_and_cold(&dir, &["c"], &["contract.call='mix(a, b, box)'"]);
    }
}

#[test]
fn a_program_takes_an_input_template_and_a_command_line() {
    require!(every language);
    for layout in [r#"input = "{a} {b}\n{c}""#, "input = '{a} {b}'\narguments = ['{c}']"] {
        let contract = format!("form = 'auto'\n[contract]\ncall = 'mix(a, b, c)'\n{layout}");
        let dir = course(PROGRAMS, &contract, |n| format!(r#""args": {:?}, "returns": {n}"#, digits(n)));
        pass_warm_and_cold(&dir, &LANGUAGES, &[]);
    }
}
