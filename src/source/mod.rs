//! What a submission's code defines, where it can start, which files it needs, and whether it recurses.
//!
//! `read` turns each grammar's tree into the same plain `facts`, `resolve` says what a name means, and
//! `graph` follows the calls.

mod entries;
mod facts;
mod file_index;
mod graph;
mod library;
pub mod matlab;
mod read;
mod resolve;
pub mod slips;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use crate::model::{Language, Location, Source};
use facts::Facts;
use graph::Graph;
pub use read::{Token, TokenKind, syntax_tree, tokens};
use resolve::{Resolver, SearchIn};

/// What a submission's files, all in one language, define and call.
#[derive(Debug, Clone, Default)]
pub struct Outline {
    pub functions: Vec<Function>,
    /// Global variables and fields, in the order of their declarations.
    pub variables: Vec<Variable>,
    pub types: Vec<TypeDefinition>,
    pub entries: Vec<EntryPoint>,
    /// The first syntax error of each file that has one. The rest of that file is still outlined.
    pub unparsed: Vec<Location>,
    facts: Arc<Facts>,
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
    /// The class, struct, module or namespace around it, as code elsewhere would name it. Java:
    /// `pkg.Outer$Inner`.
    pub owner: Option<String>,
    /// Needs an object to be called on. `self` is not among its parameters.
    pub is_method: bool,
    /// Defined inside another function.
    pub is_nested: bool,
    /// Makes an object of its `owner`. Rust has none: its `new` is an ordinary function.
    pub is_constructor: bool,
    pub is_async: bool,
    /// Takes any number of further arguments: `*args`, `**options`, `...`, `varargin`.
    pub is_variadic: bool,
}

/// A global variable, or a field of a class or struct.
#[derive(Debug, Clone)]
pub struct Variable {
    pub name: String,
    pub file: usize,
    /// As a function's `owner`.
    pub owner: Option<String>,
    /// Its type as written, without its name: `int[10][10]`, `char**`, `[[u8; 9]; 9]`.
    pub kind: Option<String>,
    /// A field that needs an object.
    pub is_instance: bool,
    /// It cannot be assigned to: `const`, `final`, or a Rust `static` that is neither `mut` nor a lock.
    pub is_constant: bool,
}

