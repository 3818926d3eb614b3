//! Telling what a call did to a value that it was given, wherever the function keeps its copy.

use super::cells::Cell;
use super::operand::{Operand, Role};
use super::terms::Contract;
use crate::model::{Changed, Value};

/// The first of `places` that holds something other than `before`. A grid is cut to its size first.
pub fn changed(
    operand: &Operand,
    before: &Value,
    places: Vec<Value>,
    contract: &Contract,
) -> Option<Changed> {
    let name = operand.to_string();
    if !operand.role().is_some_and(Role::is_grid) {
        let after = places.into_iter().find(|after| after != before)?;
        return Some(Changed { name, after });
    }
    let is_changed = |after: &Value| !leaves(after).map(Value::plain).eq(leaves(before).map(Value::plain));

    // The value itself counts whatever has become of it.
    let (passed, fields) = places.split_first()?;
    let after = cut_to_size(passed, before).unwrap_or_else(|| passed.clone());
    if is_changed(&after) {
        return Some(Changed { name, after });
    }

    // A field must still look like the grid, and the one most like it is the copy.
    let fields = fields.iter().filter(|field| has_cells_like(field, passed));
    let mut copies: Vec<Value> = fields.filter_map(|field| cut_to_size(field, before)).collect();
    copies.retain(|copy| is_changed(copy) && keeps_fixed_cells(copy, before, contract));
    let differences = |copy: &Value| leaves(copy).zip(leaves(before)).filter(|(now, was)| now != was).count();
    Some(Changed { name, after: copies.into_iter().min_by_key(differences)? })
}

/// Whether `field` holds text, numbers or booleans as `grid` does. With no walls, only this tells a copy of a
/// maze from a table of visited cells.
fn has_cells_like(field: &Value, grid: &Value) -> bool {
    let kind = |cell: &Value| (cell.as_text().is_some(), matches!(cell, Value::Bool(_)));
    leaves(grid).next().is_none_or(|first| leaves(field).any(|cell| kind(cell) == kind(first)))
}

/// The part of `value` that `like` covers, a value a cell, if it is that large. True and false become 1 and 0
/// where `like` has numbers.
fn cut_to_size(value: &Value, like: &Value) -> Option<Value> {
    let Value::List(wanted) = like else {
        return Some(match (value, like) {
            (Value::Bool(truth), Value::Int(_)) => Value::int(u8::from(*truth)),
            (_, Value::Bool(_)) => Value::Bool(value.as_bool() != Some(false)),
            (Value::List(_), _) => return None,
            _ => value.as_int().map_or_else(|| value.clone(), Value::int),
        });
    };
    let mut items = value.items().unwrap_or_else(|| vec![value.clone()]);
    // A grid may be kept all in one row, and MATLAB does not tell a grid of one row from the row.
    let width = wanted.first().and_then(Value::as_list).map_or(0, <[Value]>::len);
    let is_cell = |item: &Value| match item {
        Value::List(_) => false,
        Value::Text(text) => text.chars().count() == 1,
        _ => true,
    };
    if width > 1 && items.len() >= wanted.len() * width && items.iter().all(is_cell) {
        items = items.chunks(width).map(|row| Value::List(row.to_vec())).collect();
    }
    if items.len() < wanted.len() {
        return None;
    }
    let cut = items.iter().zip(wanted).map(|(item, like)| cut_to_size(item, like));
    cut.collect::<Option<_>>().map(Value::List)
}

/// Whether most of the walls or clues of `before` are still there, as they are not in a table of visited
/// cells.
fn keeps_fixed_cells(after: &Value, before: &Value, contract: &Contract) -> bool {
    let is_fixed = |cell: &Value| match contract.cells.get(Cell::Blank) {
        Some(blank) => cell != blank,
        None => *cell == contract.cells.padding(),
    };
    let fixed: Vec<(&Value, &Value)> =
        leaves(before).zip(leaves(after)).filter(|(was, _)| is_fixed(was)).collect();
    fixed.iter().filter(|(was, now)| was == now).count() * 2 >= fixed.len()
}

pub(super) fn leaves(grid: &Value) -> impl Iterator<Item = &Value> {
    let rows = grid.as_list().unwrap_or(std::slice::from_ref(grid));
    rows.iter().flat_map(|row| row.as_list().unwrap_or(std::slice::from_ref(row)))
}
