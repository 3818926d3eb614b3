//! Calling a bare function in C and C++: the types that students declare, state, classes and failures.

use super::harness::{all_pass, calls};
use crate::support::Course;
use crate::support::language::{assert_says, grade};

const OPTIONAL: &str = "code.recursion = 'optional'\n";

#[test]
fn numbers_keep_their_sign_and_every_digit() {
    require!("c", "cpp");
    let cases = [("-9007199254740993, 2", "-18014398509481986"), ("0, 3", "0")];
    let files = [
        ("a.c", "static long times(const long a, unsigned char b) { return a * b; }"),
        (
            "a.c",
            "#define ll long long // wide\n#define int ll\n#define size 2\n\
             ll times(ll a, int b) { return a * b; }",
        ),
        (
            "a.c",
            "#include <stdint.h>\ntypedef int64_t Big;\n\
             __int128 times(a, b) Big a; short b; { return a * b; }",
        ),
        ("a.cpp", "namespace a::b { template <typename T> auto times(const T &a, T &&b) { return a * b; } }"),
    ];
    all_pass(&calls("times(a, b)", "", &cases), &files);

    let cases = [("18446744073709551615, 0.1, true", "[18446744073709551615, 0.1, true]")];
    let record = "typedef struct { unsigned long long a; float b; _Bool c; } All;
        All all(unsigned long long a, long double b, int c) { return (All){a, b, c}; }";
    let tuple = "#include <tuple>\nauto all(size_t a, double b, bool c) { return std::make_tuple(a, b, c); }";
    all_pass(&calls("all(a, b, c)", "", &cases), &[("a.c", record), ("a.cpp", tuple)]);
}

