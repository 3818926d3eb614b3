//! The usual hint for each of a maze's mistakes.

use crate::model::Mistake;
use crate::puzzle::mistake::MistakeKind;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hint(MistakeKind, &'static str);

impl Hint {
    pub fn mistake(self) -> Mistake {
        self.0.with_hint(self.1)
    }
}

pub const THROUGH_WALL: Hint = Hint(
    MistakeKind::ThroughWall,
    "Your search steps onto walls. Is each cell tested for a wall before it is entered?",
);

pub const GAP: Hint = Hint(
    MistakeKind::Gap,
    "Your path has cells missing. Is every cell on the way recorded, whichever way the search left it?",
);

pub const DIAGONAL: Hint = Hint(
    MistakeKind::Diagonal,
    "Your search takes diagonal steps. A step changes the row or the column, never both.",
);

pub const DEAD_ENDS_MARKED: Hint = Hint(
    MistakeKind::DeadEndsMarked,
    "Cells that your search tried and gave up are still part of your path. What happens to a cell when no \
     direction from it works?",
);

pub const WRAPS_EDGE: Hint = Hint(
    MistakeKind::WrapsEdge,
    "Your search runs off one edge of the maze and comes back at the opposite one. Test all four limits, \
     the lower ones too.",
);

pub const OFF_EDGE: Hint = Hint(
    MistakeKind::OffEdge,
    "Your search looks at cells beyond the edge of the maze, which need not have a wall round it. Test \
     all four limits before using a row and column.",
);

pub const OFF_EDGE_OR_SPACES: Hint = Hint(
    MistakeKind::OffEdge,
    "Your program goes wrong on mazes that have no wall round them. Does your search test all four limits \
     before it uses a row and column, and are the spaces at the ends of a row kept when the maze is read?",
);

pub const NO_VISITED_MARK: Hint = Hint(
    MistakeKind::NoVisitedMark,
    "Your search enters cells that it is already on. Is every cell, the start too, marked before its \
     neighbours are tried, and is that mark tested?",
);

pub const REENTERS_START: Hint = Hint(
    MistakeKind::NoVisitedMark,
    "Your search steps back onto the start and sets out again, so its first try stays in your path. What \
     keeps it from entering the start a second time?",
);

pub const NO_BASE_CASE: Hint = Hint(
    MistakeKind::NoBaseCase,
    "Your search never stops. Which cells should make it return at once, and does each call move to \
     another cell?",
);

pub const RESULT_DROPPED: Hint = Hint(
    MistakeKind::ResultDropped,
    "Your search never reports that it reached the finish. Does it test for the finish, and does each \
     call pass a success back to its caller?",
);

pub const ASSUMES_SQUARE: Hint = Hint(
    MistakeKind::AssumesSquare,
    "Your program goes wrong only when the maze is not square. Check each place that uses the number of \
     rows or the number of columns.",
);

pub const IGNORES_INPUT: Hint = Hint(
    MistakeKind::IgnoresInput,
    "Your program gives the same answer for every maze. Does it solve the maze that it is given?",
);
