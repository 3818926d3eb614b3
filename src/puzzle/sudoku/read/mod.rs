//! Finding the grid, or "there is none", in what a program printed or a function gave.
//!
//! A program that echoes the puzzle, prints `Solved:` and then 81 digits in any frame has given the second
//! grid.

mod printed;
mod values;

pub use self::printed::SudokuOutput;
use super::check::{self, Fault};
use super::problem::Board;
use crate::contract::Cells;
use crate::model::Meaning;
use crate::puzzle::doubt::Doubt;
use crate::puzzle::{Attempt, existence};
use crate::reading::Wordings;
use crate::reading::statement::{Quote, Said, StatementReader};

/// A grid as a program gave it.
#[derive(Debug, Clone, Copy)]
pub struct GivenGrid {
    pub board: Board,
    /// The line of output that holds each row, from 1.
    pub lines: [usize; 9],
}

#[derive(Debug, Clone, Default)]
pub struct GridAnswer {
    /// The last complete grid, or else the last with blanks.
    pub grid: Option<GivenGrid>,
    /// It says that there is no solution, and that is its last word.
    pub denial: Option<Quote>,
    /// It says that there is one.
    pub claim: Option<Quote>,
    pub error: Option<Quote>,
    /// What keeps a right answer, or the want of one, from a verdict.
    pub doubt: Option<Doubt>,
    /// The first cell of a function's grid that is neither a digit nor a blank, as the function gave it.
    pub stray: Option<String>,
}

impl GridAnswer {
    pub fn fault(&self, clues: &Board, solvable: bool) -> Option<Fault> {
        match (&self.denial, &self.grid) {
            (Some(_), _) => solvable.then_some(Fault::Denied),
            (None, Some(grid)) if !grid.board.contains(&0) || (solvable && grid.board != *clues) => {
                check::first_fault(&grid.board, clues)
            }
            (None, Some(_)) => Some(Fault::Unsolved),
            (None, None) => Some(Fault::Silent),
        }
    }

    pub fn complete_grid(&self) -> Option<&GivenGrid> {
        self.grid.as_ref().filter(|grid| !grid.board.contains(&0))
    }

    /// Whether it says that there is a solution. Showing a full grid is a way to say yes.
    pub fn yes_or_no(&self) -> Option<bool> {
        let says_yes = self.claim.is_some() || self.complete_grid().is_some();
        if self.denial.is_some() { Some(false) } else { says_yes.then_some(true) }
    }
}

/// How one submission's answers are read.
pub struct GridReader {
    statements: StatementReader,
    cells: Cells,
    /// No output has a grid that can be read, but most have as many digits as one.
    is_unreadable: bool,
}

impl GridReader {
    pub fn settle(outputs: &[&SudokuOutput], cells: &Cells, settled: &Wordings) -> Self {
        let answered: Vec<_> = outputs.iter().map(|it| (&it.transcript, it.is_answered())).collect();
        let unread = outputs.iter().filter(|it| it.has_unread_digits()).count();
        let is_unreadable = unread * 2 > outputs.len();
        Self { statements: StatementReader::settle(&answered, settled), cells: cells.clone(), is_unreadable }
    }

    pub fn read(&self, attempt: &Attempt, output: &SudokuOutput) -> GridAnswer {
        if let Some(given) = attempt.answer
            && let Some(mut answer) = values::read(given, &output.clues, &self.cells)
        {
            let says_yes =
                existence::of_value(given) == Some(true) && (given.found.is_some() || answer.grid.is_none());
            answer.claim = says_yes.then(Quote::default);
            return answer;
        }
        let (grid, doubt) = output.final_grid();
        let mut answer = GridAnswer { grid, doubt, ..GridAnswer::default() };
        match answer.complete_grid().map(|grid| self.statements.retraction(&output.transcript, grid.lines[8]))
        {
            Some(Said::No(quote)) => answer.denial = Some(quote),
            Some(Said::Unknown(quote)) => answer.doubt = Some(Doubt::Afterword(quote)),
            Some(_) => {}
            None => match self.statements.read(&output.transcript) {
                Said::No(quote) if !quote.is_weak => answer.denial = Some(quote),
                Said::Error(quote) => answer.error = Some(quote),
                _ if self.is_unreadable && output.has_unread_digits() => answer.doubt = Some(Doubt::Form),
                Said::No(quote) => answer.denial = Some(quote),
                Said::Yes(quote) => answer.claim = Some(quote),
                Said::Unknown(quote) => answer.doubt = Some(Doubt::Words(quote, Meaning::None)),
                Said::Nothing => {}
            },
        }
        answer
    }
}
