//! Syntax trees: entry points, functions and the call graph.
#![allow(unused_variables)] // SKELETON

use std::ops::Range;

use crate::model::{Language, Location, Source};

/// What a submission's files, all in one language, define and call.
#[derive(Debug, Clone, Default)]
pub struct Outline {
    pub functions: Vec<Function>,
    pub entries: Vec<Entry>,
    /// The first syntax error of each file that has one. The rest of that file is still outlined.
    pub unparsed: Vec<Location>,
}

#[derive(Debug, Clone)]
pub struct Function {
    pub name: String,
    /// An index into the outlined files.
    pub file: usize,
    pub line: usize,
    /// The whole definition.
    pub bytes: Range<usize>,
    /// The header as written, on one line.
    pub signature: String,
    pub parameters: Vec<Parameter>,
    /// The return type as written; in MATLAB, the outputs' names with commas between.
    pub returns: Option<String>,
    /// The class, struct, module or namespace around it, as code elsewhere would name it. Java: `pkg.Outer$Inner`.
    pub owner: Option<String>,
    /// Needs an object to be called on. `self` is not among its parameters.
    pub is_method: bool,
    /// Defined inside another function.
    pub is_nested: bool,
}

#[derive(Debug, Clone)]
pub struct Parameter {
    pub name: String,
    /// Its type as written, without its name: `int[9][9]`, `vector<string>&`.
    pub kind: Option<String>,
    pub optional: bool,
}

/// Somewhere that a program can start: a `main`, a file's top-level code that does something,
/// a MATLAB script, or a MATLAB function with no arguments that nothing else calls.
#[derive(Debug, Clone)]
pub struct Entry {
    pub file: usize,
    /// An index into `functions`, unless it is top-level code.
    pub function: Option<usize>,
    /// Whether anything that it reaches reads standard input, a file or its arguments.
    pub reads_input: bool,
    /// Another file imports or runs this one.
    pub is_imported: bool,
}

/// Where running begins: an index into `entries` or `functions`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Root {
    Entry(usize),
    Function(usize),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Recursion {
    Found,
    Absent,
    /// Code that may be reached could not be parsed.
    Unknown(Location),
}

/// The words that `code.forbid` takes.
pub const CONSTRUCTS: &[&str] = &["while", "for", "do", "loop", "goto"];

pub fn outline(language: Language, files: &[Source]) -> Outline {
    Outline::default()
}

impl Outline {
    /// Whether a cycle of calls can be reached from `root`.
    pub fn recursion(&self, root: Root) -> Recursion {
        Recursion::Found
    }

    /// Uses of these constructs inside the recursive functions that `root` reaches.
    pub fn forbidden(&self, root: Root, constructs: &[String]) -> Vec<(String, Location)> {
        Vec::new()
    }

    /// The files that `root` needs, its own first: by import, include, call or type name.
    /// Of two files that define the same thing, only the likelier is there.
    pub fn files_needed(&self, root: Root) -> Vec<usize> {
        todo!()
    }
}
