//! A grid of symbols, as people type it or save it from a spreadsheet.
//!
//! `S#F`, `S # F`, `S,#,F` and `"S";"#";"F";` are all one row of three cells.
//!
//! A spreadsheet also saves rows and columns that only look unused. Whether those belong to the grid depends
//! on how its author writes a blank. On the left, blanks are written `.`, so the last row is left over and is
//! dropped. On the right, blanks are empty cells, so it is kept, and the puzzle decides what it means. An
//! empty row between two others is always kept.
//!
//! ```text
//! S,#,F        S,#,F
//! .,#,.        ,#,
//! ,,           ,,
//! ```

use std::borrow::Cow;

use anyhow::Result;

use super::split;

pub type GridRow<'a> = Vec<Cow<'a, str>>;

/// The rows of a grid, each cut into cells. `blanks` are the ways to write a blank cell other than leaving it
/// empty.
pub fn grid<'a>(text: &'a str, blanks: &[&str]) -> Result<Vec<GridRow<'a>>, String> {
    if text.contains('\0') {
        return Err(format!("it is not plain text{}", super::UNMARKED_UTF_16));
    }
    let mut rows = cut(text).map_err(|limit| limit.to_string())?;
    if let Some(filled) = without_leftovers(&rows, blanks) {
        return Ok(filled);
    }
    // A separator that closes every row is not a column, unless the grid needs it to be square.
    let height = rows.len();
    if rows.iter().all(|row| row.len() > 1 && row.len() != height && row[row.len() - 1].is_empty()) {
        for row in &mut rows {
            row.pop();
        }
    }
    Ok(rows)
}

pub fn is_empty_row(row: &GridRow) -> bool {
    row.iter().all(|cell| cell.is_empty())
}

fn cut(text: &str) -> Result<Vec<GridRow<'_>>> {
    split::check_bytes(text.len() as u64)?;
    let (named, text) = named_separator(text);
    let Some(separator) =
        named.or_else(|| b"\t;,".iter().copied().find(|byte| text.as_bytes().contains(byte)))
    else {
        split::check_cells(text.chars().filter(|c| !c.is_whitespace()).count() as u64)?;
        let rows = text.lines().map(cut_line);
        return Ok(rows.filter(|row| !row.is_empty()).collect());
    };
    split::check_separated(text, separator)?;
    let owned = |cell: &str| Cow::Owned(unquoted(cell).to_owned());
    let mut rows: Vec<GridRow> = Vec::new();
    for row in split::rows(text, separator) {
        // A row with no separator in it is cut as if the file had none.
        rows.push(match &row.cells[..] {
            [line] => cut_line(line).iter().map(|cell| owned(cell)).collect(),
            cells => cells.iter().map(|cell| owned(cell)).collect(),
        });
    }
    rows.retain(|row| !row.is_empty());
    Ok(rows)
}

/// The separator in a first line such as Excel's `sep=;`, and the text without that line.
fn named_separator(text: &str) -> (Option<u8>, &str) {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    match first.trim_end_matches('\r').trim_matches('"').as_bytes().split_at_checked(4) {
        Some((name, &[separator])) if name.eq_ignore_ascii_case(b"sep=") => (Some(separator), rest),
        _ => (None, text),
    }
}

/// Whether each word is one cell, as in `1 0 1` and `1.0 0.0`, and not a run of cells, as in `530 070 000`.
/// Then a slip such as `1 10 1` is one bad cell, and not two good ones.
fn is_spaced(words: &[&str]) -> bool {
    let is_decimal = |word: &&str| word.get(1..3) == Some(".0") && word.parse::<f64>().is_ok();
    let single = words.iter().filter(|word| word.chars().count() == 1).count();
    2 * single > words.len() || words.iter().all(is_decimal)
}

