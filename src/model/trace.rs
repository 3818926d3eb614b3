//! What was seen of a program's own calls.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Scene;

/// How the rule on recursion was decided.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum RecursionCheck {
    /// The work was seen to happen in nested calls.
    Observed,
    /// The work was seen to happen without them.
    None,
    /// Only the syntax tree could tell.
    Read,
}

/// One call of a student's function, with its values as text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TracedCall {
    /// 0 for an outermost call.
    pub depth: usize,
    pub function: String,
    /// A grid, or any other large value, is given by the name of its parameter.
    pub arguments: Vec<String>,
    /// `null` if it returned no value, or never returned.
    pub returned: Option<String>,
}

impl TracedCall {
    /// `hanoi(2, A, B, C)`
    pub fn label(&self) -> String {
        format!("{}({})", self.function, self.arguments.join(", "))
    }
}

/// The calls and prints of one run, for the terminal to draw and the page to play.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// The case that was run, or that the smaller input was made from.
    pub case: String,
    pub is_shrunk: bool,
    pub board: Option<Scene>,
    pub functions: Vec<ReplayFunction>,
    pub calls: Vec<ReplayCall>,
    pub steps: Vec<ReplayStep>,
    /// The program went on after the last step.
    pub is_cut: bool,
}

impl Replay {
    /// The input, in words that follow "on".
    pub fn place(&self) -> &str {
        if self.is_shrunk { "the smaller input" } else { &self.case }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ReplayFunction {
    pub file: String,
    /// Its first and its last.
    pub lines: [usize; 2],
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ReplayCall {
    #[serde(flatten)]
    pub call: TracedCall,
    /// An index into the replay's calls.
    pub caller: Option<usize>,
    /// An index into the replay's functions.
    pub source: usize,
    /// The cell of the board that its arguments name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<[usize; 2]>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ReplayStep {
    #[serde(flatten)]
    pub action: Action,
    /// What goes wrong at this step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
}

/// Each `call` is an index into the replay's calls.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
pub enum Action {
    Call {
        call: usize,
    },
    Return {
        call: usize,
    },
    Print {
        call: Option<usize>,
        text: String,
        /// It is the next move on the board's pegs.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        is_move: bool,
    },
}
