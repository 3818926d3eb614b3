//! Saying what is wrong with an answer, and drawing the first fault on its grid.

use super::check::Fault;
use super::problem::{self, Board, Unit};
use super::read::{GivenGrid, GridAnswer};
use crate::contract::Answer;
use crate::model::{self, FaultKind, Meaning, Scene, Verdict, VerdictKind};
use crate::puzzle::doubt::{self, Doubt};
use crate::puzzle::{Attempt, existence};
use crate::reading::statement::Quote;
use crate::text::{clip, count, visible};

const FALSE_CLAIM: &str = "said that there is a solution, but there is none";

pub fn verdict(attempt: &Attempt, answer: &GridAnswer, clues: &Board, solvable: bool) -> Verdict {
    let advice = if solvable { "print 9 rows of 9 digits" } else { "print \"No solution\"" };
    let fault = match (answer.fault(clues, solvable), &answer.doubt) {
        (None, None) => return Verdict::pass(),
        // Whatever the words mean, they are no solution.
        (Some(fault), Some(Doubt::Words(..))) if solvable => fault,
        (None, Some(doubt)) | (Some(_), Some(doubt @ (Doubt::Words(..) | Doubt::Form))) => {
            return doubt.verdict("solution", advice);
        }
        (Some(fault), _) => fault,
    };
    if let Some(quote) = &answer.denial {
        return denied(
            attempt,
            quote,
            clues,
            answer.complete_grid().is_some_and(|grid| grid.board != *clues),
        );
    }
    let Some(grid) = answer.grid.filter(|_| fault != Fault::Unsolved) else {
        let message = match (attempt.answer, &answer.error) {
            (None, Some(quote)) => return doubt::error(quote, advice),
            (None, None) if answer.claim.is_some() && !solvable => FALSE_CLAIM.to_owned(),
            (None, None) if answer.claim.is_some() && answer.grid.is_none() => {
                format!("said that there is a solution, but did not show it; {advice}")
            }
            (None, None) => no_grid_printed(answer.grid.is_some(), solvable).to_owned(),
            (Some(given), _) => no_grid_given(given, answer.grid.is_some(), solvable),
        };
        let output_line = answer.grid.and_then(|grid| attempt.output_line(grid.lines[0]));
        return Verdict { output_line, ..Verdict::new(VerdictKind::NoAnswer, message) };
    };
    let mut message = describe(fault, attempt, answer, &grid.board, clues);
    if !solvable {
        message.push_str("; this puzzle has no solution");
    }
    drawn(Verdict::wrong(fault.kind(), message), attempt, fault, &grid, clues)
}

/// The verdict where only a yes or a no is asked for.
pub fn yes_or_no_verdict(attempt: &Attempt, answer: &GridAnswer, clues: &Board, solvable: bool) -> Verdict {
    match (answer.yes_or_no(), &answer.doubt) {
        (Some(true), _) if !solvable => {
            let line = answer.claim.as_ref().and_then(|quote| attempt.output_line(quote.line));
            Verdict { output_line: line, ..Verdict::wrong(FaultKind::FalseClaim, FALSE_CLAIM) }
        }
        _ if let Some(quote) = answer.denial.as_ref().filter(|_| solvable) => {
            denied(attempt, quote, clues, false)
        }
        (None, Some(Doubt::Words(quote, _))) => {
            let meaning = if solvable { Meaning::Answer } else { Meaning::None };
            Doubt::Words(quote.clone(), meaning).verdict("solution", existence::ADVICE)
        }
        (_, Some(doubt)) => doubt.verdict("solution", existence::ADVICE),
        (Some(_), None) => Verdict::pass(),
        (None, None) => match &answer.error {
            Some(quote) => doubt::error(quote, existence::ADVICE),
            None => existence::neither(attempt, "solution"),
        },
    }
}