#[test]
fn text_goes_in_and_comes_back_in_any_form() {
    require!("c", "cpp");
    let cases = [(r#""é \"x\"", "!""#, r#""é \"x\"!""#), (r#""", "a""#, r#""a""#)];
    let files = [
        ("a.c", "#include <string.h>\nchar *add(char s[], char c) { return strncat(s, &c, 1); }"),
        (
            "a.c",
            "const char *add(const char s[static 1], const char *c) { static char t[99];
            sprintf(t, \"%s%s\", s, c); return t; }",
        ),
        ("a.cpp", "string add(const string &s, char c) { return s + c; }"),
        (
            "a.cpp",
            "const char *add(string_view s, const char *c) { return (new string(s))->append(c).c_str(); }",
        ),
    ];
    let dir = calls("add(s, c)", "", &cases);
    all_pass(&dir, &files);
    dir.write("wrong/a.c", "char *add(char *s, char c) { return s; }");
    assert_says(&dir.check("hw", "wrong", &[]), &[r#"add(\"é "#]);
}

#[test]
fn a_changed_list_is_read_back_at_its_own_length() {
    require!("c", "cpp");
    let cases = [("[1, 2, 3]", "[3, 2, 1]"), ("[]", "[]")];
    let swap = "{ for (int i = 0; i < n / 2; i++) { int t = a[i]; a[i] = a[n-1-i]; a[n-1-i] = t; } }";
    let reverse = "#include <bits/stdc++.h>\nusing namespace std;\n";
    let files = [
        ("a.c", &*format!("#include <stddef.h>\nvoid flip(long *restrict a, size_t n) {swap}")),
        ("a.c", &format!("enum {{ MAX = 9 }};\nvoid flip(short a[MAX], int n) {swap}")),
        ("a.cpp", &format!("template <class T> void flip(T a[], int n) {swap}")),
        ("a.cpp", &format!("{reverse}void flip(list<int> &a) {{ a.reverse(); }}")),
    ];
    all_pass(&calls("flip(a)", "contract.result = 'a'", &cases), &files);
}

#[test]
fn containers_structs_and_enums_nest() {
    require!("c", "cpp");
    let value = r#"{"a": [[1, null], [2, [true, false]]], "b": []}"#;
    let nested = "#include <bits/stdc++.h>\nusing namespace std;
        typedef unordered_map<string, deque<pair<int, optional<vector<bool>>>>> Table;
        Table same(const Table &t) { return t; }";
    all_pass(&calls("same(x)", "", &[(value, value)]), &[("a.cpp", nested)]);

    let card = r#"{"name": "x", "suit": "Clubs", "at": {"row": 1, "col": 2}}"#;
    let c = "enum suit { HEARTS = 5, CLUBS = 2 };
        struct card { char name[8]; enum suit suit; struct place { short row, col; } at; };
        int worth(struct card c) { return c.name[0] + c.suit * c.at.col + c.at.row; }";
    let cpp = "enum class Suit : char { Hearts = 5, Clubs = 2 };
        class At { int row, col; public: At(int r, int c) : row(r), col(c) {}
            int sum(int n) { return n * col + row; } };
        struct Card { string name; Suit suit; At at; };
        int worth(Card c) { return c.name[0] + c.at.sum(int(c.suit)); }";
    all_pass(&calls("worth(card)", "", &[(card, "125")]), &[("a.c", c), ("a.cpp", cpp)]);
}

#[test]
fn a_grid_takes_any_form_of_array() {
    require!("c", "cpp");
    let contract = "[contract]\ncall = 'solve(rows, cols, grid)'\nresult = 'grid'";
    let dir = Course::new("maze").settings(OPTIONAL).settings(contract).case("bend", "S.#\n#.F\n").create();
    let solve = |head: &str, grid: &str| {
        format!(
            "{head}int solve(int h, int w, {grid}) {{ m[0][1] = m[h - 1][w - 2] = '*'; return m[1][2] == \
             'F'; }}"
        )
    };
    let array = "#include <array>\nconstexpr int N = 1 << 3;\n";
    let files = [
        ("a.c", solve("", "char m[h][w]")),
        ("a.c", solve("", "unsigned char (*m)[w + 1]")),
        ("a.c", solve("", "char *const m[]")),
        ("a.c", solve("#define N 5\ntypedef char Row[N];\n", "Row *m")),
        ("a.cpp", solve(array, "char (&m)[N][N]")),
        ("a.cpp", solve(array, "std::array<std::array<char, N>, 2> &m")),
        ("a.cpp", solve("", "string m[]")),
        ("a.cpp", solve("template <class Grid> ", "Grid &m")),
    ];
    all_pass(&dir, &files.each_ref().map(|(name, text)| (*name, text.as_str())));
}

#[test]
fn state_is_set_and_a_fixed_array_is_padded() {
    require!("c", "cpp");
    let contract = "[contract]\ncall = 'count()'\nstate = { image = 'grid', N = 'cols' }
        cells = { filled = '#', empty = '.' }";
    let dir =
        Course::new("blobs").settings(OPTIONAL).settings(contract).case("two", "1 0 1\n0 0 0\n").create();
    let count = |height: u8, width: &str| {
        format!(
            "int count() {{ int n = 0; for (int r = 0; r < {height}; r++) for (int c = 0; c < {width}; c++)
            n += image[r][c] != '.'; return n; }}"
        )
    };
    let files = [
        ("a.c", format!("static char image[4][6] = {{\"##\", \"\", \"#\"}};\n{}", count(4, "5"))),
        ("a.c", format!("char **image; int N = 9;\n{}\nint main() {{ puts(\"7\"); }}", count(2, "N"))),
        (
            "a.cpp",
            format!("namespace lab {{ string image[3] = {{\"#\", \"#\", \"#\"}}; {} }}", count(3, "3")),
        ),
        (
            "a.cpp",
            format!(
                "class A final {{ vector<string> image{{\"#\"}}; static int N; {} }};\nint A::N;",
                count(2, "N")
            ),
        ),
    ];
    all_pass(&dir, &files.each_ref().map(|(name, text)| (*name, text.as_str())));
}

#[test]
fn a_constructors_own_copy_of_the_grid_is_read_back() {
    require!("cpp");
    let contract = "[contract]\ncall = 'new(grid).solve()'\nresult = 'grid'";
    let dir = Course::new("maze").settings(OPTIONAL).settings(contract).case("short", "S.F\n###\n").create();
    dir.write(
        "class/apart/maze.h",
        "#pragma once\nclass Maze { char **m; int *trail;
        public: Maze(char grid[][20], int rows, int cols); bool solve(); };",
    );
    dir.write(
        "class/apart/maze.cpp",
        "#include <cstring>\n#include \"maze.h\"
        Maze::Maze(char grid[][20], int rows, int cols) : m(new char *[rows]), trail((int *)8) {
            while (rows--) m[rows] = strdup(grid[rows]); }
        bool Maze::solve() { m[0][1] = '*'; return true; }",
    );
    let nested = "namespace lab { using Rows = vector<string>; class M { Rows m; vector<vector<bool>> seen;
        public: explicit M(const Rows &m) : m(m), seen(2, vector<bool>(3)) {}
        private: bool solve(int) { return false; } bool solve() { m[0][1] = '*'; return true; } }; }";
    all_pass(&dir, &[("a.cpp", nested)]);
}

