//! One input that a submission is tried on.

use super::{Language, Value};

#[derive(Debug, Clone, PartialEq)]
pub struct Case {
    pub name: String,
    /// In the puzzle's stored form, with LF line ends and a last newline.
    pub input: String,
    /// What the reference prints.
    pub expected: String,
    pub weight: f64,
    pub group: Option<String>,
    /// Students learn its verdict and nothing else.
    pub hidden: bool,
    /// The answer is "there is none" or 0, so it counts only if some other case passes.
    pub empty_answer: bool,
    /// Only a function exercise's cases have one.
    pub call: Option<FunctionCase>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct FunctionCase {
    pub arguments: Vec<Value>,
    /// `None` until the author's reference has supplied it.
    pub expected: Option<Expected>,
    pub order: Order,
}

/// Which lists of an answer may come in any order. An expected value holds those as sets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Kept,
    OutermostFree,
    AllFree,
}

impl Order {
    pub fn apply(self, value: Value) -> Value {
        match (self, value) {
            (Self::OutermostFree, Value::List(items)) => Value::Set(items),
            (Self::AllFree, value) => value.rebuilt(Value::Set),
            (_, value) => value,
        }
    }

    /// The strictest one that frees every set in `value`.
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Set(items) if !items.iter().any(|item| item.has(Value::is_set)) => Self::OutermostFree,
            _ if value.has(Value::is_set) => Self::AllFree,
            _ => Self::Kept,
        }
    }

    /// An expected value as a student would write it, and the words that say how free its order is.
    pub fn shown(value: &Value, language: Language) -> (String, &'static str) {
        let words = if value.has(Value::is_set) { ", in any order" } else { "" };
        (value.rebuilt(Value::List).shown(language), words)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Expected {
    Returns(Value),
    /// Any exception will do.
    Raises,
}

impl Case {
    /// A public case of weight 1, with no answer yet.
    pub fn new(name: &str, input: String) -> Self {
        Self {
            name: name.to_owned(),
            input,
            expected: String::new(),
            weight: 1.0,
            group: None,
            hidden: false,
            empty_answer: false,
            call: None,
        }
    }

    /// What a function exercise's call must give.
    pub fn expectation(&self) -> Option<&Expected> {
        self.call.as_ref()?.expected.as_ref()
    }

    pub fn should_raise(&self) -> bool {
        self.expectation() == Some(&Expected::Raises)
    }
}

impl Expected {
    pub fn value(&self) -> Option<&Value> {
        match self {
            Self::Returns(value) => Some(value),
            Self::Raises => None,
        }
    }

    /// Whether a function that does nothing, or only fails, could give it.
    pub fn is_empty(&self) -> bool {
        self.value().is_none_or(|value| value.is_empty() || value.as_int() == Some(0))
    }
}
