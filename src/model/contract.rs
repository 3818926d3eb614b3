//! A contract as it is written: in `exercise.toml`, and in a submission's JSON.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Value;

/// How a case gets into a program, and how the answer gets out.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct ContractSettings {
    #[doc = "How the function is called, such as \"solve(grid, 0, 0)\" or \"new(grid).solve()\". The name * \
             is any name."]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<String>,
    /// Globals or fields that are set before the call, such as { maze = "grid", N = "rows" }.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<BTreeMap<String, Scalar>>,
    /// Where the answer is: "returned", "printed", or a value that the call changes, such as "grid".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<String>,
    /// What each kind of cell is. Maze: wall, open, start, finish, path. Blobs: filled, empty. Sudoku: blank.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<BTreeMap<String, Scalar>>,
    /// The number of the first row and column: 0, or 1. If left out, 0, and 1 in MATLAB.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<u8>,
    /// A whole program's input, such as "{rows} {cols}\n{grid}".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    /// What stands between the cells of a row in {grid}.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub separator: Option<String>,
    /// A whole program's command line, such as ["{file}", "{rows}"].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arguments: Option<Vec<String>>,
    /// What becomes of a submission that keeps some other contract. "accept" if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub others: Option<Others>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected text in quotes, a whole number, true or false")]
pub enum Scalar {
    Bool(bool),
    Int(i64),
    Text(String),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Others {
    /// It is marked under its own contract and flagged, or left for a person if that cannot be worked out.
    #[default]
    Accept,
    /// It is left for a person.
    Review,
    /// It gets 0, with both signatures shown.
    Refuse,
}

/// The contract under which a submission was marked.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct UsedContract {
    #[serde(flatten)]
    pub settings: ContractSettings,
    /// The grader worked it out from the submission.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub inferred: bool,
    /// The program opens the case's file under this name, which is not the exercise's `input_file`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input_file: Option<String>,
    /// The program reads the file's name from standard input, although the exercise does not say so.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub asks_for_file: bool,
}

impl Scalar {
    pub fn value(&self) -> Value {
        match self {
            Self::Bool(truth) => Value::Bool(*truth),
            Self::Int(number) => Value::int(*number),
            Self::Text(text) => Value::text(text),
        }
    }

    pub fn of(value: &Value) -> Self {
        match (value, value.as_int()) {
            (Value::Bool(truth), _) => Self::Bool(*truth),
            (_, Some(number)) => Self::Int(number),
            _ => Self::Text(value.plain()),
        }
    }
}
