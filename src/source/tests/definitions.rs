//! The functions, variables and types that an outline lists.

use super::outlined;
use crate::model::Language;

fn flags(flags: &[(bool, &str)]) -> String {
    flags.iter().filter(|(is_set, _)| *is_set).map(|(_, word)| format!(" [{word}]")).collect()
}

fn owned(owner: &Option<String>, name: &str) -> String {
    owner.as_ref().map_or(name.to_owned(), |owner| format!("{owner}/{name}"))
}

fn typed(name: &str, kind: &Option<String>) -> String {
    kind.as_ref().map_or(name.to_owned(), |kind| format!("{name}: {kind}"))
}

/// Compares the types, then the variables, then the functions, one to a line.
#[track_caller]
fn assert_lists(language: Language, text: &str, expected: &str) {
    let outline = outlined(language, text);
    let mut lines = Vec::new();
    for one in &outline.types {
        assert!(one.path.ends_with(&one.name) && one.file == 0);
        lines.push(format!("{} = {:?}", one.path, one.definition).replace('"', ""));
    }
    for one in &outline.variables {
        assert_eq!(one.file, 0, "{one:?}");
        let flags = flags(&[(one.is_instance, "instance"), (one.is_constant, "constant")]);
        lines.push(typed(&owned(&one.owner, &one.name), &one.kind) + &flags);
    }
    for one in &outline.functions {
        let parameters: Vec<String> = one.parameters.iter().map(|it| typed(&it.name, &it.kind)).collect();
        let head = format!("{}({})", owned(&one.owner, &one.name), parameters.join(", "));
        let flags = flags(&[(one.is_constructor, "new"), (one.is_async, "async"), (one.is_variadic, "rest")]);
        lines.push(typed(&head, &one.returns) + &flags);
    }
    let expected: Vec<&str> = expected.lines().map(str::trim).collect();
    assert!(lines == expected, "got:\n{}", lines.join("\n"));
}

#[test]
fn c_declarations() {
    assert_lists(
        Language::C,
        "typedef struct { int row, col; } Cell, *CellRef;
        typedef struct node { struct node *next; } Node;
        typedef enum { WALL, OPEN = 2 } Kind;
        typedef char Grid[9][9];
        static int maze[10] [ 10 ], count = 0;
        extern int elsewhere;
        char * * rows;
        const char *name; char *const fixed = 0; const int N = 3;
        struct { int hidden; };
        int prototype(int);
        int **make(const char *names[], int (*grid)[9], unsigned long n) { static int local; return 0; }
        static const char *label(struct node const *n, ...) { return 0; }
        char *old(n, from, grid, to) char from, *to; int grid[][9]; { return 0; }",
        "Cell = Record
        CellRef = Alias(Cell*)
        node = Record
        Node = Alias(struct node)
        Kind = Enum([WALL, OPEN])
        Grid = Alias(char[9][9])
        Cell/row: int [instance]
        Cell/col: int [instance]
        node/next: struct node* [instance]
        maze: int[10][10]
        count: int
        rows: char**
        name: const char*
        fixed: char*const [constant]
        N: const int [constant]
        make(names: const char*[], grid: int(*)[9], n: unsigned long): int**
        label(n: const struct node*, ...): const char* [rest]
        old(n: int, from: char, grid: int[][9], to: char*): char*",
    );
}

#[test]
fn old_c_may_leave_out_int() {
    assert_lists(Language::C, "f(int n, char a) { }\nmain() { }", "f(n: int, a: char): int\nmain(): int");
    assert_lists(Language::C, "void f(n) { }", "f(n: int): void");
    assert_lists(
        Language::C,
        "f(n, a)\nint n;\nchar a;\n{ }\nmain() { }",
        "f(n: int, a: char): int\nmain(): int",
    );
}

#[test]
fn cpp_declarations() {
    assert_lists(
        Language::Cpp,
        "const int N = 9;
        vector<vector<int>> board(N, vector<int>(N));
        using Grid = std::vector<std::string>;
        namespace game {
        enum class Peg { A, B };
        class Maze {
            vector<string> cells; static int made; int rows = 0;
            Maze() = default;
            Maze(const Grid &grid);
            const Grid& grid() const { return cells; }
        };
        constexpr int SIZE = 8;
        }
        int game::Maze::made = 0;
        game::Maze::Maze(const Grid &grid) : cells(grid) {}
        auto solve(int (&grid)[9][9], vector<int> *& out, int row = 0) -> bool { return true; }",
        "Grid = Alias(std::vector<std::string>)
        game = Namespace
        game::Peg = Enum([A, B])
        game::Maze = Record
        N: const int [constant]
        board: vector<vector<int>>
        game::Maze/cells: vector<string> [instance]
        game::Maze/made: int
        game::Maze/rows: int [instance]
        game/SIZE: int [constant]
        game::Maze/Maze() [new]
        game::Maze/grid(): const Grid&
        game::Maze/Maze(grid: const Grid&) [new]
        solve(grid: int(&)[9][9], out: vector<int>*&, row: int): bool",
    );
}

