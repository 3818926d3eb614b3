//! What each kind of cell is in a course: `#`, `1` or `"1"` for a wall.

use std::collections::BTreeMap;

use crate::model::Value;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cell {
    Wall,
    Open,
    Start,
    Finish,
    Path,
    Filled,
    Empty,
    Blank,
    Digit(u8),
}

impl Cell {
    /// The name in settings.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Open => "open",
            Self::Start => "start",
            Self::Finish => "finish",
            Self::Path => "path",
            Self::Filled => "filled",
            Self::Empty => "empty",
            Self::Blank => "blank",
            Self::Digit(_) => "digit",
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cells(pub BTreeMap<Cell, Value>);

impl Cells {
    pub fn get(&self, cell: Cell) -> Option<&Value> {
        self.0.get(&cell)
    }

    /// Whether they are text, and not numbers.
    pub fn are_text(&self) -> bool {
        self.0.values().any(|value| value.as_text().is_some())
    }

    /// A start or a finish that has no value of its own is an open cell.
    pub fn value(&self, cell: Cell) -> Value {
        match cell {
            Cell::Digit(digit) if self.are_text() => Value::text(digit.to_string()),
            Cell::Digit(digit) => Value::int(digit),
            _ => self.get(cell).or(self.get(Cell::Open)).cloned().unwrap_or(Value::Nothing),
        }
    }

    /// What fills the part of a fixed array that the grid leaves over.
    pub fn padding(&self) -> Value {
        let filler = self.get(Cell::Wall).or(self.get(Cell::Empty));
        filler.cloned().unwrap_or(Value::int(0))
    }

    /// The cell that is written so in a program's input.
    pub fn written_as(&self, word: &str) -> Option<Cell> {
        let named = self.0.iter().find(|(cell, value)| **cell != Cell::Path && value.plain() == word);
        let digit = word.parse().ok().filter(|digit| (1..=9).contains(digit));
        named.map(|(cell, _)| *cell).or(digit.filter(|_| self.get(Cell::Blank).is_some()).map(Cell::Digit))
    }
}
