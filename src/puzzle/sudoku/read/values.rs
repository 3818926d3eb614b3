//! Reading a grid that a function returned or filled in.

use super::{GivenGrid, GridAnswer};
use crate::contract::{Answer, Cell, Cells};
use crate::puzzle::sudoku::problem::Board;
use crate::puzzle::values::{as_grid, as_lines, symbol};
use crate::reading::statement::Quote;

/// Stands on the board for a cell that is neither a digit nor a blank.
const STRAY: u8 = u8::MAX;

/// `None` if the answer is text of some other kind, which must be read as output is.
pub fn read(answer: &Answer, clues: &Board, cells: &Cells) -> Option<GridAnswer> {
    let says_none = answer.found != Some(true) && answer.says_none();
    let denial = |is_denied: bool| is_denied.then(Quote::default);
    let Some(symbols) = as_grid(&answer.value, [9, 9]) else {
        let is_text = !says_none && as_lines(&answer.value).is_some();
        return (!is_text).then(|| GridAnswer { denial: denial(says_none), ..GridAnswer::default() });
    };

    let blank = cells.get(Cell::Blank).map(symbol);
    let value = |symbol: &String| match symbol.parse() {
        _ if blank.as_ref() == Some(symbol) => 0,
        Ok(digit @ 0..=9) => digit,
        _ => STRAY,
    };
    let board: Board = std::array::from_fn(|cell| value(&symbols.cells[cell]));
    // With no true or false to go by, leaving the puzzle as it was is a search's way to say that it failed.
    let gave_up = answer.found.is_none() && board == *clues && board.contains(&0);
    Some(GridAnswer {
        grid: Some(GivenGrid { board, lines: [1; 9] }),
        denial: denial(says_none || gave_up),
        stray: symbols.cells.iter().find(|symbol| value(symbol) == STRAY).cloned(),
        ..GridAnswer::default()
    })
}
