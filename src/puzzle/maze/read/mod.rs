//! Finding the path in a program's output, in one dialect for all of its cases.

mod coordinates;
mod directions;
mod drawing;
mod layout;
mod lines;
mod vocabulary;

use std::cell::OnceCell;

use self::coordinates::{CellsDialect, Pairs};
use self::directions::{Moves, MovesDialect};
use self::drawing::{Drawings, DrawnDialect};
use self::lines::Line;
use super::walk::{Fault, Route};
use super::{Maze, MazeGrid};
use crate::puzzle::grid::Cell;

/// One case's output. Each form of answer is looked for only when a dialect asks for it.
pub struct Output<'a> {
    pub maze: &'a Maze,
    pub plan: MazeGrid,
    pub fewest_steps: Option<usize>,
    pub text: &'a str,
    lines: Vec<Line<'a>>,
    drawings: OnceCell<Drawings>,
    pairs: OnceCell<Pairs>,
    moves: OnceCell<Moves>,
}

impl<'a> Output<'a> {
    pub fn new(maze: &'a Maze, input: &str, text: &'a str) -> Self {
        let plan = maze.plan(input);
        let lines = lines::of(text, plan.open.cells.len());
        let (drawings, pairs, moves) = Default::default();
        Self { maze, fewest_steps: plan.fewest_steps(), plan, text, lines, drawings, pairs, moves }
    }

    fn drawings(&self) -> &Drawings {
        self.drawings.get_or_init(|| Drawings::find(&self.plan, self.maze.symbols, &self.lines))
    }

    fn pairs(&self) -> &Pairs {
        self.pairs.get_or_init(|| Pairs::find(&self.lines))
    }

    fn moves(&self) -> &Moves {
        self.moves.get_or_init(|| Moves::find(&self.lines))
    }

    pub fn shows_the_maze(&self) -> bool {
        self.drawings().last.is_some()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Drawn(DrawnDialect),
    Listed(CellsDialect),
    Steered(MovesDialect),
}

impl Dialect {
    /// The dialect in which most of the outputs make sense. Of equals, the most usual.
    pub fn settle(maze: &Maze, outputs: &[&Output]) -> Self {
        let solvable = outputs.iter().filter(|output| output.fewest_steps.is_some()).count();
        let usual = Self::Drawn(DrawnDialect::with(maze.symbols.path));
        let drawn = std::iter::once_with(|| drawing::markings(outputs)).flatten().map(Self::Drawn);
        let listed = coordinates::cells_dialects().map(Self::Listed);
        let steered =
            std::iter::once_with(|| directions::moves_dialects(outputs)).flatten().map(Self::Steered);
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
        let drawn_last = |output: &&&Output| {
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
            Self::Drawn(marking) => marking.is_far_fetched,
            Self::Listed(listing) => listing.is_far_fetched(),
            Self::Steered(_) => false,
        }
    }

    fn merit(self, outputs: &[&Output]) -> Merit {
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
    pub fn route(self, output: &Output) -> Option<Route> {
        let mut route = match self {
            Self::Drawn(marking) => marking.route(output),
            Self::Listed(listing) => listing.route(&output.plan, output.pairs()),
            Self::Steered(steering) => steering.route(&output.plan, output.moves()),
        }?;
        let steps = if route.ordered { route.cells.len() - 1 } else { route.cells.len() + 1 };
        if let Some(fewest) = output.fewest_steps.filter(|&fewest| output.maze.shortest && steps > fewest) {
            route.fault = route
                .fault
                .filter(|&fault| fault != Fault::Unsettled)
                .or(Some(Fault::TooLong { steps, fewest }));
        }
        Some(route)
    }

    /// A cell as the program's author would name it.
    pub fn name(self, cell: Cell) -> String {
        match self {
            Self::Listed(listing) => listing.name(cell),
            _ => format!("row {}, column {}", cell[0] + 1, cell[1] + 1),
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
