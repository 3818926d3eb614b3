//! Grids of cells, and the geometry that mazes and blobs share.

use std::ops::{Index, IndexMut};

use crate::contract::{self, GridInstance, Instance};
use crate::sheet::GridRow;
use crate::text::count;

/// Row and column, from 0.
pub type Cell = [usize; 2];

/// A row and a column that may lie outside the grid.
pub type Position = [isize; 2];

/// A change of row and of column.
pub type Step = [isize; 2];

pub const RIGHT: Step = [0, 1];
pub const DOWN: Step = [1, 0];
pub const LEFT: Step = [0, -1];
pub const UP: Step = [-1, 0];
pub const SIDES: [Step; 4] = [RIGHT, DOWN, LEFT, UP];
pub const SIDES_AND_CORNERS: [Step; 8] = [RIGHT, DOWN, LEFT, UP, [1, 1], [1, -1], [-1, -1], [-1, 1]];

/// `up`, `down and left`.
pub fn step_name(step: Step) -> &'static str {
    const NAMES: [[&str; 3]; 3] = [
        ["up and left", "up", "up and right"],
        ["left", "nowhere", "right"],
        ["down and left", "down", "down and right"],
    ];
    NAMES[(step[0].signum() + 1) as usize][(step[1].signum() + 1) as usize]
}

/// The 24 orders in which a search can try the four sides, the reference's first.
pub fn orders() -> impl Iterator<Item = [Step; 4]> {
    (0..24).map(|number| {
        let mut order = SIDES;
        order[..=number / 6].rotate_right(1);
        order[1..=1 + number / 2 % 3].rotate_right(1);
        order[2..=2 + number % 2].rotate_right(1);
        order
    })
}

/// A rectangle of cells.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    pub height: usize,
    pub width: usize,
    /// Row by row.
    pub cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn size(&self) -> [usize; 2] {
        [self.height, self.width]
    }

    pub fn from_fn(height: usize, width: usize, value: impl FnMut(Cell) -> T) -> Self {
        Self { height, width, cells: places(height, width).map(value).collect() }
    }
}

impl<T: Copy> Grid<T> {
    pub fn filled(height: usize, width: usize, value: T) -> Self {
        Self { height, width, cells: vec![value; height * width] }
    }

    /// Reads each cell with `read`. `allowed` tells the author of a bad cell what to write.
    pub fn parse(rows: &[GridRow], allowed: &str, read: impl Fn(&str) -> Option<T>) -> Result<Self, String> {
        let width = rows.first().map_or(0, Vec::len);
        if width == 0 {
            return Err(format!("there is no grid; write one row a line, using {allowed}"));
        }
        let mut cells = Vec::new();
        for (number, row) in (1..).zip(rows) {
            for (column, cell) in (1..).zip(row) {
                cells.push(read(cell).ok_or_else(|| {
                    let cell = crate::text::visible(&crate::text::clip(cell, 20));
                    format!("row {number}, column {column} holds \"{cell}\"; use only {allowed}")
                })?);
            }
            if row.len() != width {
                let found = count(row.len(), "cell");
                return Err(format!(
                    "row {number} has {found} but row 1 has {width}; make all rows one length"
                ));
            }
        }
        Ok(Self { height: rows.len(), width, cells })
    }

    /// A grid of the same size, with `value` in every cell.
    pub fn same_size<U: Copy>(&self, value: U) -> Grid<U> {
        Grid::filled(self.height, self.width, value)
    }

    /// The grid in the contract's terms.
    pub fn instance(&self, connectivity: usize, kind: impl Fn(Cell) -> contract::Cell) -> Instance {
        let row = |row| (0..self.width).map(|column| kind([row, column])).collect();
        Instance::Grid(GridInstance { rows: (0..self.height).map(row).collect(), connectivity })
    }

