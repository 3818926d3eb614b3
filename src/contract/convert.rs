//! Every conversion between a case's values and a student's types. The harnesses make none of their own.
//!
//! The row `["#", "."]` becomes the text `"#."` for a `String`, the numbers `[35, 46]` for a `char[]`, and
//! cannot be given to an `int[]`. A character travels as its code and an enum's constant as its place, since
//! the harness knows the type too.

use num_bigint::{BigInt, Sign};

use super::types::{Storage, Type};
use crate::model::Value;

/// `value` in the form that a parameter of this type takes, if it can take it.
pub fn to_type(value: &Value, kind: &Type) -> Option<Value> {
    let as_number = || match value {
        Value::Bool(truth) => Some(BigInt::from(u8::from(*truth))),
        Value::Int(number) => Some(number.clone()),
        _ => None,
    };
    match (kind, value) {
        (Type::Any, _) | (Type::Optional(_) | Type::Record(..), Value::Nothing) => Some(value.clone()),
        (Type::Optional(inner), _) => to_type(value, inner),
        (Type::Bool, _) => value.as_bool().map(Value::Bool),
        (Type::Int, _) => as_number().map(Value::Int),
        (Type::Unsigned, _) => as_number().filter(|number| number.sign() != Sign::Minus).map(Value::Int),
        (Type::Real, Value::Real(_)) => Some(value.clone()),
        (Type::Real, _) => as_number()?.to_string().parse().ok().map(Value::Real),
        (Type::Byte | Type::Char, Value::Text(text)) => {
            Some(Value::int(u32::from(text.parse::<char>().ok()?)))
        }
        (Type::Byte, _) => as_number().map(Value::Int),
        (Type::Enum(constants), Value::Text(name)) => {
            constants.iter().position(|constant| constant.eq_ignore_ascii_case(name)).map(Value::int)
        }
        (Type::Enum(constants), _) => {
            value.as_int().filter(|place| (0..constants.len() as i64).contains(place)).map(Value::int)
        }
        (Type::Text, Value::Text(_)) => Some(value.clone()),
        (Type::List(item, storage), Value::Text(text)) if is_c_string(item, *storage) => {
            Some(Value::List(text.bytes().map(Value::int).collect()))
        }
        (Type::List(item, _), Value::Text(_)) if !matches!(**item, Type::Char | Type::Byte) => None,
        (Type::List(item, Storage::Set), _) if **item == Type::Any => value.items().map(Value::Set),
        (Type::List(item, _), _) => {
            let items = value.items()?;
            items.iter().map(|value| to_type(value, item)).collect::<Option<_>>().map(Value::List)
        }
        (Type::Tuple(kinds), Value::List(items)) => each_to_type(items, kinds.iter()),
        (Type::Record(_, fields), Value::List(items)) => {
            each_to_type(items, fields.iter().map(|(_, kind)| kind))
        }
        (Type::Record(_, fields), Value::Map(entries)) => {
            let field = |(name, kind): &(String, Type)| {
                let (_, value) = entries.iter().find(|(key, _)| key.as_text() == Some(name))?;
                to_type(value, kind)
            };
            fields.iter().map(field).collect::<Option<_>>().map(Value::List)
        }
        (Type::Map(key_kind, value_kind), Value::Map(entries)) => {
            let entry = |(key, value): &(Value, Value)| {
                // JSON has only text for keys.
                let key = to_type(key, key_kind)
                    .or_else(|| to_type(&Value::from_json(key.as_text()?).ok()?, key_kind));
                Some((key?, to_type(value, value_kind)?))
            };
            entries.iter().map(entry).collect::<Option<_>>().map(Value::Map)
        }
        _ => None,
    }
}

