//! An instructor's fixture may be written as the course's programs read it.

use crate::support::{Course, Run};

const SIZE_LINE: &str = r#"input = "{cols} {rows}\n{grid}"
cells = { wall = "%", open = " ", start = "B", finish = "E" }"#;
const END_LINES: &str = r#"input = "{start}\n{end}\n{grid}"
separator = " "
cells = { wall = 1, open = 0 }
base = 1"#;
const ENDS_IN_THE_CALL: &str = "call = 'f(grid, start, end)'\ncells = { wall = 1, open = 0 }";
const CELL_A_LINE: &str = r#"input = "{rows}\n{grid}"
separator = "\n"
cells = { filled = 255, empty = 0 }"#;

fn show(puzzle: &str, contract: &str, fixture: &str) -> Run {
    let dir = Course::new(puzzle).settings(&format!("[contract]\n{contract}")).case("own", fixture).create();
    dir.run(["show", "hw", "--format", "json"])
}

#[test]
fn each_way_to_write_a_case_gives_the_same_case() {
    let (sized, with_ends) = ("3 2\nB% \n  E\n", "1 1\n2 3\n0 1 0\n0 0 0\n");
    let rows = [
        ("maze", SIZE_LINE, sized, sized),
        ("maze", SIZE_LINE, "3  2 \r\nB%\r\n  E", sized),
        ("maze", SIZE_LINE, "B,%,\n,,E\n", sized),
        ("maze", SIZE_LINE, "S#.\n..F\n", sized),
        ("maze", END_LINES, with_ends, with_ends),
        ("maze", END_LINES, "S 1 0\n0 0 F\n", with_ends),
        ("maze", ENDS_IN_THE_CALL, "S;1;0\n0;0;F\n", "S10\n00F\n"),
        ("blobs", CELL_A_LINE, "1\n255\n0\n", "1\n255\n0\n"),
        ("blobs", CELL_A_LINE, "255,0\n", "1\n255\n0\n"),
        ("blobs", "cells = { filled = 0, empty = 1 }", "0,1\n", "0 1\n"),
        ("hanoi", "input = '{n} {from} {to}'", "3 A C\n", "3 A C\n"),
        ("hanoi", "input = '{n} {from} {to}'", "3\n", "3 A C\n"),
    ];
    for (puzzle, contract, fixture, shown) in rows {
        let exercises = show(puzzle, contract, fixture).exits(0).json()["exercises"].take();
        assert_eq!(exercises[0]["cases"][0]["input"], shown, "{fixture:?} under {contract}");
    }
}

#[test]
fn a_fault_in_a_fixture_is_told_in_the_courses_words() {
    let rows = [
        (SIZE_LINE, "3 3\nB% \n  E\n", "the number of rows as 3, but the grid has 2"),
        (SIZE_LINE, "3 2\nB%%\n%?E\n", r#"row 2, column 2 of the grid holds "?"; use only "%""#),
        (SIZE_LINE, "3 2\nB% \n  %\n", r#"it needs one finish, and has 0; mark one cell "E""#),
        (END_LINES, "0 0\n2 3\n0 1 0\n0 0 0\n", "not on an open cell; count from 1"),
        (END_LINES, "1 1\n2 3\n0 1 0\n0 0\n", "row 2 has 2 cells, but row 1 has 3"),
        (END_LINES, "S#.\n...\n", "no row has a finish"),
        (ENDS_IN_THE_CALL, "010\n00F\n", r#"mark one cell "S""#),
    ];
    for (contract, fixture, words) in rows {
        show("maze", contract, fixture).refuses(&["own.in", words]);
    }
}

#[test]
fn a_diff_expects_the_courses_cells() {
    let course = Course::new("maze").settings(&format!("compare = 'exact'\n[contract]\n{SIZE_LINE}"));
    let dir = course.case("own", "S.F\n").create();
    dir.write("answer.txt", "B*E\n").run(["judge", "hw", "hw/fixtures/own.in", "answer.txt"]).exits(0);
    assert_eq!(dir.run(["solve", "hw", "hw/fixtures/own.in"]).stdout, "B*E\n");
}
