//! A grid of filled and empty cells, and which of them join.

use crate::puzzle::Promises;
use crate::puzzle::grid::{Grid, SIDES, SIDES_AND_CORNERS, Step};
use crate::sheet;

/// `true` for a filled cell.
pub type BlobGrid = Grid<bool>;

/// Which neighbours of a cell belong to its blob.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Connectivity {
    #[default]
    Four,
    Eight,
}

impl Connectivity {
    pub(super) fn steps(self) -> &'static [Step] {
        match self {
            Self::Four => &SIDES,
            Self::Eight => &SIDES_AND_CORNERS,
        }
    }

    pub(super) fn number(self) -> usize {
        self.steps().len()
    }

    pub(super) fn other(self) -> Self {
        match self {
            Self::Four => Self::Eight,
            Self::Eight => Self::Four,
        }
    }

    pub(super) fn sentence(self) -> &'static str {
        match self {
            Self::Four => "Cells join by a side, not by a corner.",
            Self::Eight => "Cells join by a side or by a corner.",
        }
    }
}

/// Reads a stored input.
pub fn read(input: &str) -> BlobGrid {
    let height = input.lines().count().max(1);
    let cells: Vec<bool> = input.bytes().filter(u8::is_ascii_digit).map(|digit| digit == b'1').collect();
    Grid { height, width: cells.len() / height, cells }
}

/// The stored form.
pub fn write(grid: &BlobGrid) -> String {
    grid.draw(" ", |cell| if grid[cell] { '1' } else { '0' })
}

/// Reads a grid as people save it, and holds it to the promises.
pub fn parse(text: &str, promises: &Promises) -> Result<BlobGrid, String> {
    let grid = Grid::parse(&sheet::grid(text, &["0", "."])?, "0 and 1", is_filled)?;
    promises.check_size(grid.size())?;
    Ok(grid.padded(promises.padded_size(grid.size()), false))
}

/// A spreadsheet may save 1 as `1.0`.
fn is_filled(cell: &str) -> Option<bool> {
    let number = if matches!(cell, "." | "") { 0.0 } else { cell.parse::<f64>().ok()? };
    (number == 0.0 || number == 1.0).then_some(number == 1.0)
}

/// The grid with empty cells added where the promises call for them, unless it is then too large.
pub fn adapted(grid: &BlobGrid, promises: &Promises) -> Option<BlobGrid> {
    let grid = grid.padded(promises.padded_size(grid.size()), false);
    promises.check_size(grid.size()).is_ok().then_some(grid)
}
