//! A maze's walls, start and finish, whichever symbols it is drawn in.

mod input;
mod symbols;

pub use input::parse;
pub use symbols::Symbols;

use crate::contract;
use crate::puzzle::Promises;
use crate::puzzle::grid::{Cell, Grid, Step};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct MazeGrid {
    /// `false` for a wall.
    pub open: Grid<bool>,
    pub start: Cell,
    pub finish: Cell,
}

impl MazeGrid {
    /// Reads a stored input.
    pub fn read(input: &str, symbols: Symbols) -> Self {
        let width = input.lines().next().map_or(0, str::len).max(1);
        let mut cells: Vec<char> = input.lines().flat_map(str::chars).collect();
        let height = cells.len().div_ceil(width).max(1);
        cells.resize(height * width, symbols.wall);
        let find = |symbol| {
            cells.iter().position(|&cell| cell == symbol).map_or([0, 0], |at| [at / width, at % width])
        };
        let open = Grid { height, width, cells: cells.iter().map(|&cell| cell != symbols.wall).collect() };
        Self { open, start: find(symbols.start), finish: find(symbols.finish) }
    }

    /// The maze with `mark`'s symbol, where it gives one, on any cell but the start and the finish.
    pub fn draw(&self, symbols: Symbols, mark: impl Fn(Cell) -> Option<char>) -> String {
        self.open.draw("", |cell| match cell {
            _ if cell == self.start => symbols.start,
            _ if cell == self.finish => symbols.finish,
            _ => mark(cell).unwrap_or(if self.open[cell] { symbols.open } else { symbols.wall }),
        })
    }

    /// The cell one step on, unless it is a wall or over the edge.
    pub fn step(&self, cell: Cell, step: Step) -> Option<Cell> {
        self.open.step(cell, step).filter(|&next| self.open[next])
    }

    pub fn is_end(&self, cell: Cell) -> bool {
        cell == self.start || cell == self.finish
    }

    /// Whether the path is a single step, which leaves nothing to mark.
    pub fn ends_touch(&self) -> bool {
        self.open.beside(self.start).any(|cell| cell == self.finish)
    }

    pub fn is_walled_in(&self) -> bool {
        self.open.places().all(|cell| !(self.open[cell] && self.open.on_border(cell)))
    }

    pub fn kind_of(&self, cell: Cell) -> contract::Cell {
        match cell {
            _ if cell == self.start => contract::Cell::Start,
            _ if cell == self.finish => contract::Cell::Finish,
            _ if self.open[cell] => contract::Cell::Open,
            _ => contract::Cell::Wall,
        }
    }

    /// The cells that can be reached from the start.
    pub fn reachable(&self) -> Grid<bool> {
        let mut reached = self.open.same_size(false);
        let mut pending = vec![self.start];
        while let Some(cell) = pending.pop() {
            if self.open[cell] && !std::mem::replace(&mut reached[cell], true) {
                pending.extend(self.open.beside(cell));
            }
        }
        reached
    }

    pub fn has_path(&self) -> bool {
        self.reachable()[self.finish]
    }

    /// The maze with a border and padding where the promises call for them, if it then keeps them all.
    pub fn adapted(&self, promises: &Promises) -> Option<Self> {
        let needs_border = promises.border && !self.is_walled_in();
        let maze = if needs_border { self.with_border().padded(promises) } else { self.padded(promises) };
        (promises.check_size(maze.open.size()).is_ok() && maze.check(promises).is_ok()).then_some(maze)
    }

    /// Every promise that the maze does not keep. Where its corners are depends on those that are `made`.
    pub fn breaks(&self, made: &Promises) -> Promises {
        Promises {
            border: !self.is_walled_in(),
            corners: [self.start, self.finish] != corners(self.open.size(), made),
            square: self.open.height != self.open.width,
            solvable: !self.has_path(),
            ..Promises::NONE
        }
    }

    pub fn with_border(&self) -> Self {
        let inner = |cell: Cell| self.open.step(cell, [-1, -1]).is_some_and(|cell| self.open[cell]);
        let open = Grid::from_fn(self.open.height + 2, self.open.width + 2, inner);
        Self { open, start: self.start.map(|index| index + 1), finish: self.finish.map(|index| index + 1) }
    }

    fn padded(&self, promises: &Promises) -> Self {
        Self { open: self.open.padded(promises.padded_size(self.open.size()), false), ..*self }
    }

    /// The error names the first promise that the maze breaks, other than by its size, and the fix.
    fn check(&self, promises: &Promises) -> Result<(), String> {
        let named = |[row, column]: Cell| format!("row {}, column {}", row + 1, column + 1);
        let is_gap = |&cell: &Cell| self.open[cell] && self.open.on_border(cell);
        if promises.border
            && let Some(gap) = self.open.places().find(is_gap)
        {
            return Err(format!(
                "{} is open, but puzzle.border promises a wall all round; add one",
                named(gap)
            ));
        }
        let corners = corners(self.open.size(), promises);
        if promises.corners && [self.start, self.finish] != corners {
            let [start, finish] = corners.map(named);
            return Err(format!(
                "puzzle.ends promises the start at {start} and the finish at {finish}; move them there"
            ));
        }
        if promises.solvable && !self.has_path() {
            return Err(
                "the maze has no path, but puzzle.solvable promises one; open a way through".to_owned()
            );
        }
        Ok(())
    }
}

/// The top left and bottom right cells, inside the border if there is one.
fn corners(size: [usize; 2], promises: &Promises) -> [Cell; 2] {
    let border = usize::from(promises.border);
    [size.map(|length| border.min(length - 1)), size.map(|length| length.saturating_sub(1 + border))]
}
