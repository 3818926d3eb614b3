//! The part of an exercise that says how to build and run a submission. It holds no answer.

use std::collections::BTreeMap;

use crate::contract::{Contract, Instance};
use crate::model::{FileBytes, Form, Language, Limits, Others, path};

#[derive(Debug, Clone)]
pub struct Task {
    /// Words that mark a file as meant for this exercise: its name and aliases, in lower case.
    pub keywords: Vec<String>,
    pub languages: Vec<Language>,
    /// `None` lets each submission's shape decide.
    pub form: Option<Form>,
    /// One for every language, allowed or not.
    pub contracts: BTreeMap<Language, Contract>,
    pub others: Others,
    /// A public case, with which a function's types are tried.
    pub example: Instance,
    /// The function as a student would declare it, in each language that has one.
    pub signatures: BTreeMap<Language, String>,
    /// The names that the required function may have, the usual one first.
    pub functions: Vec<String>,
    /// The exercise's own, which call a function in place of the contract.
    pub drivers: BTreeMap<Language, Driver>,
    /// The course's own files: added to each submission, replacing its copies.
    pub provided: Vec<FileBytes>,
    pub build_flags: BTreeMap<Language, Vec<String>>,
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

impl Task {
    pub fn contract(&self, language: Language) -> &Contract {
        &self.contracts[&language]
    }

    /// The contract by which the exercise's own text is written: that of its first language.
    pub fn usual_contract(&self) -> &Contract {
        self.contract(self.languages.first().copied().unwrap_or(Language::Python))
    }

    /// Whether a file of a program is the course's own.
    pub fn provides(&self, file: &str) -> bool {
        self.provided.iter().any(|theirs| path::is_copy_of(file, &theirs.path))
    }

    /// Whether a bare function in this language can be called.
    pub fn calls_functions(&self, language: Language) -> bool {
        self.drivers.contains_key(&language) || self.contract(language).call.is_some()
    }
}
