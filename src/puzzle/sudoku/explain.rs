//! Saying what is wrong with an answer, and drawing the first fault on its grid.

use super::check::Fault;
use super::problem::{self, Board, Unit};
use super::read::{GivenGrid, GridAnswer};
use crate::contract::Answer;
use crate::model::{self, Scene, Verdict, VerdictKind};
use crate::puzzle::Attempt;
use crate::puzzle::existence::{self, YesOrNo};
use crate::text::{clip, count, visible};

const LONGEST_QUOTE: usize = 60;

pub fn verdict(attempt: &Attempt, answer: &GridAnswer, clues: &Board, solvable: bool) -> Verdict {
    let Some(fault) = answer.fault(clues, solvable) else { return Verdict::pass() };
    if let Some((line, words)) = &answer.denial {
        return denied(attempt, *line, words, answer.complete_grid().is_some());
    }
    let Some(grid) = answer.grid.filter(|_| fault != Fault::Unsolved) else {
        let message = match attempt.answer {
            Some(given) => no_grid_given(given, answer.grid.is_some(), solvable),
            None => no_grid_printed(answer.grid.is_some(), solvable).to_owned(),
        };
        let output_line = answer.grid.and_then(|grid| attempt.output_line(grid.lines[0]));
        return Verdict { output_line, ..Verdict::new(VerdictKind::NoAnswer, fault.name(), message) };
    };
    let mut message = describe(fault, attempt, answer, &grid.board, clues);
    if !solvable {
        message.push_str("; this puzzle has no solution");
    }
    drawn(Verdict::new(VerdictKind::WrongAnswer, fault.name(), message), attempt, fault, &grid, clues)
}

/// The verdict where only a yes or a no is asked for.
pub fn yes_or_no_verdict(attempt: &Attempt, said: &YesOrNo, solvable: bool) -> Verdict {
    match said {
        YesOrNo::Yes { line } if !solvable => {
            let message = "said that there is a solution, but there is none";
            let verdict = Verdict::new(VerdictKind::WrongAnswer, "false-claim", message);
            Verdict { output_line: attempt.output_line(*line), ..verdict }
        }
        YesOrNo::No { line, words } if solvable => denied(attempt, *line, words, false),
        YesOrNo::Yes { .. } | YesOrNo::No { .. } => Verdict::pass(),
        YesOrNo::Unclear => existence::unclear(attempt, "solution"),
        YesOrNo::Silent => existence::silent(attempt, "solution"),
    }
}

fn denied(attempt: &Attempt, line: usize, words: &str, has_full_grid: bool) -> Verdict {
    let words = visible(&clip(without_prompts(words), LONGEST_QUOTE));
    let message = match attempt.answer {
        None if has_full_grid => format!("printed a grid, but then took it back with \"{words}\""),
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
    let verdict = Verdict::new(VerdictKind::WrongAnswer, Fault::Denied.name(), message);
    Verdict { output_line: attempt.output_line(line), ..verdict }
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
        (_, false) if given.found == Some(true) => {
            "said that there is a solution, but there is none".to_owned()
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
    let places = |cells: &[usize]| cells.iter().map(|cell| [cell / 9, cell % 9]).collect();
    let given: Vec<usize> = (0..81).filter(|&cell| clues[cell] != 0).collect();
    let scene = Scene::Grid {
        board: model::Board::Sudoku,
        rows: grid.board.chunks(9).map(|row| row.iter().map(|&value| symbol(value)).collect()).collect(),
        path: Vec::new(),
        clues: places(&given),
        faults: places(&faults),
    };
    // A clash shows only at the second of its two cells.
    let shown = faults[usize::from(matches!(fault, Fault::Clash(..)))];
    Verdict {
        output_line: attempt.output_line(grid.lines[shown]),
        drawing: Some(draw(&grid.board, &faults)),
        scene: Some(scene),
        ..verdict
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
