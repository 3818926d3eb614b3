//! The wordings of output that no reader knows, and what an instructor can say that they mean.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Meaning {
    /// It gives the answer: the number in the place of `{}`, or a yes.
    Answer,
    /// It says that there is no path, no solution or no blob.
    None,
    /// It is no part of the answer.
    Other,
}

/// A wording that kept a submission from its mark, and the meaning under which its answer would be right.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Wording {
    pub text: String,
    pub meaning: Meaning,
}

impl Meaning {
    /// As it is written in `[wordings]`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Answer => "answer",
            Self::None => "none",
            Self::Other => "other",
        }
    }
}
