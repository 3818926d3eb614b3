//! A mistake in a contract is shown on its line with the fix, and a function that cannot take the call is
//! shown beside the one that is asked for.

use crate::support::language::assert_says;
use crate::support::{Course, TestDir};

/// A built-in, the lines of a contract with `;` between them, and what is said of its last line.
const MISTAKES: &str = r##"
maze | call = "solve(maze)" | not what it calls it
maze | call = "solve(gird)" | Did you mean `grid`?
maze | call = "solve(char[][] grid)" | with no type
maze | call = "new Maze(grid).solve()" | "new(grid).solve()"
maze | call = "solve(rows, cols)" | Put `grid` in the call or the state
maze | call = "solve(grid, 0, 0)" | promise puzzle.ends = "corners"
maze | cells = { wall = 1, open = 0 }; call = "solve(grid, start_row, end)" | pass start_row and start_col
maze | call = "solve(grid, start, end)"; cells = { wall = 1 } | Give both wall and open
maze | call = "solve(grid)"; result = "path" | Use "returned", "printed" or "grid"
maze | call = "solve()"; state = { "Maze::grid" = "grid" } | Give its name alone
maze | cells = { wall = "X", open = "X" } | Give each its own value
maze | cells = { path = ".", start = "S", finish = "F" } | Give it its own value
maze | cells = { wall = "" } | Give it a character
maze | cells = "#.SF" | a table such as
maze | cells = { open = " ", start = "S", finish = "F" }; separator = " " | Use another
maze | input = '{rows}\n{grid}' | double quotes
maze | input = "{rows}{cols}\n{grid}" | Put a space
maze | input = "rows cols grid" | Put `{grid}` in the input
maze | arguments = "{file}" | square brackets
hanoi | call = "hanoi(n, from, to, to)" | from, via and to
hanoi | call = "hanoi(n, from)" | Pass both from and to
blobs | call = "count(cells)" | Pass rows and cols
blobs | input = "{cells}" | promise puzzle.square
blobs | separator = "\n" | where a row ends
blobs | call = "count(grid)"; result = "grid" | Use "returned" or "printed"
sudoku | cells = { blank = -1 }; base = 2 | base is 0 or 1
"##;

#[test]
fn a_mistake_is_shown_on_its_line_with_the_fix() {
    for row in MISTAKES.trim().lines() {
        let [puzzle, contract, fix] = row.split(" | ").collect::<Vec<_>>()[..] else { panic!("{row}") };
        let lines: Vec<&str> = contract.split("; ").collect();
        let dir = TestDir::new();
        dir.write("hw/exercise.toml", format!("extends = '{puzzle}'\n[contract]\n{}", lines.join("\n")));
        let place = format!("exercise.toml, line {}:", lines.len() + 2);
        dir.run(["show", "hw"]).refuses(&[&place, lines[lines.len() - 1], fix]);
    }
}

#[test]
fn saying_a_symbol_in_both_ways_is_refused_only_if_they_differ() {
    let show = |wall: &str| {
        let cells = format!("contract.cells = {{ wall = '{wall}', start = 'S', finish = 'F' }}");
        let dir = TestDir::new();
        dir.write("hw/exercise.toml", format!("extends = 'maze'\npuzzle.symbols.wall = 'X'\n{cells}"));
        dir.run(["show", "hw"])
    };
    show("X").exits(0);
    show("W").refuses(&["line 3", "Remove puzzle.symbols"]);
}

#[test]
fn a_function_that_cannot_take_the_call_gets_both_signatures() {
    require!("java");
    let contract = "[contract]\ncall = 'new(rows).count()'\nstate.dish = 'grid'\nothers = 'refuse'";
    let dir = Course::new("blobs").settings(contract).case("one", "1 0\n").create();
    dir.write("A.java", "class A { boolean dish; A(int rows) {} int count() { return 1; } }");
    let record = dir.check("hw", "A.java", &[]);
    assert_eq!(record["score"], 0.0, "{record:#}");
    let expected =
        "expected: int count(), in a class whose constructor takes (int rows), with static int[][] dish";
    assert_says(&record, &[expected, "found:    int count()", "A(int rows)", "dish of type boolean"]);
}

#[test]
fn a_mistake_in_cases_json_is_shown_on_its_line_with_the_fix() {
    let rows = [
        (r#"{ "name": "a", "args": [1], "returns": 1, }"#, "Remove the comma"),
        (r#"{ "name": "a", "args": [1], "returns": True }"#, "true, false and null"),
        (r#"{ "name": "a", "args": ['x'], "returns": 1 }"#, "straight double quotes"),
        (r#"{ "name": "a", "args": 1, "returns": 1 }"#, "a list in square brackets"),
        (r#"{ "name": "a", "args": [1], "return": 1 }"#, "unknown key `return`"),
    ];
    for (case, fix) in rows {
        let dir = TestDir::new();
        dir.write("hw/exercise.toml", "contract.call = 'f(n)'")
            .write("hw/cases.json", format!("[\n{case}\n]"));
        dir.run(["show", "hw"]).refuses(&["cases.json: line 2:", case, fix]);
    }
}
