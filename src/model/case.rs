//! One input that a submission is tried on.

use super::Value;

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
