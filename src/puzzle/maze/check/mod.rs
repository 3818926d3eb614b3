//! Whether a path obeys the rules. `walk` checks one that is given in order, and `marks` one that is not.

pub mod marks;
pub mod walk;

use crate::model::FaultKind;
use crate::puzzle::grid::Cell;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Wall(Cell),
    /// From this cell.
    OffEdge(Cell),
    /// One of a set of cells is not in the maze.
    Outside,
    Wraps(Cell, Cell),
    Diagonal(Cell, Cell),
    Jump(Cell, Cell),
    /// The path reaches this cell, and no further.
    Stops(Cell),
    WrongStart,
    Revisit(Cell),
    PastFinish,
    /// This cell is given as part of the path, but leads nowhere.
    DeadEnd(Cell),
    /// The marks join the start to the finish, but no one walk passes through them all.
    Tangle,
    TooLong {
        steps: usize,
        fewest: usize,
    },
    /// The search for a walk through the marks ran out of budget.
    Unsettled,
}

/// A path as a program gave it.
#[derive(Debug, Clone)]
pub struct Route {
    /// In order and up to the fault if `ordered`; otherwise the marked cells.
    pub cells: Vec<Cell>,
    pub ordered: bool,
    pub fault: Option<Fault>,
    /// Whether it gets from the start to the finish, by fair means or not.
    pub complete: bool,
    /// Its line of output, or that of its faulty step.
    pub line: usize,
}

impl Route {
    /// Whether fair steps join the start to the finish, whatever else is marked.
    pub fn joins_the_ends(&self) -> bool {
        self.complete && matches!(self.fault, None | Some(Fault::DeadEnd(_) | Fault::Tangle))
    }
}

impl Fault {
    pub fn kind(self) -> FaultKind {
        match self {
            Self::Wall(_) => FaultKind::ThroughWall,
            Self::OffEdge(_) | Self::Outside => FaultKind::OffEdge,
            Self::Wraps(..) => FaultKind::WrapsEdge,
            Self::Diagonal(..) => FaultKind::Diagonal,
            Self::Jump(..) | Self::Stops(_) => FaultKind::Gap,
            Self::WrongStart => FaultKind::WrongStart,
            Self::Revisit(_) => FaultKind::Revisit,
            Self::PastFinish => FaultKind::PastFinish,
            Self::DeadEnd(_) | Self::Tangle => FaultKind::DeadEnd,
            Self::TooLong { .. } => FaultKind::TooLong,
            Self::Unsettled => FaultKind::Unsettled,
        }
    }

    /// The cells to point at.
    pub fn cells(self) -> Vec<Cell> {
        match self {
            Self::Wall(cell)
            | Self::OffEdge(cell)
            | Self::Stops(cell)
            | Self::Revisit(cell)
            | Self::DeadEnd(cell) => vec![cell],
            Self::Wraps(from, to) | Self::Diagonal(from, to) | Self::Jump(from, to) => vec![from, to],
            _ => Vec::new(),
        }
    }
}
