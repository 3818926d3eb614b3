//! Cutting text into rows and cells, and the limits on a table's size.

use anyhow::{Result, bail};

use super::Row;

/// The largest file that is read as a table. For a workbook, this is its size unpacked.
const MOST_MB: u64 = 64;
/// The most cells in a table or a grid.
const MOST_CELLS: u64 = 5_000_000;

pub fn check_bytes(bytes: u64) -> Result<()> {
    if bytes > MOST_MB << 20 {
        bail!("it holds more than {MOST_MB} MB, the limit for a table; remove the rows that are not needed");
    }
    Ok(())
}

pub fn check_cells(cells: u64) -> Result<()> {
    if cells > MOST_CELLS {
        let millions = MOST_CELLS / 1_000_000;
        bail!(
            "it spans more than {millions} million cells, the limit for a table; remove the rows and columns \
             that are not needed, and any stray cell far from the rest"
        );
    }
    Ok(())
}

/// Refuses separated text that has too many cells, before any is made.
pub fn check_separated(text: &str, separator: u8) -> Result<()> {
    check_cells(text.bytes().filter(|&byte| byte == separator || byte == b'\n').count() as u64)
}

/// The rows of CSV text, which may differ in length. A line with nothing on it is no row.
pub fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // Reading uneven rows from valid text cannot fail.
    reader.into_records().flatten().map(|record| {
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        // A record's position is where the empty lines before it start.
        let skipped = text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        Row { line: line + skipped, cells: record.iter().map(str::to_owned).collect() }
    })
}
