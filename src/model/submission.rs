//! A student and what they handed in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Student {
    /// The folder's name, a lone file's stem, or the LMS's id.
    #[serde(rename = "student")]
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Other ids that the download or the roster gives: a login, an e-mail address, a student number.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_ids: Vec<String>,
    /// What the LMS called their entry in the download, by which it takes feedback back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lms_name: Option<String>,
    /// The roster's group, if the work came in under its name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
}

/// When the LMS says that work came in.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Timing {
    #[default]
    Unknown,
    /// Only whether it was late.
    Flagged(bool),
    /// A clock time, read in the deadline's zone.
    Local(jiff::civil::DateTime),
    Exact(jiff::Timestamp),
}

/// A file as it was handed in.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FileBytes {
    /// Relative, with `/` between folders, and free of `..`.
    pub path: String,
    pub bytes: Vec<u8>,
}

/// A source file, decoded, with LF line ends and the student's own line numbers.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Source {
    pub path: String,
    pub text: String,
}