#[test]
fn pegs_and_moves_take_the_functions_own_types() {
    require!("c", "cpp");
    let body =
        |step: &str| format!("{{ if (!n) return; hanoi(n - 1, a, c, b); {step}; hanoi(n - 1, b, a, c); }}");
    let letters = body("printf(\"%c -> %c\\n\", a, c)");
    let c =
        format!("typedef enum {{ L = 'A', M, R }} Peg;\nvoid hanoi(int n, Peg a, Peg b, Peg c) {letters}");
    let untied = format!(
        "static int fast = (ios::sync_with_stdio(false), cout << \"C -> A\\n\", 0);
        void hanoi(int n, string a, string b, string c) {}",
        body("cout << a << \" -> \" << c << '\\n'")
    );
    let dir = Course::new("hanoi").case("two", "2\n").case("three", "3\n").create();
    all_pass(&dir, &[("a.c", &c), ("a.cpp", &untied)]);

    let contract = "contract = { call = 'hanoi(n, from, via, to, list)', result = 'list' }";
    let dir = Course::new("hanoi").settings(contract).case("three", "3\n").create();
    let moves = "struct Move { int disk; char from, to; };
        void hanoi(int n, char a, char b, char c, vector<Move> &m) { if (!n) return;
        hanoi(n - 1, a, c, b, m); m.push_back({n, a, c}); hanoi(n - 1, b, a, c, m); }";
    all_pass(&dir, &[("a.cpp", moves)]);
}

#[test]
fn only_an_exception_or_an_exit_is_an_error_raised() {
    require!("c", "cpp");
    let dir = calls("root(n)", "", &[("4", "2")]);
    let raising = r#"{ "name": "negative", "args": [-1], "raises": true }"#;
    dir.write("hw/cases.json", format!(r#"[{{ "name": "four", "args": [4], "returns": 2 }}, {raising}]"#));
    let root = |refusal: &str| format!("int root(int n) {{ if (n < 0) {refusal}; return n / 2; }}");
    all_pass(&dir, &[("a.cpp", &root("throw \"negative\"")), ("a.c", &root("exit(1)"))]);
    dir.write("wild/a.c", root("*(int *)8 = 1"));
    assert_eq!(dir.check("hw", "wild", &["--case", "negative"])["cases"][0]["verdict"], "runtime-error");
}

#[test]
fn a_failure_is_the_students_only_where_their_code_is_at_fault() {
    require!("c", "cpp");
    let table = [
        ("a.c", "int *f(int *a, int n) {\nreturn (int *)(long)a[1 << 28]; }", "graded", "2 | return (int"),
        ("a.cpp", "vector<int> f(vector<int> a) {\na.at(7); return a; }", "graded", "2 | a.at(7)"),
        ("a.cpp", "vector<int> f(vector<int> a) {\nreturn b; }", "graded", "2 | return b"),
        ("a.c", "int *f(int *a, int n) { return calloc(n, 4); }", "needs-review", "expected:"),
        ("a.c", "int *f(int a[1], int n) { return a; }", "needs-review", "too small"),
        (
            "a.cpp",
            "struct A { virtual int g() = 0; int f(vector<int> a) { return 1; } };",
            "needs-review",
            "expected:",
        ),
    ];
    let dir = calls("f(a)", "", &[("[1, 2]", "[1, 2]")]);
    for (number, (name, text, ..)) in table.iter().enumerate() {
        dir.write(&format!("class/s{number}/{name}"), text);
    }
    let run = grade(&dir, &[]);
    for (number, (_, _, status, words)) in table.iter().enumerate() {
        let record = run.record(&format!("s{number}"));
        assert!(record["status"] == *status && record["score"] != record["max_score"], "{record:#}");
        assert_says(&record, &[words]);
    }
}
