//! Mazes as people save them.

use super::{MazeGrid, Symbols};
use crate::puzzle::Promises;
use crate::puzzle::grid::{Cell, Grid};
use crate::sheet::{self, GridRow};

/// Reads a maze in the course's symbols, or else in the usual ones, and holds it to the promises.
pub fn parse(input: &str, symbols: Symbols, promises: &Promises) -> Result<MazeGrid, String> {
    let maze = parse_in(input, symbols, promises)
        .or_else(|error| parse_in(input, Symbols::default(), promises).map_err(|_| error))?;
    promises.check_size(maze.open.size())?;
    maze.check(promises)?;
    let padded = maze.padded(promises);
    if padded.check(promises).is_err() {
        let [rows, columns] = padded.open.size();
        return Err(format!(
            "programs are not told the size, so puzzle.size promises {rows} rows and {columns} columns, and \
             padding would take the finish out of its corner; make the maze that size"
        ));
    }
    Ok(padded)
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

fn parse_in(input: &str, symbols: Symbols, promises: &Promises) -> Result<MazeGrid, String> {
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
        for row in &mut rows {
            row.resize(width, "".into());
        }
    }
    let drawn = Grid::parse(&rows, &allowed, |cell| match cell.as_bytes() {
        [] => Some(open),
        &[symbol] => known.into_iter().find(|&known| known == char::from(symbol)),
        _ => None,
    })?;
    let find = |symbol: char, name: &str, corner: Cell| {
        let mut found = drawn.places().filter(|&cell| drawn[cell] == symbol);
        match (found.next(), found.next()) {
            (Some(cell), None) => Ok(cell),
            (_, Some([row, _])) => {
                Err(format!("row {} has a second {name}; keep only one \"{symbol}\"", row + 1))
            }
            (None, _) if !promises.corners => Err(format!("no row has a {name}; mark one cell \"{symbol}\"")),
            (None, _) if drawn[corner] == open => Ok(corner),
            (None, _) => Err(format!(
                "puzzle.ends promises the {name} at row {}, column {}; make that an open cell",
                corner[0] + 1,
                corner[1] + 1
            )),
        }
    };
    let [top_left, bottom_right] = super::corners(drawn.size(), promises);
    let (start, finish) = (find(start, "start", top_left)?, find(finish, "finish", bottom_right)?);
    if start == finish {
        return Err("the start and the finish are the same cell; make the maze larger".to_owned());
    }
    let open = Grid::from_fn(drawn.height, drawn.width, |cell| drawn[cell] != wall);
    Ok(MazeGrid { open, start, finish })
}
