//! Slips of typing that would make a row of `overrides.csv` or of a marker's file mean something else.

use anyhow::{Result, bail};

use crate::sheet::Row;

/// Refuses `17,5` in a file whose cells are separated by commas.
pub fn refuse_decimal_comma(row: &Row, column: usize, separator: char) -> Result<()> {
    let is_digits = |cell: &str| !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit());
    let (typed, next) = (row.get(column), row.raw(column + 1));
    let whole = typed.trim_start_matches(['+', '-', '−']);
    if separator == ',' && is_digits(whole) && is_digits(next) && next.len() <= 2 {
        bail!(
            "`{typed},{next}` may be one score or a score and a comment; write {typed}.{next}, or a \
             comment in words"
        );
    }
    Ok(())
}

pub fn refuse_other_separator(row: &Row, separator: char) -> Result<()> {
    let first = row.get(0);
    if row.cells.len() == 1 && first.contains([',', ';', '\t']) && !first.starts_with('#') {
        bail!("its cells are not separated by {separator:?}, as the header's are");
    }
    Ok(())
}

pub fn too_many_cells(separator: char) -> anyhow::Error {
    anyhow::anyhow!("it has more cells than the header; put quotes around a cell with {separator:?} in it")
}

/// How many cells there are, without the empty ones at the end.
pub fn width(cells: &[String]) -> usize {
    cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1)
}
