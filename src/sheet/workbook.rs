//! Excel and OpenDocument workbooks.

use std::io::Cursor;

use anyhow::{Context, Result};
use calamine::{DataRef, Reader, Sheets};

use super::split::{check_bytes, check_cells};

const DAMAGED: &str = "it is not a workbook, or is damaged or locked with a password; save it as CSV";

/// The cells of a workbook's first sheet that holds any, or `None` if `bytes` is not a workbook.
/// Empty rows above them are kept, so that rows keep their numbers.
pub fn workbook_rows(bytes: &[u8]) -> Option<Result<Vec<Vec<String>>>> {
    let is_workbook = bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0");
    is_workbook.then(|| read(bytes))
}

fn read(bytes: &[u8]) -> Result<Vec<Vec<String>>> {
    let unpacked = zip::ZipArchive::new(Cursor::new(bytes)).ok().and_then(|zip| zip.decompressed_size());
    check_bytes(unpacked.unwrap_or(bytes.len() as u128).try_into().unwrap_or(u64::MAX))?;
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).ok().context(DAMAGED)?;
    for name in workbook.sheet_names() {
        check_cells(span(&mut workbook, &name).unwrap_or(0))?;
        let range = workbook.worksheet_range(&name).ok().context(DAMAGED)?;
        let Some((rows_above, _)) = range.start() else { continue };
        check_cells(range.height() as u64 * range.width() as u64)?;
        let mut rows = vec![Vec::new(); rows_above as usize];
        rows.extend(range.rows().map(|row| row.iter().map(ToString::to_string).collect()));
        return Ok(rows);
    }
    Ok(Vec::new())
}

/// How many cells lie between a sheet's first and last, if that can be told without making them all.
/// Two cells in opposite corners of an `.xlsx` sheet span 17 billion.
fn span(workbook: &mut Sheets<Cursor<&[u8]>>, sheet: &str) -> Option<u64> {
    let Sheets::Xlsx(workbook) = workbook else { return None };
    let mut cells = workbook.worksheet_cells_reader(sheet).ok()?;
    let (mut rows, mut columns) = (0, 0);
    while let Some(cell) = cells.next_cell().ok()? {
        if *cell.get_value() != DataRef::Empty {
            let (row, column) = cell.get_position();
            rows = rows.max(u64::from(row) + 1);
            columns = columns.max(u64::from(column) + 1);
        }
    }
    Some(rows.saturating_mul(columns))
}