    /// A copy of this size, at least the grid's own, with `filler` in the new rows and columns at the end.
    pub fn padded(&self, [height, width]: [usize; 2], filler: T) -> Self {
        let is_inside = |[row, column]: Cell| row < self.height && column < self.width;
        Self::from_fn(height, width, |cell| if is_inside(cell) { self[cell] } else { filler })
    }

    /// Every cell's position, row by row.
    pub fn places(&self) -> impl Iterator<Item = Cell> + use<T> {
        places(self.height, self.width)
    }

    /// The cell one step on, unless that is over the edge.
    pub fn step(&self, [row, column]: Cell, [down, right]: Step) -> Option<Cell> {
        let (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
        (row < self.height && column < self.width).then_some([row, column])
    }

    /// The cells that share a side with this one.
    pub fn beside(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        SIDES.into_iter().filter_map(move |step| self.step(cell, step))
    }

    pub fn on_border(&self, [row, column]: Cell) -> bool {
        row == 0 || column == 0 || row + 1 == self.height || column + 1 == self.width
    }

    /// One line a row, with `between` between the cells.
    pub fn draw(&self, between: &str, symbol: impl Fn(Cell) -> char) -> String {
        let mut text = String::with_capacity(self.cells.len() * (1 + between.len()) + self.height);
        for cell in self.places() {
            text.push(symbol(cell));
            text.push_str(if cell[1] + 1 == self.width { "\n" } else { between });
        }
        text
    }

    /// Copies with a band of rows or of columns taken out, the widest bands first.
    pub fn cuts(&self) -> Vec<Self> {
        let mut cuts = Vec::new();
        for axis in 0..2 {
            let length = [self.height, self.width][axis];
            let mut band = length / 2;
            // A huge grid is first cut coarsely; the finer cuts come once it is smaller.
            while band > 0 && length / band <= 32 {
                for first in (0..=length - band).rev().step_by(band) {
                    let mut size = [self.height, self.width];
                    size[axis] -= band;
                    cuts.push(Self::from_fn(size[0], size[1], |mut cell| {
                        cell[axis] += if cell[axis] >= first { band } else { 0 };
                        self[cell]
                    }));
                }
                band = if band == 1 { 0 } else { band.div_ceil(2) };
            }
        }
        cuts.sort_by_key(|cut| cut.cells.len());
        cuts
    }

    /// Square copies of a square grid, with as many rows as columns taken out, the smallest first.
    pub fn square_cuts(&self) -> Vec<Self> {
        let mut cuts = Vec::new();
        for band in
            std::iter::successors(Some(self.height / 2), |band| Some(band / 2)).take_while(|&band| band > 0)
        {
            let side = self.height - band;
            // At either edge, just inside it, or in the middle.
            let mut firsts = vec![side, side - 1, side / 2, 1, 0];
            firsts.dedup();
            for first in firsts.iter().flat_map(|&row| firsts.iter().map(move |&column| [row, column])) {
                let source = |cell: Cell| {
                    [0, 1].map(|axis| cell[axis] + if cell[axis] >= first[axis] { band } else { 0 })
                };
                cuts.push(Self::from_fn(side, side, |cell| self[source(cell)]));
            }
        }
        cuts
    }
}

/// A case that is a grid, as text with one character for each cell.
pub fn written(instance: &Instance, symbol: impl Fn(contract::Cell) -> char) -> String {
    let Instance::Grid(grid) = instance else { return String::new() };
    let line =
        |row: &Vec<contract::Cell>| row.iter().map(|&cell| symbol(cell)).chain(['\n']).collect::<String>();
    grid.rows.iter().map(line).collect()
}

fn places(height: usize, width: usize) -> impl Iterator<Item = Cell> {
    (0..height * width).map(move |at| [at / width, at % width])
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, [row, column]: Cell) -> &T {
        &self.cells[row * self.width + column]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, [row, column]: Cell) -> &mut T {
        &mut self.cells[row * self.width + column]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_orders_are_all_different() {
        let all: std::collections::HashSet<_> = orders().collect();
        assert_eq!((all.len(), orders().next()), (24, Some(SIDES)));
    }
}
