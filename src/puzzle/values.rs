//! What the puzzles share in taking apart a value that a function returned or left behind.

use super::grid::Grid;
use crate::model::Value;
use crate::reading::tokens;

/// A cell or a peg as text, so that `1`, `1.0`, `true` and `"1"` are all the same.
pub fn symbol(value: &Value) -> String {
    match (value, value.as_int()) {
        (Value::Bool(truth), _) => u8::from(*truth).to_string(),
        (_, Some(number)) => number.to_string(),
        _ => value.plain(),
    }
}

/// A text, or a list of texts with one on each line.
pub fn as_lines(value: &Value) -> Option<String> {
    let Some(items) = value.as_list() else { return value.as_text().map(str::to_owned) };
    let lines: Option<Vec<&str>> = items.iter().map(Value::as_text).collect();
    lines.map(|lines| lines.join("\n"))
}

/// The field whose name has one of these words in it: `fromPeg` and `from_peg` both have `from`.
pub fn field<'a>(fields: &'a [(Value, Value)], words: &[&str]) -> Option<&'a Value> {
    let is_named = |name: &Value| tokens(&name.plain()).iter().any(|word| word.says(words));
    fields.iter().find(|(name, _)| is_named(name)).map(|(_, value)| value)
}

/// The symbols of a grid of this size, given as rows or all in one row. A row may be a text, and a fixed
/// array may be larger than the grid that it holds.
pub fn as_grid(value: &Value, [height, width]: [usize; 2]) -> Option<Grid<String>> {
    let items = match value {
        Value::Text(text) if text.contains('\n') => text.lines().map(Value::text).collect(),
        _ => value.items()?,
    };
    let is_cell = |item: &Value| match item {
        Value::List(_) | Value::Set(_) | Value::Map(_) => false,
        Value::Text(text) => text.chars().count() <= 1,
        _ => true,
    };
    if items.len() == height * width && items.iter().all(is_cell) {
        return Some(Grid { height, width, cells: items.iter().map(symbol).collect() });
    }

    // A longer text has separators or words in it, and a longer list of pairs is a list of cells.
    let may_be_larger = items.iter().all(|row| row.as_list().is_some_and(|row| row.len() > 2));
    let fits = |length: usize, wanted: usize| length == wanted || (may_be_larger && length > wanted);
    if !fits(items.len(), height) {
        return None;
    }
    let mut cells = Vec::new();
    for row in &items[..height] {
        let row = row.items().filter(|row| fits(row.len(), width))?;
        cells.extend(row[..width].iter().map(symbol));
    }
    Some(Grid { height, width, cells })
}

/// Whether these items have the form of a path's cells or directions, or of a grid's rows or cells.
pub fn is_path_or_grid(items: &[Value]) -> bool {
    const DIRECTIONS: [&str; 8] = ["north", "south", "east", "west", "up", "down", "left", "right"];
    let is_direction = |item: &Value| {
        let word = item.as_text().unwrap_or_default().to_lowercase();
        DIRECTIONS.iter().any(|name| word == *name || word == name[..1])
    };
    let is_cell = |item: &Value| matches!(item, Value::List(_) | Value::Map(_)) && !item.is_empty();
    let width = |item: &Value| item.as_text().map(|row| row.chars().count());
    let is_row = |item: &Value| width(item).is_some() && width(item) == width(&items[0]);
    let are_numbers = items.iter().all(|item| item.as_int().is_some());
    let is_grid = items.len() > 1 && (are_numbers || items.iter().all(is_row));
    is_grid || items.iter().all(is_cell) || items.iter().all(is_direction)
}
