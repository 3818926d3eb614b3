//! Values as MATLAB source.

use crate::model::Value;

/// A value as the harness would pass it: `[[1, 2], [3, 4]]` is a matrix, and `[1, "a"]` a cell array.
pub fn argument(value: &Value) -> String {
    match value {
        Value::List(items) | Value::Set(items) => {
            let rows: Option<Vec<&[Value]>> = items.iter().map(Value::as_list).collect();
            if is_row(items) && items[0].as_text().is_none() {
                format!("[{}]", joined(items, argument))
            } else if let Some(rows) = rows.filter(|rows| is_matrix(rows)) {
                let row = |cells: &&[Value]| match cells[0] {
                    Value::Text(_) => text(&cells.iter().filter_map(Value::as_text).collect::<String>()),
                    _ => joined(cells, argument),
                };
                format!("[{}]", rows.iter().map(row).collect::<Vec<_>>().join("; ...\n    "))
            } else if items.is_empty() {
                "[]".to_owned()
            } else {
                format!("{{{}}}", joined(items, argument))
            }
        }
        Value::Map(entries) if entries.iter().all(|(key, _)| is_a_name(&key.plain())) => {
            let field =
                |(key, item): &(Value, Value)| format!("{}, {{{}}}", text(&key.plain()), argument(item));
            format!("struct({})", joined(entries, field))
        }
        Value::Map(entries) => {
            let keys = joined(entries, |(key, _)| text(&key.plain()));
            let items = joined(entries, |(_, item)| argument(item));
            format!("containers.Map({{{keys}}}, {{{items}}}, 'UniformValues', false)")
        }
        Value::Text(words) => text(words),
        Value::Nothing | Value::Other(_) => "[]".to_owned(),
        Value::Bool(_) | Value::Int(_) | Value::Real(_) => value.to_string(),
    }
}

/// A value in the form to which `values.m` brings what a function returns.
pub fn nested_cells(value: &Value) -> String {
    match value {
        Value::List(items) => format!("{{{}}}", joined(items, nested_cells)),
        Value::Set(items) => format!("struct('members', {{{{{}}}}})", joined(items, nested_cells)),
        Value::Map(entries) => {
            let keys = joined(entries, |(key, _)| text(&key.plain()));
            let items = joined(entries, |(_, item)| nested_cells(item));
            format!("struct('keys', {{{{{keys}}}}}, 'items', {{{{{items}}}}})")
        }
        Value::Nothing => "{}".to_owned(),
        Value::Text(words) if words.is_empty() => "{}".to_owned(),
        _ => argument(value),
    }
}

/// A row of characters. MATLAB's quotes have no escapes, so a newline comes from `sprintf`.
pub fn text(words: &str) -> String {
    let quoted = words.replace('\'', "''");
    if !words.contains(|c: char| c.is_ascii_control()) {
        return format!("'{quoted}'");
    }
    let mut pattern = String::new();
    for c in quoted.chars() {
        match c {
            '%' | '\\' => pattern.extend([c, c]),
            '\n' => pattern.push_str("\\n"),
            _ if c.is_ascii_control() => pattern += &format!("\\{:03o}", u32::from(c)),
            _ => pattern.push(c),
        }
    }
    format!("sprintf('{pattern}')")
}

pub fn joined<T>(items: &[T], written: impl Fn(&T) -> String) -> String {
    items.iter().map(written).collect::<Vec<_>>().join(", ")
}

/// Whether the items are all numbers, all true or false, or all single characters.
fn is_row(items: &[Value]) -> bool {
    items.first().and_then(row_kind).is_some_and(|kind| items.iter().all(|item| row_kind(item) == Some(kind)))
}

fn row_kind(item: &Value) -> Option<&'static str> {
    match item {
        Value::Int(_) | Value::Real(_) => Some("double"),
        Value::Bool(_) => Some("logical"),
        Value::Text(text) if text.len() == 1 => Some("char"),
        _ => None,
    }
}

fn is_matrix(rows: &[&[Value]]) -> bool {
    is_row(&rows.concat()) && rows.iter().all(|row| row.len() == rows[0].len())
}

fn is_a_name(key: &str) -> bool {
    key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
