//! Whether a grid keeps the clues and the rules.

use super::problem::{self, Board, Unit};
use crate::model::FaultKind;

/// Cells are numbered row by row, from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    /// The rows and columns are swapped.
    Transposed,
    ClueChanged(usize),
    NotADigit(usize),
    Clash(Unit, [usize; 2]),
    Blanks,
    // The rest are faults of an answer that has no grid to check.
    /// It says that there is no solution.
    Denied,
    /// It gives the puzzle back, and does not say that there is no solution.
    Unsolved,
    Silent,
}

pub fn first_fault(grid: &Board, clues: &Board) -> Option<Fault> {
    if let Some(cell) = changed_clues(grid, clues).next() {
        let transposed: Board = std::array::from_fn(|cell| grid[Unit::Column.cell(cell / 9, cell % 9)]);
        let is_transposed = changed_clues(&transposed, clues).next().is_none();
        return Some(if is_transposed { Fault::Transposed } else { Fault::ClueChanged(cell) });
    }
    if let Some(cell) = grid.iter().position(|&value| value > 9) {
        return Some(Fault::NotADigit(cell));
    }
    if let Some((unit, cells)) = problem::clash(grid) {
        return Some(Fault::Clash(unit, cells));
    }
    grid.contains(&0).then_some(Fault::Blanks)
}

pub fn changed_clues(grid: &Board, clues: &Board) -> impl Iterator<Item = usize> {
    (0..81).filter(|&cell| clues[cell] != 0 && grid[cell] != clues[cell])
}

impl Fault {
    pub fn kind(self) -> FaultKind {
        match self {
            Self::Transposed => FaultKind::Transposed,
            Self::ClueChanged(_) => FaultKind::ClueChanged,
            Self::NotADigit(_) => FaultKind::NotADigit,
            Self::Clash(Unit::Row, _) => FaultKind::RowClash,
            Self::Clash(Unit::Column, _) => FaultKind::ColumnClash,
            Self::Clash(Unit::Box, _) => FaultKind::BoxClash,
            Self::Blanks => FaultKind::Blanks,
            Self::Denied => FaultKind::FalseDenial,
            Self::Unsolved | Self::Silent => FaultKind::NoGrid,
        }
    }

    /// The cells to point at.
    pub fn cells(self, grid: &Board, clues: &Board) -> Vec<usize> {
        match self {
            Self::Transposed | Self::ClueChanged(_) => changed_clues(grid, clues).collect(),
            Self::NotADigit(cell) => vec![cell],
            Self::Clash(_, cells) => cells.into(),
            Self::Blanks => problem::blanks(grid).collect(),
            Self::Denied | Self::Unsolved | Self::Silent => Vec::new(),
        }
    }
}