#[derive(Debug, Clone)]
pub struct TypeDefinition {
    pub name: String,
    pub file: usize,
    /// The `owner` of its own fields and methods: `game::Maze`, `pkg.Outer$Inner`.
    pub path: String,
    pub definition: Definition,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Definition {
    /// Another name for this type, as written.
    Alias(String),
    /// With its constants in order.
    Enum(Vec<String>),
    /// A Rust enum whose variants hold values.
    Variants,
    /// A class or struct. Its fields are among the outline's `variables`.
    Record,
    Namespace,
}

#[derive(Debug, Clone)]
pub struct Parameter {
    pub name: String,
    /// Its type as written, without its name: `int[9][9]`, `vector<string>&`.
    pub kind: Option<String>,
    pub optional: bool,
}

/// An `import`, `#include`, `require` or `mod`.
#[derive(Debug, Clone, Default)]
pub struct Import {
    /// As written, but with `/` for the dots of Python and Java.
    pub module: String,
    /// The outlined file that it means. Java's imports have none, since the class's name tells.
    pub file: Option<usize>,
    /// Brings in all the module's names.
    pub takes_everything: bool,
    /// Python: it stands at the margin, so it runs whatever happens.
    pub is_unconditional: bool,
    /// Python: it starts with a dot.
    pub is_relative: bool,
    /// Python: not written as a module, but loaded if there is one. `from a.b import c` implies `a/__init__`
    /// and `a/b/c`.
    pub is_implied: bool,
}

/// Somewhere that a program can start: a `main`, a file's top-level code that does something,
/// a MATLAB script, or a MATLAB function with no arguments that nothing else calls.
#[derive(Debug, Clone)]
pub struct EntryPoint {
    pub file: usize,
    /// An index into `functions`, unless it is top-level code or a `main` that a syntax error hides.
    pub function: Option<usize>,
    /// Whether anything that it reaches reads standard input or a file.
    pub reads_input: bool,
    pub reads_arguments: bool,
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
    let outline = outline_as(language, files);
    // C++ that is saved as C is compiled as C++, so its methods must be followed too.
    if language == Language::C && outline.includes_cpp_library() {
        outline_as(Language::Cpp, files)
    } else {
        outline
    }
}

fn outline_as(language: Language, files: &[Source]) -> Outline {
    let (mut facts, read::Definitions { functions, variables, types }) = read::read(language, files);
    facts.complete();
    resolve::find_imported_files(&mut facts);
    let mut unparsed = Vec::new();
    for file in 0..files.len() {
        let first_error = facts.scopes_of(file).filter_map(|id| facts.scopes[id].first_error).min();
        unparsed.extend(first_error.map(|line| facts.location(file, line)));
    }
    let entries = entries::find(&facts, &functions);
    Outline { functions, variables, types, entries, unparsed, facts: Arc::new(facts) }
}

/// The indices of one file's functions. They are listed file by file.
fn functions_of(functions: &[Function], file: usize) -> Range<usize> {
    functions.partition_point(|function| function.file < file)
        ..functions.partition_point(|function| function.file <= file)
}

impl Outline {
    /// The first syntax error of each function or other scope, in the files that `root` needs.
    pub fn syntax_errors(&self, root: Root) -> Vec<Location> {
        let needed = self.files_needed(root);
        let scopes = self.facts.scopes.iter().filter(|scope| needed.contains(&scope.file));
        scopes.filter_map(|scope| Some(self.facts.location(scope.file, scope.first_error?))).collect()
    }

    /// Whether a cycle of calls can be reached from `root`.
    pub fn recursion(&self, root: Root) -> Recursion {
        let graph = self.graph(root);
        if !graph.cycles().is_empty() {
            return Recursion::Found;
        }
        // Between functions, unparsed text may hide a whole function.
        let needed = self.files_needed(root).into_iter().flat_map(|file| self.facts.scopes_of(file));
        let between_functions = needed.filter(|&id| !self.facts.scopes[id].is_code());
        let mut unread = Vec::new();
        for id in graph.reached().chain(between_functions) {
            unread.extend(self.facts.scopes[id].unread.map(|line| (id, line)));
        }
        match unread.into_iter().min() {
            Some((id, line)) => Recursion::Unknown(self.facts.location(self.facts.scopes[id].file, line)),
            None => Recursion::Absent,
        }
    }

    /// The functions that may run when `root` does, as indices into `functions`.
    pub fn functions_reached(&self, root: Root) -> Vec<usize> {
        let reached: HashSet<usize> = self.graph(root).reached().collect();
        let indices = 0..self.functions.len();
        indices.filter(|&index| reached.contains(&self.facts.function_scopes[index])).collect()
    }

    /// The calls by which the recursive functions that `root` reaches go round, each with its function's
    /// name.
    pub fn recursive_calls(&self, root: Root) -> Vec<(String, Location)> {
        let mut calls = Vec::new();
        for (id, at) in self.calls_on_cycles(root).concat() {
            let file = self.facts.scopes[id].file;
            let name =
                self.facts.outward(id).map(|id| &self.facts.scopes[id].name).find(|name| !name.is_empty());
            let line = self.facts.files[file].line_starts.partition_point(|&start| start <= at);
            calls.push((name.cloned().unwrap_or_default(), self.facts.location(file, line)));
        }
        calls
    }

