//! Values as words with spaces between them, which a harness in any language reads and writes in a few lines.
//!
//! A word's first letter gives its kind: `n` nothing, `b0` and `b1`, `i42`, `r0.5`, `t6869` for text as its
//! UTF-8 bytes in hexadecimal, and `o…` likewise for the name of some other type. `l2`, `s2` and `m2` start a
//! list, a set and a map, and are followed by their two items, or by two keys each with its value.
//! So `[1, "hi"]` is `l2 i1 t6869`.

use std::fmt::Write;

use crate::model::Value;

/// The harnesses stop well before this, at a list that holds itself.
const DEEPEST: usize = 1000;

pub fn write(value: &Value, words: &mut String) {
    let hex = |text: &str| text.bytes().map(|byte| format!("{byte:02x}")).collect::<String>();
    let word = match value {
        Value::Nothing => "n".to_owned(),
        Value::Bool(truth) => format!("b{}", u8::from(*truth)),
        Value::Int(number) => format!("i{number}"),
        Value::Real(number) => format!("r{number:?}"),
        Value::Text(text) => format!("t{}", hex(text)),
        Value::Other(kind) => format!("o{}", hex(kind)),
        Value::List(items) => format!("l{}", items.len()),
        Value::Set(items) => format!("s{}", items.len()),
        Value::Map(entries) => format!("m{}", entries.len()),
    };
    write!(words, "{word} ").ok();
    match value {
        Value::List(items) | Value::Set(items) => items.iter().for_each(|item| write(item, words)),
        Value::Map(entries) => {
            entries.iter().flat_map(|(key, value)| [key, value]).for_each(|item| write(item, words));
        }
        _ => {}
    }
}

/// The next value, unless the words stop short or make none. A student's program can write any words.
pub fn read<'a>(words: &mut impl Iterator<Item = &'a str>) -> Option<Value> {
    read_at(words, 0)
}

fn read_at<'a>(words: &mut impl Iterator<Item = &'a str>, depth: usize) -> Option<Value> {
    let (kind, rest) = words.next()?.split_at_checked(1).filter(|_| depth < DEEPEST)?;
    let values_each = match kind {
        "l" | "s" => 1,
        "m" => 2,
        _ => return read_scalar(kind, rest),
    };
    // A loop, since a chain of iterators puts a dozen frames on the stack for each level.
    let mut items = Vec::new();
    for _ in 0..rest.parse::<usize>().ok()?.checked_mul(values_each)? {
        items.push(read_at(words, depth + 1)?);
    }
    Some(container(kind, items))
}

fn container(kind: &str, items: Vec<Value>) -> Value {
    match kind {
        "l" => Value::List(items),
        "s" => Value::Set(items),
        _ => {
            let mut items = items.into_iter();
            Value::Map(std::iter::from_fn(|| items.next().zip(items.next())).collect())
        }
    }
}

fn read_scalar(kind: &str, rest: &str) -> Option<Value> {
    Some(match kind {
        "n" => Value::Nothing,
        "b" => Value::Bool(rest == "1"),
        // Reading a number takes time that grows with the square of its digits.
        "i" if rest.len() > 100_000 => Value::Other("a number of over 100,000 digits".to_owned()),
        "i" => Value::Int(rest.parse().ok()?),
        "r" => Value::Real(rest.parse().ok()?),
        "t" => Value::Text(from_hex(rest)?),
        "o" => Value::Other(from_hex(rest)?),
        _ => return None,
    })
}

fn from_hex(hex: &str) -> Option<String> {
    let byte = |at: usize| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok();
    let bytes: Vec<u8> = (0..hex.len()).step_by(2).map(byte).collect::<Option<_>>()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn values() -> impl Strategy<Value = Value> {
        let leaves = prop_oneof![
            Just(Value::Nothing),
            any::<bool>().prop_map(Value::Bool),
            any::<i128>().prop_map(Value::int),
            (-1e300..1e300).prop_map(Value::Real),
            ".{0,8}".prop_map(Value::Text),
        ];
        leaves.prop_recursive(3, 20, 4, |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..4).prop_map(Value::List),
                prop::collection::vec((inner.clone(), inner), 0..3).prop_map(Value::Map),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_value_reads_back_whole_and_not_when_cut_short(value in values()) {
            let mut text = String::new();
            write(&value, &mut text);
            let words: Vec<&str> = text.split_whitespace().collect();
            prop_assert_eq!(read(&mut words.iter().copied()), Some(value));
            prop_assert_eq!(read(&mut words[..words.len() - 1].iter().copied()), None);
        }
    }

    #[test]
    fn a_forged_reply_cannot_exhaust_the_stack_or_the_memory() {
        assert_eq!(read(&mut std::iter::repeat_n("l1", 100_000)), None);
        assert_eq!(read(&mut ["l18446744073709551615", "n"].into_iter()), None);
    }
}
