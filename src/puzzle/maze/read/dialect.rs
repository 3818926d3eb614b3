//! The ways in which a path can be printed, and the choice of one for a submission.

use super::CellNames;
use super::coordinates::{self, CellsDialect};
use super::directions::{self, MovesDialect};
use super::drawing::{self, DrawnDialect};
use super::output::MazeOutput;
use crate::puzzle::maze::check::{Fault, Route};
use crate::puzzle::maze::problem::Symbols;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Drawn(DrawnDialect),
    Listed(CellsDialect),
    Steered(MovesDialect),
}

impl Dialect {
    /// The dialect in which most of the outputs make sense. Of equals, the most usual.
    pub fn settle(symbols: Symbols, outputs: &[&MazeOutput]) -> Self {
        let solvable = outputs.iter().filter(|output| output.fewest_steps.is_some()).count();
        let usual = Self::Drawn(DrawnDialect::with(symbols.path));
        let drawn = std::iter::once_with(|| {
            let drawings: Vec<_> = outputs.iter().map(|output| output.drawings()).collect();
            drawing::drawn_dialects(&drawings, symbols)
        })
        .flatten()
        .map(Self::Drawn);
        let listed = coordinates::cells_dialects().map(Self::Listed);
        let steered = std::iter::once_with(|| {
            let moves: Vec<_> = outputs.iter().map(|output| output.moves()).collect();
            directions::moves_dialects(&moves)
        })
        .flatten()
        .map(Self::Steered);
        let (mut best, mut best_drawn) = ((Merit::default(), usual), (Merit::default(), usual));
        for dialect in [usual].into_iter().chain(drawn).chain(listed).chain(steered) {
            let merit = dialect.merit(outputs);
            if dialect.is_far_fetched() && merit.right * 2 <= solvable {
                continue;
            }
            if merit > best.0 {
                best = (merit, dialect);
            }
            if matches!(dialect, Self::Drawn(_)) {
                best_drawn = best;
            }
            if solvable > 0 && merit.right == solvable {
                break;
            }
        }
        // The last answer counts: a list does not make up for a wrong drawing of the path after it.
        let drawn_last = |output: &&&MazeOutput| {
            let line =
                |dialect: Self| dialect.route(output).filter(|route| route.complete).map(|route| route.line);
            matches!((line(best.1), line(usual)), (Some(list), Some(drawing)) if list < drawing)
                && output.drawings().last.as_ref().is_some_and(|drawing| !drawing.shows_the_search)
        };
        let is_drawn = matches!(best.1, Self::Drawn(_));
        if !is_drawn && outputs.iter().filter(drawn_last).count() * 2 > solvable {
            best_drawn.1
        } else {
            best.1
        }
    }

    /// Whether it could make a path out of something else, and so must fit most cases to be believed.
    fn is_far_fetched(self) -> bool {
        match self {
            Self::Drawn(dialect) => dialect.is_far_fetched,
            Self::Listed(dialect) => dialect.is_far_fetched(),
            Self::Steered(_) => false,
        }
    }

    fn merit(self, outputs: &[&MazeOutput]) -> Merit {
        let mut merit = Merit::default();
        for route in outputs.iter().filter_map(|output| self.route(output)) {
            let right = matches!(route.fault, None | Some(Fault::TooLong { .. }));
            merit.right += usize::from(right);
            merit.plausible += match route.fault {
                _ if right => 0,
                Some(Fault::WrongStart) => 1,
                _ => 2 + 2 * usize::from(route.complete) + usize::from(route.cells.len() > 2),
            };
        }
        merit.plausible += 10 * merit.right;
        merit
    }

    /// The path that the output gives in this dialect, checked.
    pub fn route(self, output: &MazeOutput) -> Option<Route> {
        let route = match self {
            Self::Drawn(dialect) => dialect.route(&output.maze, output.drawings()),
            Self::Listed(dialect) => dialect.route(&output.maze, output.pairs()),
            Self::Steered(dialect) => dialect.route(&output.maze, output.moves()),
        }?;
        Some(output.hold_to_length(route))
    }

    pub fn cell_names(self) -> CellNames {
        match self {
            Self::Listed(dialect) => dialect.cell_names(),
            _ => CellNames::Words,
        }
    }
}

/// How well a dialect fits a submission.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// Wrong paths count too, or a lucky case or two could hide what the program means.
    plausible: usize,
    right: usize,
}