    /// For each cycle that `root` reaches, the file and the byte of each call by which it goes round.
    pub fn cycles(&self, root: Root) -> Vec<Vec<(usize, usize)>> {
        let mut cycles = self.calls_on_cycles(root);
        cycles.iter_mut().flatten().for_each(|(scope, _)| *scope = self.facts.scopes[*scope].file);
        cycles
    }

    /// As `cycles`, but with each call's scope for its file.
    fn calls_on_cycles(&self, root: Root) -> Vec<Vec<(usize, usize)>> {
        let resolver = Resolver::new(&self.facts, self.file_of(root));
        let mut cycles = Vec::new();
        for cycle in self.graph(root).cycles() {
            let mut calls = Vec::new();
            for &id in &cycle {
                for used in self.facts.scopes[id].uses.iter().filter(|used| !used.dead) {
                    if resolver
                        .callees(id, used)
                        .iter()
                        .any(|(callee, _)| cycle.binary_search(callee).is_ok())
                    {
                        calls.push((id, used.at));
                    }
                }
            }
            cycles.push(calls);
        }
        cycles
    }

    /// Uses of these constructs inside the recursive functions that `root` reaches.
    pub fn forbidden(&self, root: Root, constructs: &[String]) -> Vec<(String, Location)> {
        let mut found = Vec::new();
        for id in self.graph(root).cycles().concat() {
            let scope = &self.facts.scopes[id];
            let used = scope.constructs.iter().filter(|(word, _)| constructs.iter().any(|one| one == word));
            found.extend(used.map(|&(word, line)| (scope.file, line, word)));
        }
        found.sort_unstable();
        found.dedup();
        found
            .into_iter()
            .map(|(file, line, word)| (word.to_owned(), self.facts.location(file, line)))
            .collect()
    }

    /// The files that `root` needs, its own first: by import, include, call or type name.
    /// Of two files that define the same thing, only the likelier is there.
    pub fn files_needed(&self, root: Root) -> Vec<usize> {
        let file = self.file_of(root);
        Resolver::new(&self.facts, file).with_needs(vec![file], SearchIn::Any)
    }

    /// The files that must stay with `file` when it is parted from other programs: itself, those that it
    /// needs, and those that a linker may turn out to want.
    pub fn files_that_go_with(&self, file: usize) -> Vec<usize> {
        let resolver = Resolver::new(&self.facts, file);
        let mut files = resolver.with_needs(vec![file], SearchIn::Libraries);
        let mut linked = resolver.linked_with(&files);
        linked.retain(|other| !files.contains(other));
        if linked.is_empty() {
            return files;
        }
        files.append(&mut linked);
        resolver.with_needs(files, SearchIn::Libraries)
    }

    /// The files that `file` itself includes, imports or declares as modules.
    pub fn imported_by(&self, file: usize) -> Vec<usize> {
        self.facts.imported_by(file).collect()
    }

    /// All that `file` imports, whether or not it is among the outlined files.
    pub fn imports(&self, file: usize) -> &[Import] {
        &self.facts.files[file].imports
    }

    /// Whether C code includes a header such as `<iostream>`, and so is really C++.
    pub fn includes_cpp_library(&self) -> bool {
        let mut included = self.facts.files.iter().flat_map(|file| &file.imports).map(|it| &it.module);
        included.any(|name| !name.contains('.') || name == "bits/stdc++.h")
    }

    pub fn functions_in(&self, file: usize) -> &[Function] {
        &self.functions[functions_of(&self.functions, file)]
    }

    fn file_of(&self, root: Root) -> usize {
        match root {
            Root::Entry(entry) => self.entries[entry].file,
            Root::Function(function) => self.functions[function].file,
        }
    }

    fn graph(&self, root: Root) -> Graph {
        let starts = match root {
            Root::Entry(entry) => self.facts.starts(self.entries[entry].file, self.entries[entry].function),
            Root::Function(function) => vec![self.facts.function_scopes[function]],
        };
        Graph::from(&Resolver::new(&self.facts, self.file_of(root)), &starts)
    }
}
