//! Tables as people save them: CSV with any separator and encoding, and Excel workbooks.

mod cell;
mod grid;
mod split;
mod style;
mod workbook;

use std::path::Path;

use anyhow::{Context, Result, bail};

pub use cell::{as_text, label, number, plain, with_guarded_parts, with_plain_parts};
pub use grid::{GridRow, grid, is_empty_row};
pub use style::Style;
pub use workbook::workbook_rows;

use crate::{files, text};

/// How far down a header is looked for, in rows that hold anything.
const MOST_TITLE_ROWS: usize = 30;

/// Ends the message about a file that holds zero bytes.
const UNMARKED_UTF_16: &str = ", or it is UTF-16 with no byte order mark; save it as CSV in UTF-8";

/// Scores the labels of a row as a header.
type Likeness<'a> = dyn Fn(&[String]) -> usize + 'a;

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
        Self::parse(&read_bytes(path)?, likeness).with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn parse(bytes: &[u8], likeness: impl Fn(&[String]) -> usize) -> Result<Self> {
        let (mut rows, style) = match workbook_rows(bytes) {
            Some(cells) => {
                let rows = cells?.into_iter().zip(1..).map(|(cells, line)| Row { line, cells });
                (rows.filter(holds_anything).collect(), Style::default())
            }
            None => csv_rows(bytes, &likeness)?,
        };
        let header = find_header(&rows, &likeness).and_then(|(index, _)| rows.drain(..=index).next_back());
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

/// The content of a table's file, if that is not too large for one.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    if path.metadata().is_ok_and(|facts| facts.is_dir()) {
        bail!("{} is a folder; name a CSV or Excel file", path.display());
    }
    split::check_bytes(path.metadata().map_or(0, |facts| facts.len()))
        .with_context(|| format!("cannot read {}", path.display()))?;
    files::read(path)
}

fn labels(cells: &[String]) -> Vec<String> {
    cells.iter().map(|cell| label(cell)).collect()
}

fn holds_anything(row: &Row) -> bool {
    row.cells.iter().any(|cell| !plain(cell).is_empty())
}

/// The index of the row that is most like a header, and its score.
fn find_header(rows: &[Row], likeness: &Likeness) -> Option<(usize, usize)> {
    let scores: Vec<usize> =
        rows.iter().take(MOST_TITLE_ROWS).map(|row| likeness(&labels(&row.cells))).collect();
    let best = scores.iter().copied().max().filter(|&best| best > 0)?;
    // A title such as `Students` is as like a header as `ID` below it.
    let is_title = |index: usize| {
        let filled = rows[index].cells.iter().filter(|cell| !cell.is_empty()).count();
        filled == 1 && scores.get(index + 1) == Some(&best)
    };
    let index = (0..scores.len()).find(|&index| scores[index] == best && !is_title(index))?;
    Some((index, best))
}

/// The separator that gives the best header, or else that splits the most rows. Of equals, the comma wins.
fn find_separator(text: &str, likeness: &Likeness) -> u8 {
    let fit = |separator: &u8| {
        let start: Vec<Row> =
            split::rows(text, *separator).filter(holds_anything).take(MOST_TITLE_ROWS).collect();
        match find_header(&start, likeness) {
            Some((index, score)) => (score, start[index].cells.len()),
            None => (0, start.iter().filter(|row| row.cells.len() > 1).count()),
        }
    };
    b"|\t;,".iter().copied().max_by_key(fit).unwrap_or(b',')
}

fn csv_rows(bytes: &[u8], likeness: &Likeness) -> Result<(Vec<Row>, Style)> {
    let text = text::decode(bytes);
    if text.contains('\0') || text.starts_with("%PDF-") {
        bail!("it is neither CSV nor an Excel workbook{UNMARKED_UTF_16}");
    }
    let separator = find_separator(&text, likeness);
    split::check_separated(&text, separator)?;
    let rows: Vec<Row> = split::rows(&text, separator).filter(holds_anything).collect();
    if let Some(last) = rows.last()
        && last.cells.last().is_some_and(|cell| cell.contains('\n'))
        && !text.trim_end().ends_with('"')
    {
        bail!("line {} opens a quotation mark that is never closed", last.line);
    }
    let header_line =
        find_header(&rows, likeness).and_then(|(index, _)| text.lines().nth(rows[index].line - 1));
    Ok((rows, Style::of(bytes, separator, header_line.unwrap_or_default())))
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
