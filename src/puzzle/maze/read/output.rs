//! One case's output, beside its maze.

use std::cell::OnceCell;

use super::coordinates::Pairs;
use super::directions::Moves;
use super::drawing::Drawings;
use super::lines::{self, OutputLine};
use crate::puzzle::maze::Maze;
use crate::puzzle::maze::check::{Fault, Route};
use crate::puzzle::maze::problem::{MazeGrid, Symbols};
use crate::puzzle::maze::solve;

/// Each form of answer is looked for only when a dialect asks for it.
pub struct MazeOutput<'a> {
    pub rules: &'a Maze,
    /// As the program was given them.
    pub symbols: Symbols,
    pub maze: MazeGrid,
    pub fewest_steps: Option<usize>,
    pub text: &'a str,
    lines: Vec<OutputLine<'a>>,
    drawings: OnceCell<Drawings>,
    pairs: OnceCell<Pairs>,
    moves: OnceCell<Moves>,
}

impl<'a> MazeOutput<'a> {
    pub fn new(rules: &'a Maze, symbols: Symbols, input: &str, text: &'a str) -> Self {
        let maze = rules.read(input);
        let lines = lines::of(text, maze.open.cells.len());
        let (drawings, pairs, moves) = Default::default();
        Self {
            rules,
            symbols,
            fewest_steps: solve::fewest_steps(&maze),
            maze,
            text,
            lines,
            drawings,
            pairs,
            moves,
        }
    }

    pub(super) fn drawings(&self) -> &Drawings {
        self.drawings.get_or_init(|| Drawings::find(&self.maze, self.symbols, &self.lines))
    }

    pub(super) fn pairs(&self) -> &Pairs {
        self.pairs.get_or_init(|| Pairs::find(&self.lines))
    }

    pub(super) fn moves(&self) -> &Moves {
        self.moves.get_or_init(|| Moves::find(&self.lines))
    }

    pub(super) fn shows_the_maze(&self) -> bool {
        self.drawings().last.is_some()
    }

    /// Where only a shortest path will do, faults one that is longer and has no other fault.
    pub(super) fn hold_to_length(&self, mut route: Route) -> Route {
        let steps = if route.ordered { route.cells.len() - 1 } else { route.cells.len() + 1 };
        if let Some(fewest) = self.fewest_steps.filter(|&fewest| self.rules.shortest && steps > fewest)
            && matches!(route.fault, None | Some(Fault::Unsettled))
        {
            route.fault = Some(Fault::TooLong { steps, fewest });
        }
        route
    }
}