#[test]
fn java_declarations() {
    assert_lists(
        Language::Java,
        "package lab;
        class Maze {
            static final int N = 9;
            private char grid[][], wall;
            enum Kind { WALL, OPEN; }
            record Cell(int row, int col) { Cell { } }
            Maze(char[] grid[]) { int local; }
            static int[] path(final int a[], String... rest) { return a; }
        }",
        "lab.Maze = Record
        lab.Maze$Kind = Enum([WALL, OPEN])
        lab.Maze$Cell = Record
        lab.Maze/N: int [constant]
        lab.Maze/grid: char[][] [instance]
        lab.Maze/wall: char [instance]
        lab.Maze$Cell/row: int [instance] [constant]
        lab.Maze$Cell/col: int [instance] [constant]
        lab.Maze$Cell/Cell(row: int, col: int) [new]
        lab.Maze/Maze(grid: char[][]) [new]
        lab.Maze/path(a: int[], rest: String...): int[] [rest]",
    );
}

#[test]
fn rust_declarations() {
    assert_lists(
        Language::Rust,
        "type Board = [[u8; 9]; 9];
        const N: usize = 9;
        static mut GRID: [[u8; 9]; 9] = [[0; 9]; 9];
        static NAME: &str = \"\";
        enum Peg { A, B = 5, C }
        enum Item { A, B(u8), C { n: u8 } }
        struct Cell(usize, pub i32);
        mod game { pub struct Maze { cells: Vec<Vec<char>> } }
        async fn solve(mut grid: &mut Board) -> Option<Board> { const LOCAL: u8 = 0; None }",
        "Board = Alias([[u8; 9]; 9])
        Peg = Enum([A, B, C])
        Item = Variants
        Cell = Record
        game = Namespace
        game::Maze = Record
        N: usize [constant]
        GRID: [[u8; 9]; 9]
        NAME: &str [constant]
        Cell/0: usize [instance]
        Cell/1: i32 [instance]
        game::Maze/cells: Vec<Vec<char>> [instance]
        solve(grid: &mut Board): Option<Board> [async]",
    );
}

#[test]
fn python_declarations() {
    assert_lists(
        Language::Python,
        "rows, cols = 2, 3\nmaze: list[str] = []\nmaze[0] = rows = 1\n\
         class Maze:\n  WALL = '#'\n  size: int\n  def __init__(me, grid):\n    me.grid = local = grid\n    \
         grid.other = 1\nasync def solve(*grids):\n  global count\n  count = 0\n",
        "Maze = Record
        rows
        cols
        maze: list[str]
        Maze/WALL
        Maze/size: int [instance]
        Maze/grid [instance]
        count
        Maze/__init__(grid) [new]
        solve(grids) [async] [rest]",
    );
}

#[test]
fn javascript_declarations() {
    assert_lists(
        Language::JavaScript,
        "const N = 9; let maze, [a, b] = [1, 2]; export var count = 0;
        { let local; }
        class Maze { static made = 0; #seen; constructor(grid) { this.grid = grid; } }
        function Old() { this.size = 1; }
        const solve = async (...grids) => { var local; };",
        "Maze = Record
        N [constant]
        maze
        a
        b
        count
        Maze/made
        Maze/#seen [instance]
        Maze/grid [instance]
        Old/size [instance]
        Maze/constructor(grid) [new]
        Old()
        solve(grids) [async] [rest]",
    );
}

#[test]
fn matlab_declarations() {
    assert_lists(
        Language::Matlab,
        "function [a, b] = f(varargin)\nglobal maze N\nlocal = 1;\nend\nfunction g(n)\nglobal maze\nend",
        "maze\nN\nf(varargin): a,b [rest]\ng(n)",
    );
    assert_lists(
        Language::Matlab,
        "classdef Maze\nproperties\ngrid\nend\nmethods\nfunction m = Maze(g)\nm.grid = g;\nend\nend\nend",
        "Maze = Record\nMaze/grid [instance]\nMaze/Maze(g): m [new]",
    );
}
