//! The 81 cells and the three rules.

mod input;

pub use input::{parse, split};

/// Row by row. 0 is a blank.
pub type Board = [u8; 81];

/// Nine cells that must hold different digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Row,
    Column,
    Box,
}

pub const UNITS: [Unit; 3] = [Unit::Row, Unit::Column, Unit::Box];

impl Unit {
    /// Which row, column or box holds `cell`, from 0.
    pub fn of(self, cell: usize) -> usize {
        match self {
            Self::Row => cell / 9,
            Self::Column => cell % 9,
            Self::Box => cell / 27 * 3 + cell % 9 / 3,
        }
    }

    /// The cell at `place` in row, column or box `number`.
    pub fn cell(self, number: usize, place: usize) -> usize {
        match self {
            Self::Row => number * 9 + place,
            Self::Column => place * 9 + number,
            Self::Box => (number / 3 * 3 + place / 3) * 9 + number % 3 * 3 + place % 3,
        }
    }

    /// `row 3`, `the top left box`.
    pub fn name(self, number: usize) -> String {
        match self {
            Self::Row => format!("row {}", number + 1),
            Self::Column => format!("column {}", number + 1),
            Self::Box if number == 4 => "the middle box".to_owned(),
            Self::Box => {
                let band = ["top", "middle", "bottom"][number / 3];
                format!("the {band} {} box", ["left", "middle", "right"][number % 3])
            }
        }
    }

    /// Every pair of cells that break this rule.
    pub fn clashes(self, board: &Board) -> impl Iterator<Item = [usize; 2]> {
        (0..81).filter(|&cell| board[cell] != 0).filter_map(move |cell| {
            let earlier = (0..9).map(|place| self.cell(self.of(cell), place));
            let mut earlier = earlier.take_while(|&other| other < cell);
            earlier.find(|&other| board[other] == board[cell]).map(|other| [other, cell])
        })
    }
}

/// The first two cells that break a rule.
pub fn clash(board: &Board) -> Option<(Unit, [usize; 2])> {
    let firsts = UNITS.into_iter().filter_map(|unit| Some((unit, unit.clashes(board).next()?)));
    firsts.min_by_key(|(_, cells)| cells[1])
}

pub fn blanks(board: &Board) -> impl Iterator<Item = usize> {
    (0..81).filter(|&cell| board[cell] == 0)
}

/// Whether no other cell in its row, column or box holds `digit`.
pub fn fits(board: &Board, cell: usize, digit: u8) -> bool {
    UNITS.iter().all(|unit| (0..9).all(|place| board[unit.cell(unit.of(cell), place)] != digit))
}

/// `row 1, column 9`.
pub fn position(cell: usize) -> String {
    format!("row {}, column {}", cell / 9 + 1, cell % 9 + 1)
}

/// The board of a stored input.
pub fn read(input: &str) -> Board {
    let mut digits = input.bytes().filter(u8::is_ascii_digit);
    std::array::from_fn(|_| digits.next().map_or(0, |digit| digit - b'0'))
}

/// Nine lines of nine digits with spaces between.
pub fn write(board: &Board) -> String {
    let after = |cell: usize| if cell % 9 == 8 { '\n' } else { ' ' };
    (0..81).flat_map(|cell| [char::from(b'0' + board[cell]), after(cell)]).collect()
}
