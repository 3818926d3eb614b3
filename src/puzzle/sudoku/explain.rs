//! Checking an answer against the clues and the rules, and drawing the first fault.

use super::layout::Printed;
use super::problem::{self, Board, Unit};
use super::reading::Answer;
use crate::model::{self, Scene, Verdict, VerdictKind};
use crate::text::{clip, count, visible};

const LONGEST_QUOTE: usize = 60;

pub fn rule(answer: &Answer, clues: &Board, solvable: bool) -> Verdict {
    match (&answer.denial, &answer.grid) {
        (Some(_), _) if !solvable => Verdict::pass(),
        (Some((line, words)), _) => {
            let words = visible(&clip(without_prompts(words), LONGEST_QUOTE));
            let message = match answer.complete_grid() {
                Some(_) => format!("printed a grid, but then took it back with \"{words}\""),
                None => format!("printed \"{words}\", but there is a solution"),
            };
            Verdict { output_line: Some(*line), ..Verdict::new(VerdictKind::WrongAnswer, "denied", message) }
        }
        (None, Some(grid)) if grid.is_complete() || (solvable && grid.board != *clues) => {
            check(grid, clues, solvable)
        }
        (None, grid) => {
            let message = match (grid, solvable) {
                (Some(_), true) => "printed the puzzle with its blanks still empty",
                (Some(_), false) => "printed an unsolved grid, but never said that there is no solution",
                (None, true) => "printed no completed grid: print 9 rows of 9 digits",
                (None, false) => "never said that there is no solution",
            };
            let kind = if grid.is_some() { "unsolved" } else { "silent" };
            Verdict {
                output_line: grid.map(|grid| grid.lines[0]),
                ..Verdict::new(VerdictKind::NoAnswer, kind, message)
            }
        }
    }
}

/// Nine prompts on the same line would leave no room for the words that matter.
fn without_prompts(line: &str) -> &str {
    match line.rsplit_once([':', '?', '>']) {
        Some((prompts, said)) if prompts.len() > LONGEST_QUOTE / 2 && said.contains(char::is_alphabetic) => {
            said.trim_start()
        }
        _ => line,
    }
}

fn check(grid: &Printed, clues: &Board, solvable: bool) -> Verdict {
    let Some((kind, mut message, faults)) = fault(&grid.board, clues) else {
        return Verdict::pass();
    };
    if !solvable {
        message.push_str("; this puzzle has no solution");
    }
    let places = |cells: &[usize]| cells.iter().map(|cell| [cell / 9, cell % 9]).collect();
    let given: Vec<usize> = (0..81).filter(|&cell| clues[cell] != 0).collect();
    let scene = Scene::Grid {
        board: model::Board::Sudoku,
        rows: grid.board.chunks(9).map(|row| row.iter().map(|&value| symbol(value)).collect()).collect(),
        path: Vec::new(),
        clues: places(&given),
        faults: places(&faults),
    };
    let shown = if matches!(kind, "clue-changed" | "blanks" | "digit-range" | "transposed") { 0 } else { 1 };
    Verdict {
        output_line: Some(grid.lines[faults[shown]]),
        drawing: Some(draw(&grid.board, &faults)),
        scene: Some(scene),
        ..Verdict::new(VerdictKind::WrongAnswer, kind, message)
    }
}

/// The kind of the first fault, its message and its cells.
fn fault(grid: &Board, clues: &Board) -> Option<(&'static str, String, Vec<usize>)> {
    let changed: Vec<usize> = (0..81).filter(|&cell| clues[cell] != 0 && grid[cell] != clues[cell]).collect();
    if let Some(&cell) = changed.first() {
        if (0..81).all(|cell| clues[cell] == 0 || grid[Unit::Column.cell(cell / 9, cell % 9)] == clues[cell])
        {
            let message = "the grid is printed with its rows and columns swapped".to_owned();
            return Some(("transposed", message, changed));
        }
        let became = if grid[cell] == 0 { "a blank".to_owned() } else { grid[cell].to_string() };
        let message = format!("the clue {} at {} became {became}", clues[cell], problem::position(cell));
        return Some(("clue-changed", message, changed));
    }
    if let Some(cell) = grid.iter().position(|&value| value > 9) {
        let message =
            format!("{} holds {}, but only 1 to 9 are allowed", problem::position(cell), grid[cell]);
        return Some(("digit-range", message, vec![cell]));
    }
    if let Some((unit, [first, second])) = problem::clash(grid) {
        let (kind, at) = match unit {
            Unit::Row => ("row-clash", format!("columns {} and {}", first % 9 + 1, second % 9 + 1)),
            Unit::Column => ("column-clash", format!("rows {} and {}", first / 9 + 1, second / 9 + 1)),
            Unit::Box => ("box-clash", format!("rows {} and {}", first / 9 + 1, second / 9 + 1)),
        };
        let message = format!("{} has two {}s, in {at}", unit.name(unit.of(first)), grid[first]);
        return Some((kind, message, vec![first, second]));
    }
    let blanks: Vec<usize> = problem::blanks(grid).collect();
    let first = problem::position(*blanks.first()?);
    let message = match blanks.len() {
        1 => format!("{first} is left blank"),
        many => format!("{} are left blank, the first at {first}", count(many, "cell")),
    };
    Some(("blanks", message, blanks))
}

fn symbol(value: u8) -> char {
    match value {
        0 => '.',
        1..=9 => char::from(b'0' + value),
        _ => '?',
    }
}

/// The grid with rules between its boxes and brackets round the faults.
fn draw(grid: &Board, faults: &[usize]) -> String {
    let cell = |cell: usize| {
        let (open, close) = if faults.contains(&cell) { ('[', ']') } else { (' ', ' ') };
        format!("{}{open}{}{close}", if matches!(cell % 9, 3 | 6) { "|" } else { "" }, symbol(grid[cell]))
    };
    let row = |row: usize| {
        let rule = if matches!(row, 3 | 6) { "---------+---------+---------\n" } else { "" };
        format!("{rule}{}", (row * 9..row * 9 + 9).map(cell).collect::<String>().trim_end())
    };
    (0..9).map(row).collect::<Vec<_>>().join("\n")
}
