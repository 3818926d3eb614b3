//! The values that a contract can name: `grid`, `rows`, a literal, an argument of a function exercise.

use super::cells::Cell;
use crate::model::Value;

/// A part of a puzzle's case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Disks,
    From,
    Via,
    To,
    /// The disks on each peg, by the peg's name.
    Towers,
    Grid,
    /// The grid, all in one row.
    Cells,
    Rows,
    Cols,
    Connectivity,
    /// All false, of the grid's size.
    Visited,
    /// All 0, of the grid's size.
    Blank,
    StartRow,
    StartCol,
    EndRow,
    EndCol,
    Start,
    End,
    /// An empty list.
    List,
    /// The name of the file that holds the case.
    File,
}

impl Role {
    pub const PEGS: [Self; 3] = [Self::From, Self::Via, Self::To];

    /// Each end of a maze, the value that gives its place, and the two that give its row and its column.
    pub const ENDS: [(Cell, Self, [Self; 2]); 2] = [
        (Cell::Start, Self::Start, [Self::StartRow, Self::StartCol]),
        (Cell::Finish, Self::End, [Self::EndRow, Self::EndCol]),
    ];

    /// The name in settings.
    pub fn name(self) -> &'static str {
        match self {
            Self::Disks => "n",
            Self::From => "from",
            Self::Via => "via",
            Self::To => "to",
            Self::Towers => "towers",
            Self::Grid => "grid",
            Self::Cells => "cells",
            Self::Rows => "rows",
            Self::Cols => "cols",
            Self::Connectivity => "connectivity",
            Self::Visited => "visited",
            Self::Blank => "blank",
            Self::StartRow => "start_row",
            Self::StartCol => "start_col",
            Self::EndRow => "end_row",
            Self::EndCol => "end_col",
            Self::Start => "start",
            Self::End => "end",
            Self::List => "list",
            Self::File => "file",
        }
    }

    /// What it is, in a sentence for a student.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Disks => "the number of disks",
            Self::From => "the first peg",
            Self::Via => "the spare peg",
            Self::To => "the last peg",
            Self::Towers => "the disks on each peg",
            Self::Grid => "the grid",
            Self::Cells => "the grid's cells in one row",
            Self::Rows => "the number of rows",
            Self::Cols => "the number of columns",
            Self::Connectivity => "the number of neighbours that join",
            Self::Visited => "a second grid that is all false",
            Self::Blank => "a second grid that is all 0",
            Self::StartRow => "the start's row",
            Self::StartCol => "the start's column",
            Self::EndRow => "the finish's row",
            Self::EndCol => "the finish's column",
            Self::Start => "the start's row and column",
            Self::End => "the finish's row and column",
            Self::List => "an empty list",
            Self::File => "the name of the case's file",
        }
    }

    /// Whether it has an item for each cell of the grid.
    pub fn is_grid(self) -> bool {
        matches!(self, Self::Grid | Self::Cells | Self::Visited | Self::Blank)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Operand {
    Role(Role),
    Literal(Value),
    /// An argument of a function exercise: its place in a case's `args`, and its name in the call.
    Argument(usize, String),
    /// How many items that argument has, which C must be told.
    Length(usize),
}

impl Operand {
    pub fn role(&self) -> Option<Role> {
        match self {
            Self::Role(role) => Some(*role),
            _ => None,
        }
    }

    /// Whether it is the case's own grid, in rows or all in one.
    pub fn holds_cells(&self) -> bool {
        matches!(self, Self::Role(Role::Grid | Role::Cells))
    }

    /// Which peg it is, if it is one: 0 for the first, 1 for the spare and 2 for the last.
    pub fn peg(&self) -> Option<usize> {
        Role::PEGS.iter().position(|&peg| self.role() == Some(peg))
    }

    /// Whether a function can leave its answer in it.
    pub fn can_change(&self) -> bool {
        match self {
            Self::Role(role) => role.is_grid() || *role == Role::List,
            Self::Argument(..) => true,
            Self::Literal(_) | Self::Length(_) => false,
        }
    }
}

/// As it is written in settings.
impl std::fmt::Display for Operand {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Role(role) => f.write_str(role.name()),
            Self::Literal(value) => write!(f, "{value}"),
            Self::Argument(_, name) => f.write_str(name),
            Self::Length(_) => f.write_str("length"),
        }
    }
}
