//! The grids that a program printed, found by the puzzle's clues, and which of them is its last word.

use super::GivenGrid;
use crate::puzzle::doubt::Doubt;
use crate::puzzle::sudoku::problem::{Board, Unit};
use crate::reading::grid::{self, Drawing, Framing, GridFit, Pattern};
use crate::reading::{Sense, Transcript};

pub struct SudokuOutput<'a> {
    pub clues: Board,
    pub(super) transcript: Transcript<'a>,
    drawings: Vec<Drawing>,
}

struct Clues<'a>(&'a Board);

/// 0 is a blank. A wrong program can print numbers above 9.
fn value(cell: char) -> u8 {
    grid::number(cell).map_or(0, |number| u8::try_from(number).unwrap_or(u8::MAX))
}

impl Pattern for Clues<'_> {
    const HAS_LETTERS: bool = false;

    fn size(&self) -> [usize; 2] {
        [9, 9]
    }

    fn drop_non_cells(&self, cells: &mut Vec<char>) {
        let digits = cells.iter().filter(|&&cell| grid::number(cell).is_some()).count();
        let is_blank = |cell: char| "._·□*".contains(cell);
        let blanks = cells.iter().filter(|&&cell| is_blank(cell)).count();
        // Dots are a rule or a frame, if the row is whole without them.
        let are_frame = digits == 0 || (digits >= 9 && (11..=24).contains(&(digits + blanks)));
        cells.retain(|&cell| grid::number(cell).is_some() || (is_blank(cell) && !are_frame));
    }

    fn fit(&self, cell: &dyn Fn(usize) -> char, framing: Framing) -> Option<GridFit> {
        let given = (0..81).filter(|&at| self.0[at] != 0);
        let most_lost = match framing {
            Framing::Alone => 81,
            Framing::Framed | Framing::InRows => given.clone().count() / 2,
            Framing::InStream => 0,
        };
        let lost = given.filter(|&at| value(cell(at)) != self.0[at]).take(most_lost + 1).count();
        (lost <= most_lost).then(|| GridFit {
            misfit: lost,
            is_sure: lost == 0,
            is_filled: (0..81).all(|at| value(cell(at)) != 0),
        })
    }
}

impl<'a> SudokuOutput<'a> {
    pub fn new(clues: Board, text: &'a str) -> Self {
        let transcript = Transcript::new(text, 81);
        Self { drawings: grid::find(&transcript, &Clues(&clues)), clues, transcript }
    }

    pub(super) fn is_answered(&self) -> bool {
        self.drawings.iter().any(|drawing| drawing.fit.is_filled)
    }

    /// Whether it has no full grid, but enough other digits to give one in a form of its own.
    pub(super) fn has_unread_digits(&self) -> bool {
        let lines =
            self.transcript.lines.iter().filter(|line| !self.drawings.iter().any(|it| it.has(line.number)));
        let digits: usize = lines.map(|line| line.text.bytes().filter(u8::is_ascii_digit).count()).sum();
        !self.is_answered() && digits >= 60
    }

    /// The last complete grid, unless one with blanks follows it as the answer, or may do.
    pub(super) fn final_grid(&self) -> (Option<GivenGrid>, Option<Doubt>) {
        // A table of figures after the answer, such as the tries for each cell, is not a second answer.
        let is_answered = self.drawings.iter().any(|it| it.fit.is_filled && it.fit.is_sure);
        let grids: Vec<&Drawing> =
            self.drawings.iter().filter(|it| !is_answered || self.could_be_meant(it)).collect();
        let Some(complete) = grids.iter().rposition(|it| it.fit.is_filled) else {
            let begun = grids.iter().rfind(|it| given(it).board != self.clues);
            return (begun.or(grids.last()).map(|it| given(it)), None);
        };
        match grids[complete + 1..].iter().rfind(|it| !it.is_the_original()) {
            Some(later) if later.heading.has(Sense::Path) => (Some(given(later)), None),
            later => (Some(given(grids[complete])), later.map(|it| Doubt::SecondAnswer(it.lines[0]))),
        }
    }

    /// Whether it keeps half of the clues, or its rows and columns hold six different digits on average.
    fn could_be_meant(&self, drawing: &Drawing) -> bool {
        let board = given(drawing).board;
        let is_varied = [Unit::Row, Unit::Column].iter().all(|unit| unit.clashes(&board).count() <= 3 * 9);
        drawing.fit.misfit * 2 <= self.clues.iter().filter(|&&clue| clue != 0).count()
            || (drawing.fit.is_filled && is_varied)
    }
}

fn given(drawing: &Drawing) -> GivenGrid {
    GivenGrid {
        board: std::array::from_fn(|at| value(drawing.cells[at])),
        lines: std::array::from_fn(|row| drawing.lines[row]),
    }
}
