//! A value takes the form that the student's code works with, where the contract leaves that open.

use crate::support::language::{assert_all_full, assert_says, course, grade};
use crate::support::{TestDir, assert_full_marks};

#[test]
fn rows_are_texts_for_a_function_that_cannot_work_with_lists() {
    require!("python");
    let contract = "[contract]\ncall = 'islands(grid)'\ncells = { filled = 'x', empty = '.' }";
    let dir = course("blobs", contract, &["1 0 1\n1 0 0\n", "1 1\n0 1\n"]);
    let python = |sink: &str| {
        format!(
            "def islands(g):\n    def sink(r, c):
        if not (0 <= r < len(g) and 0 <= c < len(g[0]) and g[r][c] == 'x'): return 0
        {sink}\n        sink(r + 1, c), sink(r, c + 1)\n        return 1
    return sum(sink(r, c) for r in range(len(g)) for c in range(len(g[0])))"
        )
    };
    let in_text = python("g[r] = g[r][:c] + '.' + g[r][c + 1:]");
    dir.write("class/lists/a.py", python("g[r][c] = '.'")).write("class/texts/a.py", &in_text);
    dir.write("class/wrong/a.py", in_text.replace("sink(r + 1, c), ", ""));
    let run = grade(&dir, &[]);
    assert_full_marks(&run.record("lists"));
    assert_full_marks(&run.record("texts"));
    assert_eq!(run.record("wrong")["cases"][0]["verdict"], "wrong-answer");
}

#[test]
fn pegs_are_numbers_or_words_as_the_course_names_them() {
    require!("matlab", "python");
    let dir = course("hanoi", "puzzle.pegs = [1, 2, 3]\ncontract.call = 'f(n, from, to)'", &["1\n", "3\n"]);
    let sums = "function M = f(n, a, b)\nif n == 1, M = [a b]; return, end
        M = [f(n - 1, a, 6 - a - b); a b; f(n - 1, 6 - a - b, b)];\nend";
    let digits = "def f(n, a, b):\n    c, = set('123') - {a, b}
    if n: f(n - 1, a, c); print(a + ' -> ' + b); f(n - 1, c, b)";
    dir.write("class/sums/f.m", sums).write("class/digits/f.py", digits);
    assert_all_full(&grade(&dir, &[]));
    assert!(dir.run(["show", "hw"]).stdout.contains("f(int n, int source, int destination)"));

    let words = "puzzle.pegs = ['left', 'middle', 'right']\ncontract.call = 'f(n, from, to, via)'";
    let dir = course("hanoi", words, &["1\n", "3\n"]);
    let in_cells = "function M = f(n, a, b, c)\nif n == 0, M = {}; return, end
        M = [f(n - 1, a, c, b); {a, b}; f(n - 1, c, b, a)];\nend";
    let in_an_enum = "import enum\nPeg = enum.Enum('Peg', 'RIGHT LEFT MIDDLE')
def f(n, a: Peg, b: Peg, c: Peg):
    if n: f(n - 1, a, c, b); print(a.name, '->', b.name); f(n - 1, c, b, a)";
    dir.write("class/cells/f.m", in_cells).write("class/enum/f.py", in_an_enum);
    assert_all_full(&grade(&dir, &[]));
}

#[test]
fn a_grid_may_be_kept_all_in_one_row() {
    require!("c", "javascript");
    let mazes = ["S.#\n#..\n.#F\n", "S#.\n.#F\n"];
    let contract = "puzzle.ends = 'corners'\n[contract]\ncells = { wall = 1, open = 0, path = 2 }";
    let call = "call = 'go(grid, rows, cols, 0, 0, visited)'";
    let dir = course("maze", &format!("{contract}\n{call}"), &mazes);
    let c = "int go(int *g, int h, int w, int r, int c, int on[]) {
        if (r >= h || c >= w || g[r * w + c]) return 0;
        int is_last = r == h - 1 && c == w - 1;
        return on[r * w + c] = is_last || go(g, h, w, r + 1, c, on) || go(g, h, w, r, c + 1, on); }";
    assert_all_full(&grade(dir.write("class/c/a.c", c), &[]));

    let dir = course("maze", &format!("{contract}\ncall = 'new(grid).go(0, 0)'"), &mazes);
    let javascript = "class M { constructor(g) { this.all = g.flat(); this.w = g[0].length; }
        go(r, c) { const at = r * this.w + c; if (c >= this.w || this.all[at] !== 0) return false;
        const found = at === this.all.length - 1 || this.go(r + 1, c) || this.go(r, c + 1);
        if (found) this.all[at] = 2; return found; } }";
    assert_all_full(&grade(dir.write("class/javascript/a.js", javascript), &[]));
}

#[test]
fn feedback_shows_the_call_what_it_returned_and_what_it_should_have() {
    require!("java");
    let dir = TestDir::new();
    dir.write("hw/exercise.toml", "contract.call = 'flatten(items)'");
    dir.write("hw/cases.json", r#"[{ "name": "a", "args": [[1, [2, [3]]]], "returns": [1, 2, 3] }]"#);
    let java = "import java.util.*; class A { List<Object> flatten(List<?> items) {
        var all = new ArrayList<Object>();
        for (Object it : items) all.addAll(0, it instanceof List ? flatten((List<?>) it) : List.of(it));
        return all; } }";
    dir.write("class/s1/A.java", java);
    let told = "flatten([1, [2, [3]]]) returned [3, 2, 1], but it should return [1, 2, 3]";
    let run = dir.run(["grade", "hw", "class", "--out", "out", "--format", "json"]);
    assert_says(&run.record("s1"), &[told]);
    for page in ["out/feedback/s1.txt", "out/feedback/s1.html"] {
        let text = dir.read(page);
        assert!(text.contains("returned [3, 2, 1]") && !text.to_lowercase().contains("printed"), "{text}");
    }
}
