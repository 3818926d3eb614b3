//! What the puzzles share in writing the reference's answer as a course's contract asks for it.

use std::io::{self, Write};

use super::existence;
use super::grid::Grid;
use crate::contract::{Contract, Place, Shape};
use crate::model::Value;

/// Where the statement tells students to put the answer. Unless a call is stated, a program prints it.
pub fn place(contract: &Contract, shape: Shape) -> Place {
    if contract.has_default_call || contract.call.is_none() {
        return Place::Printed;
    }
    contract.result.clone().unwrap_or_else(|| contract.usual_place(shape))
}

pub fn write_yes_or_no(has_answer: bool, contract: &Contract, out: &mut dyn Write) -> io::Result<()> {
    match place(contract, Shape::YesOrNo) {
        Place::Printed => writeln!(out, "{}", existence::word(has_answer)),
        _ => writeln!(out, "{has_answer}"),
    }
}

/// "There is none", where a program would print `words`.
pub fn write_none(words: &str, place: &Place, out: &mut dyn Write) -> io::Result<()> {
    match place {
        Place::Printed => writeln!(out, "{words}"),
        Place::Returned => writeln!(out, "[]"),
        Place::Changed(_) => writeln!(out, "false"),
    }
}

/// One row a line. A printed grid is laid out as the input is.
pub fn write_grid(
    grid: &Grid<Value>,
    place: &Place,
    contract: &Contract,
    out: &mut dyn Write,
) -> io::Result<()> {
    let are_characters = grid.cells.iter().all(|cell| cell.plain().chars().count() == 1);
    let between = match contract.layout.separator.as_str() {
        "" if are_characters && (*place == Place::Printed || contract.cells.are_text()) => "",
        separator if *place == Place::Printed && !separator.trim().is_empty() => separator,
        _ => " ",
    };
    for row in grid.cells.chunks(grid.width) {
        let cells: Vec<String> = row.iter().map(Value::plain).collect();
        writeln!(out, "{}", cells.join(between))?;
    }
    Ok(())
}
