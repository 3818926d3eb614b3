//! Tables as people save them: CSV with any separator and encoding, and Excel workbooks.

mod cell;
mod style;

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, bail};
use calamine::Reader;

pub use cell::{as_text, label, number, plain};
pub use style::Style;

use crate::{files, text};

/// How far down a header is looked for, in rows that hold anything.
const MOST_TITLE_ROWS: usize = 30;

pub struct Table {
    /// Empty if no row looks like a header; `rows` then has them all.
    pub header: Vec<String>,
    /// Without empty rows, title rows and repeats of the header.
    pub rows: Vec<Row>,
    pub style: Style,
}

pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    /// The cell as it was written. A row may stop short.
    pub fn raw(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The cell without what a spreadsheet wraps around it; empty if there is no such column.
    pub fn get(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().map_or("", |column| plain(self.raw(column)))
    }
}

impl Table {
    /// `likeness` scores a row's [`label`]s as a header; 0 rules it out. The best row and separator win.
    pub fn read(path: &Path, likeness: impl Fn(&[String]) -> usize) -> Result<Self> {
        if path.metadata().is_ok_and(|facts| facts.is_dir()) {
            bail!("{} is a folder; name a CSV or Excel file", path.display());
        }
        Self::parse(&files::read(path)?, likeness).with_context(|| format!("cannot read {}", path.display()))
    }

    fn parse(bytes: &[u8], likeness: impl Fn(&[String]) -> usize) -> Result<Self> {
        let find_header = |rows: &[Row]| {
            let scores: Vec<usize> =
                rows.iter().take(MOST_TITLE_ROWS).map(|row| likeness(&labels(&row.cells))).collect();
            let best = scores.iter().copied().max().filter(|&best| best > 0)?;
            // A title such as `Students` is as like a header as `ID` below it.
            let is_title = |index: usize| {
                scores.get(index + 1) == Some(&best)
                    && rows[index].cells.iter().filter(|cell| !cell.is_empty()).count() == 1
            };
            (0..scores.len())
                .find(|&index| scores[index] == best && !is_title(index))
                .map(|index| (index, best))
        };
        let (mut rows, style) = if let Some(cells) = workbook_rows(bytes) {
            let rows = cells?.into_iter().zip(1..).map(|(cells, line)| Row { line, cells });
            (rows.filter(holds_anything).collect(), Style::default())
        } else {
            let text = text::decode(bytes);
            if text.contains('\0') || text.starts_with("%PDF-") {
                bail!("it is neither CSV nor an Excel workbook; save it as one of those");
            }
            let fit = |separator: &u8| {
                let start: Vec<Row> = split(&text, *separator).take(MOST_TITLE_ROWS).collect();
                match find_header(&start) {
                    Some((index, score)) => (score, start[index].cells.len()),
                    None => (0, start.iter().filter(|row| row.cells.len() > 1).count()),
                }
            };
            // Of equals the last wins.
            let separator = b"|\t;,".iter().copied().max_by_key(fit).unwrap_or(b',');
            let rows: Vec<Row> = split(&text, separator).collect();
            let is_open = |row: &&Row| row.cells.last().is_some_and(|cell| cell.contains('\n'));
            if let Some(row) = rows.last().filter(is_open).filter(|_| !text.trim_end().ends_with('"')) {
                bail!("line {} opens a quotation mark that is never closed", row.line);
            }
            let header_line =
                find_header(&rows).and_then(|(index, _)| text.lines().nth(rows[index].line - 1));
            (rows, Style::of(bytes, separator, header_line.unwrap_or_default()))
        };
        let header = find_header(&rows).and_then(|(index, _)| rows.drain(..=index).next_back());
        let header = header.map(|row| row.cells).unwrap_or_default();
        rows.retain(|row| row.cells != header);
        Ok(Self { header, rows, style })
    }

    pub fn labels(&self) -> Vec<String> {
        labels(&self.header)
    }

    /// The column with the first of these labels that the header has.
    pub fn column(&self, wanted: &[&str]) -> Option<usize> {
        let labels = self.labels();
        wanted.iter().find_map(|one| labels.iter().position(|label| label == one))
    }
}

fn labels(cells: &[String]) -> Vec<String> {
    cells.iter().map(|cell| label(cell)).collect()
}

fn holds_anything(row: &Row) -> bool {
    row.cells.iter().any(|cell| !plain(cell).is_empty())
}

fn split(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // Reading uneven rows from valid text cannot fail.
    let rows = reader.into_records().flatten().map(|record| {
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        // A record's position is where the empty lines before it start.
        let skipped = text.bytes().skip(byte).take_while(|&byte| byte == b'\n').count();
        Row { line: line + skipped, cells: record.iter().map(str::to_owned).collect() }
    });
    rows.filter(holds_anything)
}

/// The cells of a workbook's first sheet that holds any, or `None` if `bytes` is not a workbook.
/// Empty rows above them are kept, so that rows keep their numbers.
pub fn workbook_rows(bytes: &[u8]) -> Option<Result<Vec<Vec<String>>>> {
    let read = || {
        let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).ok()?;
        for name in workbook.sheet_names() {
            let range = workbook.worksheet_range(&name).ok()?;
            if let Some((above, _)) = range.start() {
                let rows = range.rows().map(|row| row.iter().map(ToString::to_string).collect());
                return Some(std::iter::repeat_n(Vec::new(), above as usize).chain(rows).collect());
            }
        }
        Some(Vec::new())
    };
    (bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")).then(|| {
        read().context("it is not a workbook, or is damaged or locked with a password; save it as CSV")
    })
}

#[cfg(test)]
mod tests {
    use super::Table;

    fn parse(text: &str) -> anyhow::Result<Table> {
        Table::parse(text.as_bytes(), |labels| {
            labels.iter().filter(|label| ["id", "name"].contains(&label.as_str())).count()
        })
    }

    #[test]
    fn the_header_settles_the_separator_and_rows_keep_their_lines() {
        let table = parse("Name\n\nID;Name\n\n\n1;a, b, c\n;\nID;Name\n2\n").unwrap();
        let rows: Vec<_> = table.rows.iter().map(|row| (row.line, row.get(0), row.get(1))).collect();
        assert_eq!(rows, [(6, "1", "a, b, c"), (9, "2", "")]);
    }

    #[test]
    fn an_open_quote_cannot_swallow_rows() {
        let error = parse("id,name\n1,\"a\n2,b\n").err().unwrap();
        assert!(error.to_string().starts_with("line 2 opens"));
    }
}
