//! The part of an exercise that says how to build and run a submission. It holds no case.

use std::collections::BTreeMap;

use crate::model::{FileBytes, Form, InputMode, Language, Limits};

#[derive(Debug, Clone)]
pub struct Task {
    /// Words that mark a file as meant for this exercise: its name and aliases, in lower case.
    pub keywords: Vec<String>,
    pub languages: Vec<Language>,
    /// `None` lets each submission's shape decide.
    pub form: Option<Form>,
    /// The names that the required function may have, the usual one first.
    pub functions: Vec<String>,
    pub drivers: BTreeMap<Language, Driver>,
    /// The course's own files: added to each submission, replacing its copies.
    pub provided: Vec<FileBytes>,
    pub input: InputMode,
    pub input_file: String,
    pub limits: Limits,
    /// Values for the drivers' placeholders. A language adds its own, such as `function`.
    pub placeholders: Vec<(String, String)>,
}

/// `drivers/<language>.<ending>`: reads a case on standard input, calls the student's function and prints
/// the answer.
#[derive(Debug, Clone)]
pub struct Driver {
    /// With its placeholders still in it.
    pub template: String,
    /// What follows `Expects: ` in its first comment: the signature as a student would write it.
    pub signature: String,
    /// Whether what the function prints is the answer, as in Hanoi. Otherwise it is thrown away.
    pub function_prints: bool,
}
