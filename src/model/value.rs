//! A value that is passed to a student's function or comes back from it, the same in every language.

use num_bigint::BigInt;

use super::Language;

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    /// `None`, `null`, or what a function with no result gives.
    Nothing,
    Bool(bool),
    Int(BigInt),
    Real(f64),
    Text(String),
    /// Also an array or a tuple.
    List(Vec<Value>),
    Set(Vec<Value>),
    /// Also an object's fields, in their order.
    Map(Vec<(Value, Value)>),
    /// Something that is none of these, by the name of its type.
    Other(String),
}

impl Value {
    pub fn int(number: impl Into<BigInt>) -> Self {
        Self::Int(number.into())
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    /// A whole number. `3.0` is one, since MATLAB and JavaScript have no other kind.
    pub fn as_int(&self) -> Option<i64> {
        match self {
            Self::Int(number) => number.try_into().ok(),
            Self::Real(number) if number.fract() == 0.0 && number.abs() < 9e15 => Some(*number as i64),
            _ => None,
        }
    }

    /// True or false, or the 1 or 0 that stands for it in C and MATLAB.
    pub fn as_bool(&self) -> Option<bool> {
        match (self, self.as_int()) {
            (Self::Bool(truth), _) => Some(*truth),
            (_, Some(number @ (0 | 1))) => Some(number == 1),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_list(&self) -> Option<&[Value]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    /// A list's items, or a text's characters.
    pub fn items(&self) -> Option<Vec<Value>> {
        match self {
            Self::List(items) => Some(items.clone()),
            Self::Text(text) => Some(text.chars().map(Self::text).collect()),
            _ => None,
        }
    }

    /// Nothing, false, or a collection with nothing in it. 0 is not empty, because it may be a count.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Nothing | Self::Bool(false) => true,
            Self::Text(text) => text.is_empty(),
            Self::List(items) | Self::Set(items) => items.is_empty(),
            Self::Map(entries) => entries.is_empty(),
            _ => false,
        }
    }

    /// Whether it is a Rust `Err`, whatever that holds.
    pub fn is_err(&self) -> bool {
        matches!(self, Self::Other(kind) if kind == "Err")
    }

    /// Whether it, or anything that it holds at any depth, is of this kind.
    pub fn has(&self, is_kind: fn(&Self) -> bool) -> bool {
        let has_inside = match self {
            Self::List(items) | Self::Set(items) => items.iter().any(|item| item.has(is_kind)),
            Self::Map(entries) => entries.iter().any(|(_, item)| item.has(is_kind)),
            _ => false,
        };
        has_inside || is_kind(self)
    }

    pub fn is_set(&self) -> bool {
        matches!(self, Self::Set(_))
    }

    /// The same value, with `make` building each of its lists and sets anew from their items.
    pub fn rebuilt(&self, make: fn(Vec<Self>) -> Self) -> Self {
        match self {
            Self::List(items) | Self::Set(items) => make(items.iter().map(|it| it.rebuilt(make)).collect()),
            Self::Map(entries) => {
                Self::Map(entries.iter().map(|(key, item)| (key.clone(), item.rebuilt(make))).collect())
            }
            other => other.clone(),
        }
    }

    /// As a program would read it: text with no quotes, and a list with spaces between its items.
    pub fn plain(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::List(items) => items.iter().map(Self::plain).collect::<Vec<_>>().join(" "),
            other => other.to_string(),
        }
    }

    /// As a student of this language would write it.
    pub fn shown(&self, language: Language) -> String {
        let words = match language {
            Language::Python => ["None", "False", "True"],
            Language::Java | Language::JavaScript => JSON_WORDS,
            _ => ["nothing", "false", "true"],
        };
        self.written(words)
    }

    fn written(&self, words: [&str; 3]) -> String {
        let joined = |items: &[Value]| items.iter().map(|item| item.written(words)).collect::<Vec<_>>();
        match self {
            Self::Nothing => words[0].to_owned(),
            Self::Bool(truth) => words[1 + usize::from(*truth)].to_owned(),
            Self::Int(number) => number.to_string(),
            Self::Real(number) => format!("{number:?}"),
            Self::Text(text) => serde_json::Value::from(text.as_str()).to_string(),
            Self::List(items) => format!("[{}]", joined(items).join(", ")),
            Self::Set(items) => format!("{{{}}}", joined(items).join(", ")),
            Self::Map(entries) => {
                let entry = |(key, value): &(Value, Value)| {
                    format!("{}: {}", key.written(words), value.written(words))
                };
                format!("{{{}}}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
            }
            Self::Other(kind) => format!("<{kind}>"),
        }
    }

    /// JSON has no sets and only text for keys, so a set becomes a sorted list and a key its plain text.
    pub fn to_json(&self) -> String {
        match self {
            Self::List(items) | Self::Set(items) => {
                let mut items: Vec<String> = items.iter().map(Self::to_json).collect();
                if self.is_set() {
                    items.sort();
                }
                format!("[{}]", items.join(", "))
            }
            Self::Map(entries) => {
                let entry =
                    |(key, item): &(Self, Self)| format!("{}: {}", Self::Text(key.plain()), item.to_json());
                format!("{{{}}}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
            }
            Self::Real(number) if number.is_nan() => "null".to_owned(),
            Self::Real(_) => self.to_string().replace("inf", "1e999"),
            Self::Other(_) => Self::Text(self.to_string()).to_string(),
            _ => self.to_string(),
        }
    }

    /// Reads JSON, keeping every digit of a whole number.
    pub fn from_json(json: &str) -> serde_json::Result<Self> {
        // Parsing it whole first bounds its depth, and gives errors their line.
        let parsed: serde_json::Value = serde_json::from_str(json).or_else(|error| {
            let is_huge_number = error.to_string().starts_with("number out of range");
            if is_huge_number { Ok(serde_json::Value::Null) } else { Err(error) }
        })?;
        let json = json.trim();
        Ok(match json.as_bytes().first() {
            Some(b'[') => {
                let items: Vec<&RawJson> = serde_json::from_str(json)?;
                Self::List(items.iter().map(|item| Self::from_json(item.get())).collect::<Result<_, _>>()?)
            }
            Some(b'{') => {
                let fields: std::collections::BTreeMap<String, &RawJson> = serde_json::from_str(json)?;
                let mut entries = Vec::new();
                for (key, value) in fields {
                    entries.push((Self::Text(key), Self::from_json(value.get())?));
                }
                Self::Map(entries)
            }
            _ => match (json.parse::<BigInt>(), parsed) {
                (Ok(number), _) => Self::Int(number),
                (_, serde_json::Value::Bool(truth)) => Self::Bool(truth),
                (_, serde_json::Value::String(text)) => Self::Text(text),
                _ => json.parse().map_or(Self::Nothing, Self::Real),
            },
        })
    }
}

type RawJson = serde_json::value::RawValue;

const JSON_WORDS: [&str; 3] = ["null", "false", "true"];

/// JSON, for a value that came from JSON.
impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.written(JSON_WORDS))
    }
}

#[cfg(test)]
mod tests {
    use super::Value;

    #[test]
    fn json_keeps_every_digit_and_reads_back() {
        let huge = "9".repeat(400);
        let json = format!(r#"[1, -2.5, "a\"b", null, true, {{"k": [{huge}]}}, 15511210043330985984000001]"#);
        assert_eq!(Value::from_json(&json).unwrap().to_string(), json);
    }

    #[test]
    fn json_that_is_too_deep_is_an_error() {
        assert!(Value::from_json(&format!("{}{}", "[".repeat(5000), "]".repeat(5000))).is_err());
    }
}
