//! Calling a bare function in Python, Java, JavaScript and MATLAB: values, state, drivers and the build.

use crate::support::language::{assert_all_full, assert_says, grade};
use crate::support::{Course, PUZZLES, TestDir, assert_full_marks, repo};

const LANGUAGES: [&str; 4] = ["python", "java", "javascript", "matlab"];

/// A function exercise. Each case is its arguments and what it returns, in JSON.
pub fn calls(call: &str, settings: &str, cases: &[(&str, &str)]) -> TestDir {
    let dir = TestDir::new();
    let settings =
        format!("title = 'Calls'\ncode.recursion = 'optional'\ncontract.call = '{call}'\n{settings}");
    let case = |(number, (arguments, returns)): (usize, &(&str, &str))| {
        format!(r#"{{ "name": "case{number}", "args": [{arguments}], "returns": {returns} }}"#)
    };
    let cases: Vec<String> = cases.iter().enumerate().map(case).collect();
    dir.write("hw/exercise.toml", settings).write("hw/statement.md", "A task.");
    dir.write("hw/cases.json", format!("[{}]", cases.join(",")));
    dir
}

/// Each file is one student's, and all get full marks.
#[track_caller]
pub fn all_pass(dir: &TestDir, files: &[(&str, &str)]) {
    for (number, (name, text)) in files.iter().enumerate() {
        dir.write(&format!("class/s{number}/{name}"), text);
    }
    assert_all_full(&grade(dir, &[]));
}

#[test]
fn values_come_back_as_they_went_in() {
    require!("python", "java", "javascript", "matlab");
    let values = [r#""é \"x\"""#, r#""""#, "-2.5", "true", "[]", "[[1, 2], [3, 4]]", r#"[1, [2, 3], "ab"]"#];
    let mut cases = values.map(|value| (value, value)).to_vec();
    cases.push((r#"{"a": [1, 2], "b": {"c": false}}"#, r#"{"a": [1, 2], "b": {"c": false}}"#));
    let files = [
        ("a.py", "import os\ndef same(x):\n    os.chdir('/')\n    print('debug')\n    return x"),
        ("a.js", "const same = async (x) => new Promise((done) => setTimeout(done, 50, x));"),
        ("A.java", "class A { private static <T> T same(T x) { return x; } }"),
        ("same.m", "function y = same(x)\ny = x\nend"),
    ];
    all_pass(&calls("same(x)", "", &cases), &files);
}

#[test]
fn whole_numbers_keep_every_digit() {
    require!("python", "java", "javascript");
    let (nines, next) = ("9".repeat(5000), format!("1{}", "0".repeat(5000)));
    let cases = [("9007199254740993", "9007199254740994"), (nines.as_str(), next.as_str())];
    let java =
        "import java.math.*; class A { BigInteger after(BigInteger n) { return n.add(BigInteger.ONE); } }";
    let files =
        [("a.py", "def after(n): return n + 1"), ("a.js", "const after = (n) => n + 1n;"), ("A.java", java)];
    all_pass(&calls("after(n)", "", &cases), &files);
}

#[test]
fn whatever_lists_things_is_a_list() {
    require!("python", "java", "javascript", "matlab");
    let overloads = "import java.util.*; class A {
        static long[] upto(String n) { return null; }
        static Deque<Long> upto(long n) { return new ArrayDeque<>(List.of(n - 1, n)); } }";
    let files = [
        ("a.py", "def upto(n):\n    yield from (1, n)"),
        ("a.py", "async def upto(n): return range(1, n + 1)"),
        ("a.py", "import asyncio\nasync def upto(n):\n    await asyncio.sleep(0)\n    yield 1\n    yield n"),
        ("a.js", "function* upto(n) { yield 1; yield n; }\nupto.tried = [1].map(String) // why not"),
        ("a.js", "class A { upto = (n) => Int32Array.of(1, n); }"),
        ("A.java", overloads),
        ("A.m", "classdef A\nmethods (Static)\nfunction c = upto(n)\nc = {1; int8(n)};\nend\nend\nend"),
    ];
    all_pass(&calls("upto(n)", "", &[("2", "[1, 2]")]), &files);
}

#[test]
fn an_object_is_its_fields() {
    require!("python", "java", "javascript");
    let plain = "class P { private final int x, y; P(int y, int x) { this.x = x; this.y = y; }
        static P flip(P p) { return new P(p.x, p.y); } }";
    let files = [
        ("a.py", "class P: pass\ndef flip(p):\n    q = P()\n    q.x, q.y = p['y'], p['x']\n    return q"),
        ("a.js", "class P { constructor(p) { this.x = p.y; this.y = p.x; } }\nconst flip = (p) => new P(p);"),
        ("A.java", "class A { record P(int x, int y) {} P flip(P p) { return new P(p.y, p.x); } }"),
        ("P.java", plain),
    ];
    all_pass(&calls("flip(p)", "", &[(r#"{"x": 1, "y": 2}"#, r#"{"x": 2, "y": 1}"#)]), &files);
}

#[test]
fn a_failure_is_explained_in_the_students_own_terms() {
    require!("python", "java", "javascript", "matlab");
    let java = |body: &str| format!("class A {{ static Object f(int n) {{\n{body} }} }}");
    let endless = java("var a = new java.util.ArrayList<Object>(); a.add(a); return a;");
    let table = [
        ("a.py", "def f(n):\n    a = []\n    a += [a, a]\n    return a", "<list>"),
        ("a.js", "function f(n) { const a = []; a.push(a, a); return a; }", "<Array>"),
        ("A.java", &endless, "<ArrayList>"),
        ("a.py", "def f(n):\n    yield [][n]", "2 | yield [][n]"),
        ("a.js", "async function f(n) {\nthrow new Error('no');\n}", "2 | throw new"),
        ("A.java", &java("return 1 / (n - n);"), "2 | return 1 /"),
        ("f.m", "function y = f(n)\nend", "without setting its result `y`"),
        ("A.java", &java("try { System.exit(0); } catch (Throwable t) {} return 1;"), "ended the program"),
    ];
    let dir = calls("f(n)", "", &[("1", "1")]);
    for (number, (name, text, _)) in table.iter().enumerate() {
        dir.write(&format!("class/s{number}/{name}"), text);
    }
    let run = grade(&dir, &[]);
    for (number, (_, _, words)) in table.iter().enumerate() {
        let record = run.record(&format!("s{number}"));
        assert_eq!(record["score"], 0.0, "{record:#}");
        assert_says(&record, &[words]);
    }
}

#[test]
fn state_replaces_a_demo_and_what_is_derived_from_it() {
    require!("python", "java", "javascript", "matlab");
    let statics = "class A { private static final int[] items = {\n1, 2, 3, 4, 5 };
        static final int extra = 9, N = items.length; static { items[4] = 0; }
        static int total() { return items[N - 1] + extra; } }";
    let fields = "class A { private final int[] items; final int extra = 9, n;
        A() { this.items = new int[7]; n = items.length; } int total() { return items[n - 1] + extra; } }";
    let script = "global items extra N\nitems = [1 2 3 4 5];\nN = numel(items)\ndisp(total())
        function t = total()\nglobal items extra N\nt = items(N) + extra;\nend";
    let files = [
        (
            "a.py",
            "items = []\nfor i in range(5): items.append(i)\nextra = int(input())\nN = len(items)
def total(): return items[N - 1] + extra\nprint(total())",
        ),
        ("a.py", "def total(): return items[-1] + extra"),
        (
            "a.py",
            "class A:\n    extra = 9\n    twice = 2 * extra
    def __init__(self):\n        self.items = [1] * 5\n        self.n = len(self.items)
    def total(self): return self.items[self.n - 1] + A.twice // 2",
        ),
        (
            "a.js",
            "'use strict'\nconst items = [1, 2, 3, 4, 5], N = items.length // a demo\nitems.fill(0)
            const [extra] = [9]\nconst total = () => items[N - 1] + extra",
        ),
        ("a.js", "export function total() { return items[items.length - 1] + extra; }"),
        (
            "a.js",
            "class A { #items = [1, 2, 3]; n = this.#items.length; static extra = 9;
            total() { return this.#items[this.n - 1] + A.extra; } }",
        ),
        ("a.js", "const game = { items: [1, 2], total() { return this.items[1] + extra; } };"),
        ("A.java", statics),
        ("A.java", fields),
        ("demo.m", script),
    ];
    let state = "contract.state = { items = 'a_list', extra = 'more' }";
    all_pass(&calls("total()", state, &[("100, [4, 20]", "120")]), &files);
}

#[test]
fn a_constructors_own_copy_of_the_grid_is_read_back() {
    require!("python", "java", "javascript", "matlab");
    let contract = "code.recursion = 'optional'\n[contract]\ncall = 'new(grid).solve()'\nresult = 'grid'";
    let dir = Course::new("maze").settings(contract).case("short", "S.F\n###\n").create();
    let java = "class Outer { class M { private char[][] m;
        M(String[] rows) { m = new char[][] { rows[0].toCharArray(), rows[1].toCharArray() }; }
        boolean solve() { m[0][1] = '*'; return true; } } }";
    let class = |base: &str, outputs: &str| {
        format!(
            "classdef M {base}\nproperties (Access = private)\nm\nend\nmethods
            function o = M(g)\no.m = g;\nend
            function {outputs} = solve(o)\no.m(1, 2) = '*';\nok = true;\nend\nend\nend"
        )
    };
    let files = [
        (
            "a.py",
            "class M:\n    def __init__(self, g): self.__m = [row[:] for row in g]
    def solve(self):\n        self.__m[0][1] = '*'\n        return True",
        ),
        (
            "a.js",
            "class M { #m; constructor(g) { this.#m = g.map((row) => [...row]); }
            solve() { this.#m[0][1] = '*'; return true; } }",
        ),
        ("Outer.java", java),
        ("M.m", &class("< handle", "ok")),
        ("M.m", &class("", "[o, ok]")),
    ];
    all_pass(&dir, &files);
}

#[test]
fn a_table_of_visited_cells_is_not_taken_for_the_grid() {
    require!("python", "java");
    let contract = "code.recursion = 'optional'\n[contract]\ncall = 'new(grid).solve()'\nresult = 'grid'";
    let dir = Course::new("maze").settings(contract).case("no-walls", "S.F\n").create();
    let copies = "class M:\n    def __init__(self, g): self.seen, self.m = [[False] * 3], [list(g[0])]
    def solve(self):\n        self.seen[0][0], self.m[0][1] = True, '*'\n        return True";
    let gives_up = "package lab.seven; class M { boolean[][] seen = new boolean[1][3]; M(char[][] maze) {}
        boolean solve() { seen[0][0] = true; return false; } }";
    dir.write("class/copies/a.py", copies).write("class/gives-up/M.java", gives_up);
    let run = grade(&dir, &[]);
    assert_full_marks(&run.record("copies"));
    assert_eq!(run.record("gives-up")["cases"][0]["returned"], "new M(maze).solve()\nreturned false");
}

#[test]
fn a_function_may_print_its_path_and_return_false_for_none() {
    require!("python");
    let contract = "code.recursion = 'optional'\n[contract]\ncall = 'solve(grid)'
        cells = { wall = '#', open = '.', start = 'S', finish = 'F', path = '*' }";
    let dir = Course::new("maze").settings(contract).cases(&[("open", "S.F\n"), ("shut", "S#F\n")]).create();
    // It unmarks every cell on its way out, the start too.
    let python = "def solve(g):\n    g[0][0] = '.'\n    if g[0][1] == '#': return False
    print('S*F')\n    return True";
    all_pass(&dir, &[("a.py", python)]);
}

#[test]
fn pegs_take_the_functions_own_type() {
    require!("java", "matlab");
    let java = |peg: &str| {
        format!(
            "class A {{ enum Peg {{ LEFT, MIDDLE, RIGHT }}
            static java.io.PrintWriter out = new java.io.PrintWriter(System.out);
            static {{ out.println(\"RIGHT -> LEFT\"); }}
            static void hanoi(int n, {peg} a, {peg} b, {peg} c) {{ if (n == 0) return;
            hanoi(n - 1, a, c, b); out.println(a + \" -> \" + c); hanoi(n - 1, b, a, c); }} }}"
        )
    };
    let never_set = "function moves = hanoi(n, a, b, c)\nif n == 0, return, end
        hanoi(n - 1, a, c, b);\nfprintf('%s -> %s\\n', a, c);\nhanoi(n - 1, b, a, c);\nend";
    let pegs = "puzzle.pegs = ['Peg 1', 'Peg 2', 'Peg 3']";
    let dir = Course::new("hanoi").settings(pegs).case("two", "2\n").case("three", "3\n").create();
    all_pass(&dir, &[("A.java", &java("Peg")), ("A.java", &java("char")), ("hanoi.m", never_set)]);
}

#[test]
fn the_released_drivers_still_work() {
    require!("python", "java", "javascript", "matlab", "rust", "c", "cpp");
    for puzzle in PUZZLES {
        let dir = TestDir::new();
        dir.copy(&repo(&format!("tests/stored/drivers-v1/{puzzle}")), "hw");
        dir.write("hw/exercise.toml", format!("extends = '{puzzle}'"));
        for language in LANGUAGES.into_iter().chain(["rust", "c", "cpp"]) {
            let solution = repo(&format!("exercises/{puzzle}/solutions/correct/{language}-function"));
            dir.copy(&solution, &format!("class/{language}"));
        }
        if puzzle == "hanoi" {
            // These need numbers for pegs, which a driver finds out with `accepts`.
            let (call, other) = ("hanoi(n - 1, a, c, b)", "hanoi(n - 1, b, a, c)");
            let python = format!("def hanoi(n, a, b, c):\n if n: {call}; print(a, '->', 6 - a - b); {other}");
            let body = format!("if (n) {{ {call}; console.log(a, '->', 6 - a - b); {other}; }}");
            dir.write("class/numbers-py/a.py", python);
            dir.write("class/numbers-js/a.js", format!("function hanoi(n, a, b, c) {{ {body} }}"));
        }
        assert_all_full(&grade(&dir, &[]));
    }
}

/// An exercise whose function doubles a number, with these files in it.
pub fn doubling(settings: &str, files: &[(&str, &str)]) -> TestDir {
    let dir = TestDir::new();
    let code = "code = { function = 'twice', recursion = 'optional' }";
    dir.write("hw/exercise.toml", format!("title = 'Twice'\n{code}\n{settings}"));
    dir.write("hw/statement.md", "A task.")
        .write("hw/fixtures/a.in", "21\n")
        .write("hw/fixtures/a.out", "42\n");
    for (name, text) in files {
        dir.write(&format!("hw/{name}"), text);
    }
    dir
}

#[test]
fn a_driver_can_name_the_students_classes_and_the_courses() {
    require!("python", "java", "javascript");
    let java = "// Expects: Result {{function}}(Box box)
        public class Driver { public static void main(String[] args) throws Throwable {
        Result result = new {{class}}().{{function}}(new Box(Student.numbers()[0][0]));
        System.out.println(result.n); } }";
    let exercise = [
        ("Box.java", "public record Box(int n) {}"),
        ("drivers/java.java", java),
        ("box.py", "class Box: pass"),
        (
            "drivers/python.py",
            "# Expects: def {{function}}(box)\nfrom box import Box\nbox = Box()\nbox.n = int(input())
result = {{function}}(box)\nprint(isinstance(result, student.Result) and result.n)",
        ),
        ("box.js", "exports.Box = class { n = 21; };"),
        (
            "drivers/javascript.js",
            "// Expects: function {{function}}(box)
            const result = {{function}}(new (require('./box').Box)());
            console.log(result instanceof student.Result && result.n);",
        ),
    ];
    let files = [
        (
            "Driver.java",
            "class Result { int n; }
            class Driver { Result twice(Box box) { Result r = new Result(); r.n = 2 * box.n(); return r; } }",
        ),
        (
            "a.py",
            "from box import Box\nclass Result: pass
def twice(box):\n    r = Result()\n    r.n = isinstance(box, Box) and 2 * box.n\n    return r",
        ),
        (
            "a.js",
            "const { Box } = require('./box.js');\nclass Result {}
            const twice = (box) => Object.assign(new Result(), { n: box instanceof Box && 2 * box.n });",
        ),
    ];
    all_pass(&doubling("provided = ['Box.java', 'box.py', 'box.js']", &exercise), &files);
}

#[test]
fn a_driver_that_fails_as_it_runs_costs_no_mark() {
    require!("python", "java", "javascript", "matlab");
    let java = "// Expects: int {{function}}(int n)
        class Driver { public static void main(String[] args) throws Throwable { Student.lines().get(9); } }";
    let drivers = [
        ("drivers/python.py", "# Expects: def {{function}}(n)\nanswer = {{function}}(21)\nprint(anser)"),
        ("drivers/javascript.js", "// Expects: function {{function}}(n)\n{{function}}(21); consol.log(1);"),
        ("drivers/java.java", java),
        ("drivers/matlab.m", "% Expects: function y = {{function}}(n)\ndisp({{function}}(21)"),
    ];
    let dir = doubling("", &drivers);
    dir.write("class/python/a.py", "def twice(n): return 2 * n");
    dir.write("class/javascript/a.js", "const twice = (n) => 2 * n;");
    dir.write("class/java/A.java", "class A { int twice(int n) { return 2 * n; } }");
    dir.write("class/matlab/twice.m", "function y = twice(n)\ny = 2 * n;\nend");
    let run = grade(&dir, &[]);
    for record in LANGUAGES.map(|language| run.record(language)) {
        assert!(record["cases"][0]["verdict"] == "grader-error" && record["score"].is_null(), "{record:#}");
        assert_says(&record, &["driver"]);
    }
}

#[test]
fn the_courses_jars_classes_and_flags_are_used() {
    require!("python", "java", "javascript");
    let settings = "provided = ['lib.jar', 'One.class']
        build.flags = { python = ['-O'], javascript = ['--expose-gc'] }";
    let dir = calls("three()", settings, &[("", "3")]);
    dir.write("One.java", "public class One { public static int get() { return 1; } }");
    dir.write("Two.java", "package lib; public class Two { public static int get() { return 2; } }");
    for command in ["javac -d hw One.java Two.java", "jar cf hw/lib.jar -C hw lib"] {
        let words: Vec<&str> = command.split(' ').collect();
        let status =
            std::process::Command::new(words[0]).args(&words[1..]).current_dir(dir.path("")).status();
        assert!(status.unwrap().success());
    }
    let files = [
        ("A.java", "class A { static int three() { var one = One.get(); return one + lib.Two.get(); } }"),
        ("a.py", "def three():\n    assert False\n    return 3"),
        ("a.js", "function three() { gc(); return 3; }"),
    ];
    all_pass(&dir, &files);

    let with_flags =
        |flags: &str| dir.check("hw", "class/s0", &["--set", &format!("build.flags.java={flags}")]);
    assert_full_marks(&with_flags("['--release', '11']"));
    assert_says(&with_flags("['--release', '8']"), &["compile-error", "var"]);
    assert_says(&with_flags("['--no-such-flag']"), &["grader-error", "build.flags.java"]);
}
