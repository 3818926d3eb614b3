//! How an exercise wants a program to be run.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// Reads the case and prints the answer itself.
    Program,
    /// A bare function, which the exercise's driver calls.
    Function,
}

/// How a program gets its case. The case also lies in the working folder.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum InputMode {
    /// The case's text is on standard input.
    #[default]
    Stdin,
    /// The name of the case's file is the first argument.
    Argument,
    /// The name of the case's file is on standard input.
    FilenameOnStdin,
}

/// What one case may use.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Limits {
    /// Before the language's factor.
    pub cpu_seconds: f64,
    pub memory_mb: u64,
    pub output_mb: u64,
    pub disk_mb: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { cpu_seconds: 2.0, memory_mb: 512, output_mb: 8, disk_mb: 64 }
    }
}
