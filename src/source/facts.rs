//! What the source says, in the same terms for every language.
//!
//! `def f(n): return g.run(n)` gives two scopes. The file's top level has a *binding* of the name `f`. The
//! scope of `f` has a binding of `n`, and a *use*: a call of the *term* `Member(Name("g"), "run")`. Nothing
//! here says what `g` is; that is the work of `resolve`.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::file_index::FileIndex;
use super::{Import, Parameter};

use crate::model::{Language, Location};

#[derive(Debug)]
pub struct Facts {
    pub language: Language,
    pub files: Vec<File>,
    pub scopes: Vec<Scope>,
    /// The scope of each of the outline's functions.
    pub function_scopes: Vec<usize>,
    /// Functions, methods, classes and namespaces, by their own name.
    pub named: HashMap<String, Vec<usize>>,
    /// By the name of the variable or member that is assigned to.
    pub assignments: HashMap<String, Vec<Assignment>>,
    pub index: FileIndex,
    /// The files that define each global variable.
    pub globals: HashMap<String, Vec<usize>>,
    /// By their plain names. Namespaces are here too.
    pub classes: HashMap<String, Class>,
}

/// All that bears one class's name, in any file.
#[derive(Debug, Default)]
pub struct Class {
    /// The scopes that make it up: its definitions, and Rust's `impl` blocks.
    pub parts: Vec<usize>,
    pub bases: BTreeSet<String>,
    pub subclasses: BTreeSet<String>,
    pub methods: HashMap<String, Vec<usize>>,
    /// The methods that the language calls without their name being written.
    pub implicit_methods: Vec<usize>,
}

#[derive(Debug)]
pub struct File {
    pub path: String,
    /// The scope of its top level.
    pub top: usize,
    pub imports: Vec<Import>,
    pub has_main: bool,
    /// How many signs its path bears of an old copy or a test.
    pub staleness: usize,
    pub line_starts: Vec<usize>,
}