/// The same for a grid, whose rows may also be taken as text.
pub fn grid_to_type(grid: &Value, kind: &Type) -> Option<Value> {
    match (kind, grid) {
        (Type::Text, Value::List(cells)) => {
            let characters = cells.iter().map(|cell| cell.as_text()?.parse::<char>().ok());
            characters.collect::<Option<String>>().map(Value::Text)
        }
        (Type::List(item, _), Value::List(rows)) => {
            rows.iter().map(|row| grid_to_type(row, item)).collect::<Option<_>>().map(Value::List)
        }
        (Type::List(..), _) => None,
        // A grid of flags or of counts may be kept in characters too.
        (Type::Char, Value::Bool(false)) => Some(Value::int(0)),
        _ => to_type(grid, kind),
    }
}

fn each_to_type<'a>(items: &[Value], kinds: impl ExactSizeIterator<Item = &'a Type>) -> Option<Value> {
    if items.len() != kinds.len() {
        return None;
    }
    items.iter().zip(kinds).map(|(item, kind)| to_type(item, kind)).collect::<Option<_>>().map(Value::List)
}

fn is_c_string(item: &Type, storage: Storage) -> bool {
    *item == Type::Char && matches!(storage, Storage::Pointer | Storage::Fixed)
}

/// What a harness's `value` of this type stands for. `bytes_are_text` says what a `Type::Byte` holds.
pub fn from_type(value: Value, kind: &Type, bytes_are_text: bool) -> Value {
    let inner = |value: Value, kind: &Type| from_type(value, kind, bytes_are_text);
    let character = |code: i64| u32::try_from(code).ok().and_then(char::from_u32);
    match (kind, value.as_int(), value) {
        // A disk's number may stand beside the letters of its pegs.
        (Type::Byte, code, value) if !bytes_are_text || code < Some(i64::from(b' ')) => value,
        (Type::Char | Type::Byte, Some(code), value) => character(code).map_or(value, Value::text),
        (Type::Enum(constants), Some(place), value) if bytes_are_text => {
            constants.get(place as usize).map_or(value, Value::text)
        }
        (Type::Optional(kind), _, value) => inner(value, kind),
        (Type::List(item, storage), _, Value::List(items) | Value::Set(items)) => {
            let items = items.into_iter().map(|value| inner(value, item)).collect();
            if *storage == Storage::Set { Value::Set(items) } else { Value::List(items) }
        }
        (Type::Tuple(kinds), _, Value::List(items)) if items.len() == kinds.len() => {
            Value::List(items.into_iter().zip(kinds).map(|(item, kind)| inner(item, kind)).collect())
        }
        (Type::Record(_, fields), _, Value::List(items)) if items.len() == fields.len() => {
            let field =
                |(item, (name, kind)): (Value, &(String, Type))| (Value::text(name), inner(item, kind));
            Value::Map(items.into_iter().zip(fields).map(field).collect())
        }
        (Type::Map(key_kind, value_kind), _, Value::Map(entries)) => {
            let entry = |(key, value)| (inner(key, key_kind), inner(value, value_kind));
            Value::Map(entries.into_iter().map(entry).collect())
        }
        (_, _, value) => value,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn json(text: &str) -> Value {
        Value::from_json(text).unwrap()
    }

    #[test]
    fn a_grid_takes_the_form_of_its_parameter() {
        let grid = json(r##"[["#", "."]]"##);
        let rows_of = |item| Type::list(Type::list(item));
        assert_eq!(grid_to_type(&grid, &Type::list(Type::Text)), Some(json(r##"["#."]"##)));
        assert_eq!(grid_to_type(&grid, &rows_of(Type::Char)), Some(json("[[35, 46]]")));
        assert_eq!(grid_to_type(&grid, &rows_of(Type::Text)), Some(grid.clone()));
        assert_eq!(grid_to_type(&grid, &rows_of(Type::Int)), None);
        assert_eq!(from_type(json("[[35, 46]]"), &rows_of(Type::Char), false), grid);
    }

    #[test]
    fn a_number_is_not_its_character() {
        assert_eq!(to_type(&json("1"), &Type::Char), None);
        assert_eq!(to_type(&json(r#""1""#), &Type::Int), None);
        assert_eq!(to_type(&json("-1"), &Type::Unsigned), None);
        assert_eq!(to_type(&json("2"), &Type::Bool), None);
    }
}
