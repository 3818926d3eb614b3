//! Writing the upload in the form of the export that it was cut from.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::export::{Column, Export};
use crate::intake::DownloadLayout;
use crate::sheet::{self, Row, as_text};
use crate::text;

/// `marks` is by row of the table.
pub fn write(export: &Export, column: &Column, marks: &HashMap<usize, f64>) -> Result<Vec<u8>> {
    let table = &export.people.table;
    let mut columns = [&export.kept[..], &[column.index]].concat();
    columns.sort_unstable();
    let decimal = if export.has_decimal_comma(column) { "," } else { "." };
    let kept = |row: &Row, index: usize| {
        let cell = row.raw(index);
        // Moodle writes `-` for "never".
        let is_harmless = cell.trim() == "-" || sheet::number(cell).is_some();
        if is_harmless { cell.to_owned() } else { as_text(cell).into_owned() }
    };
    let mut rows =
        vec![columns.iter().map(|&index| as_text(&table.header[index]).into_owned()).collect::<Vec<_>>()];
    let people: HashSet<usize> = export.people.all.iter().map(|person| person.row).collect();
    for (number, row) in table.rows.iter().enumerate() {
        // Canvas's rows about its columns stay.
        if people.contains(&number) && !marks.contains_key(&number) {
            continue;
        }
        let cell = |&index: &usize| match marks.get(&number).filter(|_| index == column.index) {
            Some(&mark) => text::marks(mark).replace('.', decimal),
            None => kept(row, index),
        };
        let cells: Vec<String> = columns.iter().map(cell).collect();
        // Canvas's row of posting policies may have been about other columns only.
        if cells.iter().any(|cell| !cell.is_empty()) {
            rows.push(cells);
        }
    }
    let mut style = table.style;
    style.quotes_all |= export.lms == DownloadLayout::Blackboard;
    if export.lms == DownloadLayout::Brightspace {
        for (number, row) in rows.iter_mut().enumerate() {
            row.push(if number == 0 { "End-of-Line Indicator" } else { "#" }.to_owned());
        }
    }
    style.write(&rows)
}