#[derive(Debug, Default)]
pub struct Scope {
    pub role: ScopeRole,
    pub name: String,
    pub file: usize,
    pub parent: Option<usize>,
    /// The plain name of the class that it is a method of.
    pub class: Option<String>,
    pub bases: Vec<String>,
    pub parameters: Vec<Parameter>,
    /// Takes any number of further arguments.
    pub variadic: bool,
    pub returns: Option<String>,
    /// The language calls it without its name being written: an operator, `toString`, `__iter__`.
    pub implicit: bool,
    /// Holds a condition or a loop.
    pub branches: bool,
    pub bindings: HashMap<String, Vec<Binding>>,
    pub uses: Vec<Use>,
    /// Loops and `goto`s, with their lines.
    pub constructs: Vec<(&'static str, usize)>,
    /// The line of its first syntax error.
    pub first_error: Option<usize>,
    /// The line of the first syntax error that may hide a call.
    pub unread: Option<usize>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ScopeRole {
    #[default]
    Top,
    /// Top-level code that runs only if its file is the one started.
    MainGuard,
    Class,
    Namespace,
    Function,
    Lambda,
    Macro,
}

#[derive(Debug, PartialEq)]
pub struct Binding {
    pub meaning: Meaning,
    /// The bytes of the file in which the name has this meaning.
    pub visible: Range<usize>,
}

#[derive(Debug, PartialEq)]
pub enum Meaning {
    /// A function, class, namespace or macro.
    Scope(usize),
    /// With its declared type.
    Variable(Option<String>),
    Parameter(Option<String>),
    /// Another name for something.
    Alias(Term),
    /// Declared to belong to a scope further out, as by `nonlocal`.
    Outer,
}

/// An expression, cut down to what tells which function or type it stands for.
#[derive(Debug, Clone, PartialEq)]
pub enum Term {
    Name(String),
    Member(Box<Term>, String),
    Element(Box<Term>),
    /// What calling it gives.
    Result(Box<Term>),
    /// A value of this type.
    Typed(String),
    Lambda(usize),
    Module(String),
    This,
    Super,
    Unknown,
}

#[derive(Debug)]
pub struct Use {
    pub term: Term,
    pub how: How,
    pub at: usize,
    /// Under `if false`, or after a `return`.
    pub dead: bool,
    /// Part of the value of an assignment.
    pub assigned: bool,
    /// Only waits for a key, and throws away what it reads.
    pub pauses: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum How {
    /// With its arguments, if they can be counted.
    Call(Option<Vec<Term>>),
    /// Handed on, to be called by whatever receives it.
    Value,
    /// Runs, but not inside this function: a handler of input events, a decorator.
    Later,
    /// Only named, as a type or before a dot.
    Mention,
}

#[derive(Debug)]
pub struct Assignment {
    pub scope: usize,
    pub at: usize,
    pub target: Term,
    pub value: Term,
    /// What the value holds or wraps: the items of a table, the arguments of `memoize(...)`.
    pub inside: Vec<Term>,
}

impl Default for Facts {
    fn default() -> Self {
        Self::new(Language::Python)
    }
}

impl Facts {
    pub fn new(language: Language) -> Self {
        Self {
            language,
            files: Vec::new(),
            scopes: Vec::new(),
            function_scopes: Vec::new(),
            named: HashMap::new(),
            assignments: HashMap::new(),
            index: FileIndex::default(),
            globals: HashMap::new(),
            classes: HashMap::new(),
        }
    }

    /// Builds the indexes, once every file has been read.
    pub fn complete(&mut self) {
        self.index = FileIndex::of(self.files.iter().map(|file| file.path.as_str()));
        for id in 0..self.scopes.len() {
            self.add_to_class(id);
        }
        for scope in &mut self.scopes {
            for (name, bindings) in &mut scope.bindings {
                bindings.sort_by_key(|binding| binding.visible.start);
                let is_variable =
                    bindings.iter().any(|binding| matches!(binding.meaning, Meaning::Variable(_)));
                if is_variable && scope.role == ScopeRole::Top {
                    self.globals.entry(name.clone()).or_default().push(scope.file);
                }
            }
        }
    }

    fn add_to_class(&mut self, id: usize) {
        let scope = &self.scopes[id];
        if scope.name.is_empty() || scope.role == ScopeRole::Lambda {
            return;
        }
        if !scope.is_code() {
            let class = self.classes.entry(scope.name.clone()).or_default();
            class.parts.push(id);
            class.bases.extend(scope.bases.iter().cloned());
            for base in &scope.bases {
                self.classes.entry(base.clone()).or_default().subclasses.insert(scope.name.clone());
            }
            return;
        }
        let namespace = scope.parent.map(|id| &self.scopes[id]).filter(|it| it.role == ScopeRole::Namespace);
        let Some(owner) = scope.class.as_ref().or(namespace.map(|it| &it.name)) else { return };
        let class = self.classes.entry(owner.clone()).or_default();
        class.methods.entry(scope.name.clone()).or_default().push(id);
        if scope.implicit {
            class.implicit_methods.push(id);
        }
    }

    pub fn scopes_of(&self, file: usize) -> Range<usize> {
        self.files[file].top..self.files.get(file + 1).map_or(self.scopes.len(), |next| next.top)
    }

    /// The files that `file` itself includes, imports or declares as modules.
    pub fn imported_by(&self, file: usize) -> impl Iterator<Item = usize> {
        self.files[file].imports.iter().filter_map(|import| import.file)
    }

    pub fn location(&self, file: usize, line: usize) -> Location {
        Location { file: self.files[file].path.clone(), line }
    }

    /// A scope and those around it, from the inside out.
    pub fn outward(&self, scope: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(scope), |&id| self.scopes[id].parent)
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = usize> + use<'_> {
        self.named.get(name).into_iter().flatten().copied()
    }

    /// The scopes that run when a program starts in this file.
    pub fn starts(&self, file: usize, function: Option<usize>) -> Vec<usize> {
        let top = self
            .scopes_of(file)
            .filter(|&id| matches!(self.scopes[id].role, ScopeRole::Top | ScopeRole::MainGuard));
        top.chain(function.map(|function| self.function_scopes[function])).collect()
    }
}

/// How many of one name's bindings are looked at: this many from the start of their scope, and as many before
/// a use.
const NEAREST_BINDINGS: usize = 64;

impl Scope {
    /// The meanings that `name` has at byte `at`, in the order of their declarations.
    pub fn meanings(&self, name: &str, at: usize) -> Vec<&Meaning> {
        let all = self.bindings.get(name).map_or(&[][..], Vec::as_slice);
        let begun = &all[..all.partition_point(|binding| binding.visible.start <= at)];
        let (first, rest) = begun.split_at(begun.len().min(NEAREST_BINDINGS));
        let last = &rest[rest.len().saturating_sub(NEAREST_BINDINGS)..];
        let visible = first.iter().chain(last).filter(|binding| binding.visible.contains(&at));
        visible.map(|binding| &binding.meaning).collect()
    }

    /// Whether it has a `name` of its own, and has not said `global` or `nonlocal` of it.
    pub fn declares(&self, name: &str) -> bool {
        let Some(bindings) = self.bindings.get(name) else { return false };
        let is_outer = |binding: &Binding| matches!(binding.meaning, Meaning::Outer);
        !self.is_code() || !bindings.iter().take(NEAREST_BINDINGS).any(is_outer)
    }

    pub fn is_code(&self) -> bool {
        matches!(self.role, ScopeRole::Function | ScopeRole::Lambda | ScopeRole::Macro)
    }
}

impl Term {
    pub fn name(name: &str) -> Self {
        Self::Name(name.to_owned())
    }

    pub fn member(self, name: &str) -> Self {
        Self::Member(Box::new(self), name.to_owned())
    }

    /// The last name in it: `c` in `a.b.c[0]`.
    pub fn last_name(&self) -> Option<&str> {
        match self {
            Self::Name(name) | Self::Member(_, name) => Some(name),
            Self::Element(inner) => inner.last_name(),
            _ => None,
        }
    }
}
