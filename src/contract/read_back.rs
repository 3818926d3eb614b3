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
    let Some(role) = operand.role().filter(|role| role.is_grid()) else {
        let after = places.into_iter().find(|after| after != before)?;
        return Some(Changed { name, after });
    };
    let mut grids: Vec<Value> = Vec::new();
    for (index, place) in places.into_iter().enumerate() {
        let grid = cut_to_size(&place, before, role);
        // The value itself counts whatever has become of it. A field must still look like the grid.
        if index == 0 {
            grids.push(grid.unwrap_or(place));
        } else {
            grids.extend(grid.filter(|grid| keeps_fixed_cells(grid, before, contract)));
        }
    }
    let after = grids
        .into_iter()
        .find(|after| !leaves(after).map(Value::plain).eq(leaves(before).map(Value::plain)))?;
    Some(Changed { name, after })
}

/// The part of `value` that `like` covers, a value a cell, if it is that large. True and false become 1 and 0
/// where `like` has numbers.
fn cut_to_size(value: &Value, like: &Value, role: Role) -> Option<Value> {
    let Value::List(wanted) = like else {
        return Some(match (value, like) {
            (Value::Bool(truth), Value::Int(_)) => Value::int(u8::from(*truth)),
            (_, Value::Bool(_)) => Value::Bool(value.as_bool() != Some(false)),
            (Value::List(_), _) => return None,
            _ => value.as_int().map_or_else(|| value.clone(), Value::int),
        });
    };
    let mut items = value.items().unwrap_or_else(|| vec![value.clone()]);
    // MATLAB does not tell a grid of one row from the row.
    let is_lone_row = wanted.len() == 1 && wanted[0].as_list().is_some_and(|row| row.len() == items.len());
    if role != Role::Cells && is_lone_row && items.len() > 1 && items[0].as_list().is_none() {
        items = vec![Value::List(items)];
    }
    if items.len() < wanted.len() {
        return None;
    }
    let cut = items.iter().zip(wanted).map(|(item, like)| cut_to_size(item, like, role));
    cut.collect::<Option<_>>().map(Value::List)
}

/// Whether most of the walls or clues of `before` are still there, as they are not in a table of visited cells.
fn keeps_fixed_cells(after: &Value, before: &Value, contract: &Contract) -> bool {
    let is_fixed = |cell: &Value| match contract.cells.get(Cell::Blank) {
        Some(blank) => cell != blank,
        None => *cell == contract.cells.padding(),
    };
    let fixed: Vec<(&Value, &Value)> =
        leaves(before).zip(leaves(after)).filter(|(was, _)| is_fixed(was)).collect();
    fixed.iter().filter(|(was, now)| was == now).count() * 2 >= fixed.len()
}

fn leaves(grid: &Value) -> impl Iterator<Item = &Value> {
    let rows = grid.as_list().unwrap_or(std::slice::from_ref(grid));
    rows.iter().flat_map(|row| row.as_list().unwrap_or(std::slice::from_ref(row)))
}
