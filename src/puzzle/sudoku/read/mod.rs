//! Finding the grid, or "there is none", in what a program printed or a function gave.
//!
//! In text, `cells` lists everything that could be a cell and `grids` finds the grid among them by its clues.
//! A program that echoes the puzzle, prints `Solved:` and then 81 digits in any frame has given the second grid.

mod cells;
mod grids;
mod values;

pub use grids::GivenGrid;

use super::check::{self, Fault};
use super::problem::Board;
use crate::contract::Cells;
use crate::puzzle::Attempt;
use crate::puzzle::denial::{self, UsualLines};

#[derive(Debug, Clone, Default)]
pub struct GridAnswer {
    /// The last complete grid, or else the last with blanks.
    pub grid: Option<GivenGrid>,
    /// The line that says there is no solution, with its number, if that is the last word.
    pub denial: Option<(usize, String)>,
    /// The first cell of a function's grid that is neither a digit nor a blank, as the function gave it.
    pub stray: Option<String>,
    /// Whether it was read from text, and so may yet turn out to be a denial.
    is_text: bool,
}

impl GridAnswer {
    /// Denials in `text` wait for `find_denial`, since they depend on the program's other outputs.
    pub fn find(attempt: &Attempt, text: &str, clues: &Board, cells: &Cells) -> Self {
        let given = attempt.answer.and_then(|answer| values::read(answer, clues, cells));
        given.unwrap_or_else(|| Self {
            grid: grids::last_grid(text, clues),
            is_text: true,
            ..Self::default()
        })
    }

    pub fn fault(&self, clues: &Board, solvable: bool) -> Option<Fault> {
        match (&self.denial, &self.grid) {
            (Some(_), _) => solvable.then_some(Fault::Denied),
            (None, Some(grid)) if grid.is_complete() || (solvable && grid.board != *clues) => {
                check::first_fault(&grid.board, clues)
            }
            (None, Some(_)) => Some(Fault::Unsolved),
            (None, None) => Some(Fault::Silent),
        }
    }

    pub fn complete_grid(&self) -> Option<&GivenGrid> {
        self.grid.as_ref().filter(|grid| grid.is_complete())
    }

    pub fn find_denial(&mut self, text: &str, usual_lines: &UsualLines) {
        if !self.is_text {
            return;
        }
        let retraction = || {
            let (start, line) = denial::ends(text).filter(|(_, line)| retracts(line)).last()?;
            Some((denial::line_number(text, start), line.trim()))
        };
        let found = match self.complete_grid() {
            Some(grid) => retraction().filter(|&(line, _)| line >= grid.lines[80]),
            None => {
                // A lone 0 among other lone digits is a blank.
                let lone_digits =
                    || denial::ends(text).filter(|(_, line)| line.trim().parse::<u8>().is_ok()).count();
                let said = usual_lines.denial(text).filter(|&(_, words)| words != "0" || lone_digits() < 9);
                said.or_else(|| end_of_list(text))
            }
        };
        self.denial = found.map(|(line, words)| (line, words.to_owned()));
    }
}

/// All the words that it takes to say "no solution" and nothing more.
const BARE_DENIAL: &str = "a be board can cannot could does doesn exist exists false find for found given grid has \
    have impossible is no not possible puzzle solution solutions solvable solve solved sorry sudoku t the there \
    this to unable unsolvable valid was aucune de pas hay sin solución solucion tiene nessuna soluzione não sem \
    solução gefunden keine lösbar lösung loesung nicht";

/// Whether a line takes back the grid above it. `No more solutions` and `Solved without guessing` do not.
fn retracts(line: &str) -> bool {
    if line.len() > 80 || !["sol", "Sol", "SOL", "ös", "oes"].iter().any(|stem| line.contains(stem)) {
        return false;
    }
    let lower = line.to_lowercase();
    let mut words = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_question = lower.contains("unsolvable") && (lower.contains("false") || lower.contains("no"));
    words.all(|word| BARE_DENIAL.split(' ').any(|bare| bare == word))
        && !is_question
        && denial::plainly_denies(line)
}

/// A program that lists every solution may close an empty list as it does any other: `No more solutions`.
fn end_of_list(text: &str) -> Option<(usize, &str)> {
    let (start, line) = denial::ends(text).filter(|(_, line)| !line.trim().is_empty()).last()?;
    let closes = denial::plainly_denies(line) && line.to_lowercase().contains("solutions");
    closes.then(|| (denial::line_number(text, start), line.trim()))
}
