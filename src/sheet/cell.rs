//! One cell: reading what a spreadsheet made of it, and writing it so that it stays text.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// For comparing headers and names: letters and digits only, in lower case and without accents.
pub fn label(cell: &str) -> String {
    let is_accent = |c: char| ('\u{300}'..='\u{36f}').contains(&c);
    cell.nfkd().filter(|&c| c.is_alphanumeric() && !is_accent(c)).flat_map(char::to_lowercase).collect()
}

/// Without the spaces around it, or the `="…"` or `'` that keeps it text.
pub fn plain(cell: &str) -> &str {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || ['\u{feff}', '\u{200b}'].contains(&c));
    let unquoted = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    let is_guarded = |rest: &&str| starts_formula(rest) || rest.starts_with(|c: char| c.is_ascii_digit());
    unquoted.or(cell.strip_prefix('\'').filter(is_guarded)).unwrap_or(cell)
}

const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

fn starts_formula(cell: &str) -> bool {
    cell.starts_with(['\t', '\r', '\n']) || cell.trim_start().starts_with(FORMULA_SIGNS)
}

/// Text that no spreadsheet will run as a formula.
pub fn as_text(cell: &str) -> Cow<'_, str> {
    if starts_formula(cell) { format!("'{cell}").into() } else { cell.into() }
}

/// A spreadsheet that expects another separator misses a cell's quotes, and starts a new cell after these.
const PART_ENDS: [char; 3] = [';', '\t', '\n'];

fn needs_guard(part: &str) -> bool {
    part.trim_start_matches(['\'', '"']).trim_start().starts_with(FORMULA_SIGNS)
}

/// As [`as_text`], and no later part of it starts a formula either.
pub fn with_guarded_parts(text: &str) -> String {
    let mut parts = text.split_inclusive(PART_ENDS);
    let mut cell = as_text(parts.next().unwrap_or_default()).into_owned();
    for part in parts {
        if needs_guard(part) {
            cell.push('\'');
        }
        cell.push_str(part);
    }
    cell
}

/// Undoes [`with_guarded_parts`], for a cell that is [`plain`] already.
pub fn with_plain_parts(cell: &str) -> String {
    let mut parts = cell.split_inclusive(PART_ENDS);
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        text.push_str(part.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(part));
    }
    text
}

/// A number with a decimal point or comma. `1,000` could be either of two, so it is neither.
pub fn number(cell: &str) -> Option<f64> {
    let cell: String = plain(cell).nfkc().map(|c| if c == '−' { '-' } else { c }).collect();
    let decimal = match (cell.rfind(','), cell.rfind('.')) {
        (Some(comma), Some(point)) if comma < point => cell.replace(',', ""),
        (Some(_), Some(_)) => cell.replace('.', "").replace(',', "."),
        (Some(comma), None) if cell.len() - comma == 4 && !cell.starts_with('0') => return None,
        _ => cell.replace(',', "."),
    };
    decimal.parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_either_way_or_not_at_all() {
        for (cell, expected) in
            [("17,5", 17.5), (" 17.50", 17.5), ("1.000,00", 1000.0), ("1,000.00", 1000.0), ("'7", 7.0)]
        {
            assert_eq!(number(cell), Some(expected), "{cell}");
        }
        for cell in ["1,000", "nan", "inf", "", "17/20", "1 7", "80%"] {
            assert_eq!(number(cell), None, "{cell}");
        }
    }

    #[test]
    fn a_guarded_cell_reads_back_as_it_was() {
        for cell in ["=1+1", "@a", "-b", "＋c"] {
            assert_eq!(as_text(cell), format!("'{cell}"));
            assert_eq!(plain(&as_text(cell)), cell);
        }
        assert_eq!(as_text("a=1"), "a=1");
    }
}
