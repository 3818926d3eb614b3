//! Reading a path that a function marked on a grid: on the maze itself, or on a mask of its size.

use std::collections::BTreeMap;

use crate::contract::{self, Cells, Contract};
use crate::puzzle::grid::{Cell, Grid};
use crate::puzzle::maze::check::{Fault, marks};
use crate::puzzle::maze::problem::MazeGrid;
use crate::puzzle::values::symbol;

/// A maze, and the grid that a function gave for it.
pub type MarkedMaze<'a> = (&'a MazeGrid, Grid<String>);

/// Which cells of a submission's grids are its path.
pub enum PathMarks {
    /// Those that have become one of these symbols. `cells` says what they were.
    OnTheMaze { symbols: Vec<String>, cells: Cells },
    /// Those that hold this symbol or, with none, anything.
    OnAMask(Option<String>),
}

impl PathMarks {
    /// `is_mask` is `None` for a returned grid, which may be either kind.
    pub fn settle(grids: &[MarkedMaze], is_mask: Option<bool>, contract: &Contract) -> Self {
        let path = contract.cells.get(contract::Cell::Path).map(symbol);
        if is_mask.unwrap_or_else(|| are_masks(grids, &contract.cells)) {
            // A path's symbol that no mask holds was meant for the maze itself.
            let is_used = |path: &String| grids.iter().any(|(_, grid)| grid.cells.contains(path));
            return Self::OnAMask(path.filter(|path| !is_unset(path) && is_used(path)));
        }
        let symbols = match path {
            Some(path) if contract.has_default_call => vec![path, "*".to_owned()],
            Some(path) => vec![path],
            None => Vec::from_iter(new_symbol(grids, &contract.cells)),
        };
        Self::OnTheMaze { symbols, cells: contract.cells.clone() }
    }

    /// The marked cells, without the start and the finish.
    pub fn cells(&self, maze: &MazeGrid, grid: &Grid<String>) -> Vec<Cell> {
        let is_marked = |cell: Cell| match self {
            Self::OnTheMaze { symbols, cells } => {
                symbols.contains(&grid[cell]) && grid[cell] != symbol(&cells.value(maze.kind_of(cell)))
            }
            Self::OnAMask(Some(mark)) => grid[cell] == *mark,
            Self::OnAMask(None) => !is_unset(&grid[cell]),
        };
        maze.open.places().filter(|&cell| !maze.is_end(cell) && is_marked(cell)).collect()
    }
}

fn is_unset(symbol: &str) -> bool {
    matches!(symbol, "0" | "\0" | "" | " " | "null")
}

/// Whether the grids are fresh ones, in which the walls do not show.
fn are_masks(grids: &[MarkedMaze], cells: &Cells) -> bool {
    if is_unset(&symbol(&cells.value(contract::Cell::Wall))) {
        // A copy of the maze has the same zeros as a mask, so only a third symbol tells them apart.
        let mut symbols = grids.iter().flat_map(|(_, grid)| &grid.cells);
        return symbols.all(|symbol| symbol == "0" || symbol == "1");
    }
    let (mut walls, mut unset) = (0, 0);
    for (maze, grid) in grids {
        for cell in maze.open.places().filter(|&cell| !maze.open[cell]) {
            walls += 1;
            unset += usize::from(is_unset(&grid[cell]));
        }
    }
    unset * 2 > walls
}

/// Of the symbols that no maze had, the one that most often runs from the start to the finish. A mark for
/// dead ends does not, and whether the marks make a right path plays no part.
fn new_symbol(grids: &[MarkedMaze], cells: &Cells) -> Option<String> {
    let old: Vec<String> = cells.0.values().map(symbol).collect();
    // In how many grids it joins the ends, and how many ends it touches.
    let mut supports: BTreeMap<&String, (usize, usize)> = BTreeMap::new();
    for (maze, grid) in grids {
        let mut bearers: BTreeMap<&String, Vec<Cell>> = BTreeMap::new();
        for cell in maze.open.places().filter(|&cell| !maze.is_end(cell) && !old.contains(&grid[cell])) {
            bearers.entry(&grid[cell]).or_default().push(cell);
        }
        for (mark, marked) in bearers {
            let (joins, touches) = support(maze, &marked);
            let (joined, touched) = supports.entry(mark).or_default();
            (*joined, *touched) = (*joined + joins, *touched + touches);
        }
    }
    supports.into_iter().max_by_key(|&(_, support)| support).map(|(mark, _)| mark.clone())
}

/// 2 if the marks join the start to the finish, or 1 if only by an unfair step, and how many of the two they
/// touch.
pub fn support(maze: &MazeGrid, marked: &[Cell]) -> (usize, usize) {
    let touches = |end: &&Cell| maze.open.beside(**end).any(|cell| marked.contains(&cell));
    let joins =
        marks::first_break(maze, marked).map_or(2, |fault| usize::from(!matches!(fault, Fault::Stops(_))));
    (joins, [maze.start, maze.finish].iter().filter(touches).count())
}
