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

    /// Each cell that a fixture may hold, as it is written there. An end with no symbol of its own is `S` or
    /// `F`, if no other cell is.
    pub fn fixture_symbols(&self) -> Vec<(Cell, String)> {
        let given = self.0.iter().filter(|(cell, _)| **cell != Cell::Path);
        let mut symbols: Vec<(Cell, String)> = given.map(|(cell, value)| (*cell, value.plain())).collect();
        if self.get(Cell::Blank).is_some() {
            symbols.extend((1..=9).map(|digit| (Cell::Digit(digit), digit.to_string())));
        }
        for (end, letter) in [(Cell::Start, "S"), (Cell::Finish, "F")] {
            let is_free = symbols.iter().all(|(cell, symbol)| *cell != end && symbol != letter);
            if is_free && self.get(Cell::Wall).is_some() {
                symbols.push((end, letter.to_owned()));
            }
        }
        symbols
    }
}
