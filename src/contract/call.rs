//! The `call` of a contract: `solve(grid, 0, 0)`, or `new(grid).solve()`.

use std::sync::LazyLock;

use regex::Regex;

use super::operand::Operand;
use crate::model::Value;

static CALL: LazyLock<Regex> = LazyLock::new(|| {
    let list = r#"(?:[^()"']|"[^"]*"|'[^']*')*"#;
    let constructor = format!(r"(?:new\s*\((?<constructor>{list})\)\s*\.\s*)?");
    Regex::new(&format!(r"^\s*{constructor}(?<name>\w+|\*)\s*\((?<arguments>{list})\)\s*;?\s*$"))
        .expect("a valid pattern")
});

static ARGUMENT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?:[^,"']|"[^"]*"|'[^']*')+"#).expect("a valid pattern"));

#[derive(Debug, Clone, PartialEq)]
pub struct Call {
    /// What the class that has the method is constructed with, if the contract says.
    pub constructor: Option<Vec<Operand>>,
    /// The names that the function may have, the usual one first. Empty for any name.
    pub names: Vec<String>,
    pub arguments: Vec<Operand>,
}

impl Call {
    /// `operand` says what a word between the brackets stands for.
    pub(super) fn parse(
        text: &str,
        mut operand: impl FnMut(&str) -> Result<Operand, String>,
    ) -> Result<Self, String> {
        let Some(parts) = CALL.captures(text) else {
            return Err(
                "write the call as \"solve(grid, 0, 0)\", or for a method as \"new(grid).solve()\". \
                        Leave out types and the class's name"
                    .to_owned(),
            );
        };
        let mut operands = |list: &str| -> Result<Vec<Operand>, String> {
            ARGUMENT.find_iter(list.trim()).map(|word| operand(word.as_str().trim())).collect()
        };
        Ok(Self {
            constructor: parts.name("constructor").map(|list| operands(list.as_str())).transpose()?,
            names: Vec::from_iter((&parts["name"] != "*").then(|| parts["name"].to_owned())),
            arguments: operands(&parts["arguments"])?,
        })
    }

    /// The constructor's operands, then the function's.
    pub fn operands(&self) -> impl Iterator<Item = &Operand> {
        self.constructor.iter().flatten().chain(&self.arguments)
    }
}

/// A number, true, false, or text in quotes.
pub(super) fn literal(word: &str) -> Option<Value> {
    if let Some(text) = word.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
        return Some(Value::text(text));
    }
    let json = if matches!(word, "True" | "False") { word.to_lowercase() } else { word.to_owned() };
    Value::from_json(&json).ok()
}

impl std::fmt::Display for Call {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let joined =
            |operands: &[Operand]| operands.iter().map(Operand::to_string).collect::<Vec<_>>().join(", ");
        if let Some(operands) = &self.constructor {
            write!(f, "new({}).", joined(operands))?;
        }
        write!(f, "{}({})", self.names.first().map_or("*", String::as_str), joined(&self.arguments))
    }
}
