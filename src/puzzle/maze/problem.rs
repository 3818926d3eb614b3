//! A maze's walls, start and finish, whichever symbols it is drawn in.

use super::Symbols;
use crate::puzzle::grid::{Cell, Grid, Step};
use crate::sheet::{self, GridRow};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct MazeGrid {
    /// `false` for a wall.
    pub open: Grid<bool>,
    pub start: Cell,
    pub finish: Cell,
}

impl MazeGrid {
    /// Reads a tidy input.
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

    /// The length of a shortest path, if there is a path.
    pub fn fewest_steps(&self) -> Option<usize> {
        super::solve::breadth_first(self).1.map(|path| path.len() - 1)
    }
}

/// Where open cells are left empty, an empty row above or below the maze may be a corridor or a spreadsheet's
/// leftover. Beyond a solid wall it is a leftover; elsewhere only the author knows.
fn without_empty_edges(mut rows: Vec<GridRow>, symbols: Symbols) -> Result<Vec<GridRow>, String> {
    let is_filled = |row: &GridRow| !sheet::is_empty_row(row);
    let (Some(first), Some(last)) = (rows.iter().position(is_filled), rows.iter().rposition(is_filled))
    else {
        return Ok(rows);
    };
    let is_solid = |row: &GridRow| row.iter().all(|cell| cell.chars().eq([symbols.wall]));
    let above = (first > 0 && !is_solid(&rows[first])).then_some(first);
    let below = (last + 1 < rows.len() && !is_solid(&rows[last])).then_some(last + 2);
    if let Some(row) = above.or(below) {
        let open = symbols.open;
        return Err(format!(
            "row {row} is empty; delete it or, if it is a corridor, write \"{open}\" in its cells"
        ));
    }
    Ok(rows.drain(first..=last).collect())
}

pub fn normalize(input: &str, symbols: Symbols) -> Result<String, String> {
    let Symbols { wall, open, start, finish, .. } = symbols;
    let known = [wall, open, start, finish];
    let allowed = format!("\"{wall}\" for a wall, \"{open}\" for an open cell, \"{start}\" and \"{finish}\"");
    // Where a space or a comma is one of the symbols, it does not part the cells.
    let is_packed = input.chars().all(|c| c == '\n' || known.contains(&c)) && input.is_ascii();
    let mut rows = if is_packed {
        let lines = input.lines().filter(|line| !line.is_empty());
        lines.map(|line| (0..line.len()).map(|at| line[at..=at].into()).collect()).collect()
    } else {
        without_empty_edges(sheet::grid(input, &[&open.to_string()])?, symbols)?
    };
    if open == ' ' {
        // Editors trim the spaces that end a line.
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        rows.iter_mut().for_each(|row| row.resize(width, "".into()));
    }
    let maze = Grid::parse(&rows, &allowed, |cell| match cell.as_bytes() {
        [] => Some(open),
        &[symbol] => known.into_iter().find(|&known| known == char::from(symbol)),
        _ => None,
    })?;
    for (symbol, name) in [(start, "start"), (finish, "finish")] {
        let mut found = maze.places().filter(|&cell| maze[cell] == symbol);
        match (found.next(), found.next()) {
            (None, _) => return Err(format!("no row has a {name}; mark one cell \"{symbol}\"")),
            (_, Some([row, _])) => {
                return Err(format!("row {} has a second {name}; keep only one \"{symbol}\"", row + 1));
            }
            _ => {}
        }
    }
    Ok(maze.draw("", |cell| maze[cell]))
}
