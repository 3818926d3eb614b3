//! One case as typed values, before any contract has given it a form.

use super::cells::{Cell, Cells};
use super::operand::{Operand, Role};
use crate::model::Value;

#[derive(Debug, Clone, PartialEq)]
pub enum Instance {
    /// The pegs are the first, the spare and the last.
    Tower {
        disks: u64,
        pegs: [String; 3],
    },
    Grid(GridInstance),
    /// A case of a function exercise.
    Arguments(Vec<Value>),
    /// A case of an exercise whose author wrote the input itself.
    Text(String),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct GridInstance {
    pub rows: Vec<Vec<Cell>>,
    pub connectivity: usize,
}

impl GridInstance {
    pub fn size(&self) -> [usize; 2] {
        [self.rows.len(), self.rows.first().map_or(0, Vec::len)]
    }

    /// The row and column of the first such cell, from 0.
    pub fn find(&self, wanted: Cell) -> Option<[usize; 2]> {
        let mut rows = self.rows.iter().enumerate();
        rows.find_map(|(row, cells)| Some([row, cells.iter().position(|&cell| cell == wanted)?]))
    }

    fn map(&self, value: impl Fn(Cell) -> Value) -> Value {
        let row = |cells: &Vec<Cell>| Value::List(cells.iter().map(|&cell| value(cell)).collect());
        Value::List(self.rows.iter().map(row).collect())
    }

    fn value(&self, role: Role, cells: &Cells, base: usize) -> Option<Value> {
        let position = |cell: Cell, axis: usize| Some(Value::int(self.find(cell)?[axis] + base));
        let pair = |cell: Cell| Some(Value::List(vec![position(cell, 0)?, position(cell, 1)?]));
        Some(match role {
            Role::Grid => self.map(|cell| cells.value(cell)),
            Role::Cells => {
                Value::List(self.rows.concat().into_iter().map(|cell| cells.value(cell)).collect())
            }
            Role::Visited => self.map(|_| Value::Bool(false)),
            Role::Blank => self.map(|_| Value::int(0)),
            Role::Rows => Value::int(self.size()[0]),
            Role::Cols => Value::int(self.size()[1]),
            Role::Connectivity => Value::int(self.connectivity),
            Role::StartRow => position(Cell::Start, 0)?,
            Role::StartCol => position(Cell::Start, 1)?,
            Role::EndRow => position(Cell::Finish, 0)?,
            Role::EndCol => position(Cell::Finish, 1)?,
            Role::Start => pair(Cell::Start)?,
            Role::End => pair(Cell::Finish)?,
            _ => return None,
        })
    }
}

/// The disks on the first, the spare and the last peg, from the bottom up.
pub(super) fn piles(disks: u64) -> [Value; 3] {
    [(1..=disks).rev().map(Value::int).collect(), Vec::new(), Vec::new()].map(Value::List)
}

impl Instance {
    /// What `operand` stands for in this case, given the course's cells, first index and input file.
    pub(super) fn value(&self, operand: &Operand, cells: &Cells, base: usize, file: &str) -> Value {
        let value = match (operand, self) {
            (Operand::Literal(value), _) => Some(value.clone()),
            (Operand::Role(Role::List), _) => Some(Value::List(Vec::new())),
            (Operand::Role(Role::File), _) => Some(Value::text(file)),
            (Operand::Role(Role::Disks), Self::Tower { disks, .. }) => Some(Value::int(*disks)),
            (Operand::Role(Role::Towers), Self::Tower { disks, pegs }) => {
                Some(Value::Map(pegs.iter().map(Value::text).zip(piles(*disks)).collect()))
            }
            (_, Self::Tower { pegs, .. }) => operand.peg().map(|peg| Value::text(&pegs[peg])),
            (Operand::Role(role), Self::Grid(grid)) => grid.value(*role, cells, base),
            (Operand::Argument(index, _), Self::Arguments(arguments)) => arguments.get(*index).cloned(),
            (Operand::Length(index), Self::Arguments(arguments)) => {
                arguments.get(*index).and_then(Value::items).map(|items| Value::int(items.len()))
            }
            _ => None,
        };
        value.unwrap_or(Value::Nothing)
    }
}