fn cut_line(line: &str) -> GridRow<'_> {
    let words: Vec<&str> = line.split_whitespace().map(unquoted).collect();
    if is_spaced(&words) {
        return words.into_iter().map(Cow::Borrowed).collect();
    }
    words.into_iter().flat_map(|word| word.split_inclusive(|_| true)).map(Cow::Borrowed).collect()
}

fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    let inner = ['"', '\''].into_iter().find_map(|quote| cell.strip_prefix(quote)?.strip_suffix(quote));
    inner.unwrap_or(cell).trim()
}

/// The grid without the empty rows and columns around it, if its author writes blanks out.
fn without_leftovers<'a>(rows: &[GridRow<'a>], blanks: &[&str]) -> Option<Vec<GridRow<'a>>> {
    let filled: Vec<&GridRow> = rows.iter().filter(|row| !is_empty_row(row)).collect();
    let first_column = filled.iter().filter_map(|row| row.iter().position(|cell| !cell.is_empty())).min()?;
    let last_column = filled.iter().filter_map(|row| row.iter().rposition(|cell| !cell.is_empty())).max()?;
    let inside = |row: &GridRow<'a>| match is_empty_row(row) {
        true => vec![Cow::Borrowed(""); last_column + 1 - first_column],
        false => row[first_column..row.len().min(last_column + 1)].to_vec(),
    };
    let first_row = rows.iter().position(|row| !is_empty_row(row))?;
    let last_row = rows.iter().rposition(|row| !is_empty_row(row))?;
    // Short empty rows are filled out, which may add many cells.
    split::check_cells(((last_row + 1 - first_row) * (last_column + 1 - first_column)) as u64).ok()?;
    let trimmed: Vec<GridRow> = rows[first_row..=last_row].iter().map(inside).collect();
    let cells = || trimmed.iter().filter(|row| !is_empty_row(row)).flatten();
    let writes_blanks = cells().any(|cell| blanks.contains(&cell.as_ref()));
    let leaves_blanks_empty = cells().any(|cell| cell.is_empty());
    (writes_blanks && !leaves_blanks_empty).then_some(trimmed)
}

#[cfg(test)]
mod tests {
    use super::grid;

    #[test]
    fn every_way_to_save_a_grid_gives_the_same_cells() {
        for text in [
            "101\n010",
            "1 0 1 \n\n0  1 0\n",
            "1,0,1,\n0, 1, 0,\n",
            "1;0;1\n0;1;0",
            "\"1\"\t0\t1\n0\t1\t0",
            "sep=;\r\n1;0;1\r\n0;1;0\r\n",
            "\"SEP=|\"\n1|0|1\n0|1|0",
            "1,0,1\n0,1,0\n,,\n,,\n",
            ",,,,,\n,1,0,1,,\n,0,1,0,,\n\"\",\"\"\n",
        ] {
            assert_eq!(grid(text, &["0"]).unwrap(), [["1", "0", "1"], ["0", "1", "0"]], "{text:?}");
        }
    }

    #[test]
    fn empty_rows_stay_where_blanks_are_left_empty() {
        assert_eq!(grid(",1,\n,,\n2,,\n", &["0"]).unwrap(), [["", "1", ""], ["", "", ""], ["2", "", ""]]);
        assert_eq!(grid("1,1\n,\n1,1\n", &["0"]).unwrap().len(), 3);
    }

    #[test]
    fn a_long_word_among_single_cells_is_one_cell() {
        assert_eq!(grid("1 10 1", &[]).unwrap(), [["1", "10", "1"]]);
        assert_eq!(grid("1.0 0.00e+00", &[]).unwrap(), [["1.0", "0.00e+00"]]);
        assert_eq!(grid("53 .7", &[]).unwrap(), [["5", "3", ".", "7"]]);
    }

    #[test]
    fn a_grid_past_the_limit_is_refused_by_it() {
        assert!(grid(&",".repeat(5_000_001), &[]).unwrap_err().contains("5 million cells"));
    }
}
