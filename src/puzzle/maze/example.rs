//! The reference's path as a course's contract asks for it: a list of cells, a mask or the marked maze.

use std::io::{self, Write};

use super::problem::{MazeGrid, Symbols};
use crate::contract::{self, Cells, Contract, Place, Role, Shape};
use crate::model::Value;
use crate::puzzle::example::{place, write_grid, write_none};
use crate::puzzle::grid::{Cell, Grid};

pub fn write_path(
    maze: &MazeGrid,
    path: Option<Vec<Cell>>,
    contract: &Contract,
    out: &mut dyn Write,
) -> io::Result<()> {
    let place = place(contract, Shape::Path);
    let Some(path) = path else { return write_none("No path", &place, out) };
    let role = match &place {
        Place::Changed(operand) => operand.role(),
        _ => None,
    };
    if place == Place::Returned || role == Some(Role::List) {
        let pair = |&[row, column]: &Cell| format!("({}, {})", row + contract.base, column + contract.base);
        return writeln!(out, "[{}]", path.iter().map(pair).collect::<Vec<_>>().join(", "));
    }

    let mut on_path = maze.open.same_size(false);
    for cell in path {
        on_path[cell] = true;
    }
    let (cells, mark) = (&contract.cells, mark(&contract.cells));
    let value = |cell: Cell| {
        let kind = maze.kind_of(cell);
        let has_own_symbol = maze.is_end(cell) && cells.get(kind).is_some();
        match role {
            Some(Role::Visited | Role::Blank) => Value::int(u8::from(on_path[cell])),
            _ if on_path[cell] && !has_own_symbol => mark.clone(),
            _ => cells.value(kind),
        }
    };
    write_grid(&Grid::from_fn(maze.open.height, maze.open.width, value), &place, contract, out)
}

/// The course's mark for the path, or else one that is none of its cells.
fn mark(cells: &Cells) -> Value {
    if let Some(path) = cells.get(contract::Cell::Path) {
        return path.clone();
    }
    if cells.are_text() {
        return Value::text(Symbols::default().with_cells(cells).path);
    }
    let is_free = |number: &Value| cells.0.values().all(|cell| cell != number);
    (2..=9).map(Value::int).find(is_free).unwrap_or(Value::Nothing)
}
