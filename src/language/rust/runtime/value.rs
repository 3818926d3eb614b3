// Part of the harness: a value of any type, as `contract/wire.rs` writes it in words.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::str::SplitWhitespace;

pub type Words = String;

/// Also what a generic function gets for its `T`, so it has the traits that students ask of one.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Value {
    #[default]
    Nothing,
    Bool(bool),
    Int(i128),
    /// The digits of a number that is too long for `Int`.
    Huge(&'static str),
    Real(f64),
    Text(&'static str),
    List(&'static [Value]),
    /// Each key, followed by its value.
    Map(&'static [Value]),
    /// Something else, by the name of its type.
    Other(&'static str),
    /// What lies beyond the case in a fixed array.
    Padding,
}

pub enum Failure {
    Mismatch,
    TooSmall,
}

impl Value {
    fn parse(words: &mut SplitWhitespace) -> Value {
        let (kind, rest) = words.next().unwrap_or("n").split_at(1);
        match kind {
            "b" => Value::Bool(rest == "1"),
            "i" => match rest.parse() {
                Ok(number) => Value::Int(number),
                Err(_) => Value::Huge(leaked(rest.to_owned())),
            },
            "r" => Value::Real(rest.parse().unwrap_or(0.0)),
            "t" => Value::Text(from_hex(rest)),
            "l" | "s" | "m" => {
                let count: usize = rest.parse().unwrap_or(0);
                let mut items = Vec::new();
                while items.len() < if kind == "m" { 2 * count } else { count } {
                    items.push(Value::parse(words));
                }
                if kind == "m" { Value::Map(items.leak()) } else { Value::List(items.leak()) }
            }
            _ => Value::Nothing,
        }
    }

    fn items(self) -> &'static [Value] {
        self.list().unwrap_or(&[])
    }

    fn list(self) -> Result<&'static [Value], Failure> {
        match self {
            Value::List(items) => Ok(items),
            Value::Padding => Ok(&[]),
            _ => Err(Failure::Mismatch),
        }
    }

    /// One of the `count` fields of a tuple or a struct.
    pub fn part(self, place: usize, count: usize) -> Result<Value, Failure> {
        match self {
            Value::List(items) if items.len() == count => Ok(items[place]),
            Value::Padding => Ok(self),
            _ => Err(Failure::Mismatch),
        }
    }

    fn write_any(&self, words: &mut Words) {
        match *self {
            Value::Nothing | Value::Padding => word('n', &"", words),
            Value::Bool(truth) => word('b', &(truth as u8), words),
            Value::Int(_) | Value::Huge(_) => word('i', self, words),
            Value::Real(number) => word('r', &number, words),
            Value::Text(text) => hex_word('t', text, words),
            Value::Other(name) => hex_word('o', name, words),
            Value::List(items) => word('l', &items.len(), words),
            Value::Map(items) => word('m', &(items.len() / 2), words),
        }
        if let Value::List(items) | Value::Map(items) = *self {
            for item in items {
                item.write_any(words);
            }
        }
    }
}

pub fn word(kind: char, rest: &dyn Display, words: &mut Words) {
    fmt::write(words, format_args!("{}{} ", kind, rest)).ok();
}

fn hex_word(kind: char, text: &str, words: &mut Words) {
    words.push(kind);
    for byte in text.as_bytes() {
        words.push(b"0123456789abcdef"[(byte >> 4) as usize] as char);
        words.push(b"0123456789abcdef"[(byte & 15) as usize] as char);
    }
    words.push(' ');
}

fn from_hex(hex: &str) -> &'static str {
    let mut bytes = Vec::new();
    while let Some(pair) = hex.get(2 * bytes.len()..2 * bytes.len() + 2) {
        bytes.push(u8::from_str_radix(pair, 16).unwrap_or(0));
    }
    leaked(String::from_utf8(bytes).unwrap_or_default())
}

fn leaked(text: String) -> &'static str {
    Box::leak(text.into_boxed_str())
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Bool(truth) => truth.fmt(f),
            Value::Int(number) => number.fmt(f),
            Value::Real(number) => number.fmt(f),
            Value::Text(text) | Value::Huge(text) | Value::Other(text) => text.fmt(f),
            Value::List(items) | Value::Map(items) => fmt::Debug::fmt(items, f),
            Value::Nothing | Value::Padding => f.write_str("None"),
        }
    }
}

/// A peg must print as its name, and not as `Text("A")`.
impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Eq for Value {}

impl Ord for Value {
    fn cmp(&self, other: &Value) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

impl Hash for Value {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.to_string().hash(hasher);
    }
}

impl AsRef<str> for Value {
    fn as_ref(&self) -> &str {
        leaked(self.to_string())
    }
}

impl From<Value> for String {
    fn from(value: Value) -> String {
        value.to_string()
    }
}