fn denied(
    attempt: &Attempt,
    Quote { line, words, .. }: &Quote,
    clues: &Board,
    has_full_grid: bool,
) -> Verdict {
    let message = match attempt.answer {
        None if has_full_grid => format!("printed a full grid, but also \"{words}\""),
        None => format!("printed \"{words}\", but there is a solution"),
        Some(Answer { found: Some(false), .. }) if has_full_grid => {
            "said that there is no solution, although the grid is full".to_owned()
        }
        Some(Answer { found: Some(false), .. }) => {
            "said that there is no solution, but there is one".to_owned()
        }
        Some(given) if words.is_empty() && !given.says_none() => {
            "filled in no blank, but there is a solution".to_owned()
        }
        Some(given) => format!("{}, but there is a solution", given.described()),
    };
    let verdict = Verdict::wrong(FaultKind::FalseDenial, message);
    Verdict { output_line: attempt.output_line(*line), scene: Some(scene(clues, clues, &[])), ..verdict }
}

fn no_grid_printed(has_blanks: bool, solvable: bool) -> &'static str {
    match (has_blanks, solvable) {
        (true, true) => "printed the puzzle with its blanks still empty",
        (true, false) => "printed an unsolved grid, but never said that there is no solution",
        (false, true) => "printed no completed grid: print 9 rows of 9 digits",
        (false, false) => "never said that there is no solution",
    }
}

fn no_grid_given(given: &Answer, has_blanks: bool, solvable: bool) -> String {
    match (has_blanks, solvable) {
        (_, false) if given.found == Some(true) => FALSE_CLAIM.to_owned(),
        (false, true) if given.found == Some(true) => {
            "said that there is a solution, but did not give it".to_owned()
        }
        (true, true) => "left the puzzle's blanks empty".to_owned(),
        (true, false) => "left the grid half filled, and did not say that there is no solution".to_owned(),
        (false, _) => format!("{}, which is not a grid of 9 rows of 9 digits", given.described()),
    }
}

fn describe(fault: Fault, attempt: &Attempt, answer: &GridAnswer, grid: &Board, clues: &Board) -> String {
    let held = |cell: usize| match (grid[cell], &answer.stray) {
        (0, _) => "a blank".to_owned(),
        (10.., Some(stray)) => visible(&clip(stray, 20)),
        (number, _) => number.to_string(),
    };
    match fault {
        Fault::Transposed if attempt.answer.is_some() => {
            "the grid has its rows and columns swapped".to_owned()
        }
        Fault::Transposed => "the grid is printed with its rows and columns swapped".to_owned(),
        Fault::ClueChanged(cell) => {
            format!("the clue {} at {} became {}", clues[cell], problem::position(cell), held(cell))
        }
        Fault::NotADigit(cell) => {
            format!("{} holds {}, but only 1 to 9 are allowed", problem::position(cell), held(cell))
        }
        Fault::Clash(unit, [first, second]) => {
            let places = match unit {
                Unit::Row => format!("columns {} and {}", first % 9 + 1, second % 9 + 1),
                Unit::Column | Unit::Box => format!("rows {} and {}", first / 9 + 1, second / 9 + 1),
            };
            format!("{} has two {}s, in {places}", unit.name(unit.of(first)), grid[first])
        }
        Fault::Blanks | Fault::Denied | Fault::Unsolved | Fault::Silent => {
            let first = problem::blanks(grid).next().map(problem::position).unwrap_or_default();
            match problem::blanks(grid).count() {
                1 => format!("{first} is left blank"),
                many => format!("{} are left blank, the first at {first}", count(many, "cell")),
            }
        }
    }
}

fn drawn(verdict: Verdict, attempt: &Attempt, fault: Fault, grid: &GivenGrid, clues: &Board) -> Verdict {
    let faults = fault.cells(&grid.board, clues);
    // A clash shows only at the second of its two cells.
    let shown = faults[usize::from(matches!(fault, Fault::Clash(..)))];
    Verdict {
        output_line: attempt.output_line(grid.lines[shown / 9]),
        drawing: Some(draw(&grid.board, &faults)),
        scene: Some(scene(&grid.board, clues, &faults)),
        ..verdict
    }
}

fn scene(grid: &Board, clues: &Board, faults: &[usize]) -> Scene {
    let places = |cells: &[usize]| cells.iter().map(|cell| [cell / 9, cell % 9]).collect();
    let kept: Vec<usize> = (0..81).filter(|&cell| clues[cell] != 0 && grid[cell] == clues[cell]).collect();
    Scene::Grid {
        board: model::Board::Sudoku,
        rows: grid.chunks(9).map(|row| row.iter().map(|&value| symbol(value)).collect()).collect(),
        path: Vec::new(),
        clues: places(&kept),
        faults: places(faults),
    }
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
