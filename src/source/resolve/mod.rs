//! What a name or an expression may stand for, without running anything.
//!
//! To learn what `solver.run()` calls, `solver` is looked up from the inside out. It is a variable, so its
//! assignments are followed: `solver = Maze()` makes it an `Object("Maze")`. That class's members then give
//! `Code` for the method `run`. Had `solver` been an untyped parameter, it would be `Unknown`, and every
//! method called `run` would be a `Guess`. An answer is a list, since a name may be given several things.

mod calls;
mod classes;
mod files;
mod modules;
mod overloads;

use std::cell::Cell;

pub use calls::Link;
pub use files::SearchIn;

use super::facts::{Assignment, Facts, Meaning, Scope, ScopeRole, Term};
use crate::model::Language;

/// How many steps one question may take. Assignments can lead round in circles.
const MOST_STEPS: usize = 200;
const MOST_DEPTH: usize = 12;

#[derive(Debug, Clone, PartialEq)]
pub enum Referent {
    Code(usize),
    /// A method of that name, on an object whose class is not known.
    Guess(usize),
    /// A method of that name, on an object that seems to be the library's.
    Faint(usize),
    /// A table or wrapper that holds this function.
    Holder(usize),
    /// A class or namespace itself, by name.
    Class(String),
    /// A value of this type, as written.
    Object(String),
    Module(usize),
    /// A module or folder that is not one of the student's files.
    Package(String),
    /// A global variable that this file defines.
    Global(usize),
    Unknown,
}

/// Where an expression stands.
#[derive(Clone, Copy)]
pub struct UseSite {
    pub scope: usize,
    pub at: usize,
    /// Whether it is being called.
    pub called: bool,
    depth: usize,
}

pub struct Resolver<'a> {
    pub facts: &'a Facts,
    /// The file in which the program starts.
    home: usize,
    steps: Cell<usize>,
}

/// Finds the file that each import means.
pub fn find_imported_files(facts: &mut Facts) {
    if facts.language == Language::Java {
        return;
    }
    for file in 0..facts.files.len() {
        for index in 0..facts.files[file].imports.len() {
            let found = Resolver::new(facts, file).file_at(&facts.files[file].imports[index].module, file);
            facts.files[file].imports[index].file = found;
        }
    }
}

impl UseSite {
    pub fn new(scope: usize, at: usize, called: bool) -> Self {
        Self { scope, at, called, depth: 0 }
    }

    fn moved(self, scope: usize, at: usize) -> Self {
        Self { scope, at, called: false, depth: self.depth + 1 }
    }
}

impl<'a> Resolver<'a> {
    pub fn new(facts: &'a Facts, home: usize) -> Self {
        Self { facts, home, steps: Cell::new(0) }
    }

    pub fn scope(&self, id: usize) -> &'a Scope {
        &self.facts.scopes[id]
    }

    /// All that `term` may be. Nothing, if it is not the student's.
    pub fn referents(&self, term: &Term, position: UseSite) -> Vec<Referent> {
        self.steps.set(0);
        self.evaluate(term, position)
    }

    fn spent(&self) -> bool {
        self.steps.replace(self.steps.get() + 1) > MOST_STEPS
    }

    fn evaluate(&self, term: &Term, position: UseSite) -> Vec<Referent> {
        if position.depth > MOST_DEPTH || (position.depth > 0 && self.spent()) {
            return vec![Referent::Unknown];
        }
        let inner = |term: &Term, called: bool| self.evaluate(term, UseSite { called, ..position });
        let mut referents = match term {
            Term::Name(name) => self.name(name, position),
            Term::Member(receiver, name) => self.member(receiver, name, position),
            Term::Element(list) => inner(list, false).into_iter().map(overloads::element).collect(),
            Term::Result(callee) => {
                let results: Vec<Referent> =
                    inner(callee, true).into_iter().map(|it| self.result(it)).collect();
                if results.iter().all(|it| *it == Referent::Unknown) {
                    vec![library_result(callee)]
                } else {
                    results
                }
            }
            Term::Typed(kind) => vec![Referent::Object(kind.clone())],
            Term::Lambda(id) => vec![self.definition(*id)],
            Term::Module(path) => vec![self.module(path, self.scope(position.scope).file)],
            Term::This => {
                vec![
                    self.own_class(position.scope)
                        .map_or(Referent::Unknown, |it| Referent::Object(it.to_owned())),
                ]
            }
            Term::Super => {
                let bases = self.own_class(position.scope).into_iter().flat_map(|class| self.bases(class));
                bases.map(|base| Referent::Class(base.to_owned())).collect()
            }
            Term::Unknown => vec![Referent::Unknown],
        };
        referents.dedup();
        referents
    }

    fn definition(&self, id: usize) -> Referent {
        let scope = self.scope(id);
        if scope.is_code() { Referent::Code(id) } else { Referent::Class(scope.name.clone()) }
    }

    fn result(&self, callee: Referent) -> Referent {
        match callee {
            Referent::Class(name) => Referent::Object(name),
            Referent::Holder(id) => Referent::Holder(id),
            Referent::Code(id) if self.facts.language != Language::Matlab => match self.scope(id) {
                Scope { returns: Some(kind), class: Some(class), .. } if kind == "Self" => {
                    Referent::Object(class.clone())
                }
                Scope { returns: Some(kind), .. } if kind != "auto" => Referent::Object(kind.clone()),
                _ => Referent::Unknown,
            },
            _ => Referent::Unknown,
        }
    }

    fn name(&self, name: &str, position: UseSite) -> Vec<Referent> {
        let language = self.facts.language;
        // Java keeps methods apart from variables.
        let is_method = language == Language::Java && position.called;
        for id in self.facts.outward(position.scope) {
            let scope = self.scope(id);
            let hidden = scope.role == ScopeRole::Class && id != position.scope && language != Language::Java;
            let own = if hidden { None } else { self.bound(id, name, position, is_method) };
            if let Some(mut referents) = own {
                if language == Language::Cpp
                    && matches!(referents.first(), Some(Referent::Code(_)))
                    && !scope.is_code()
                {
                    referents.extend(
                        self.free_functions(name, position)
                            .into_iter()
                            .filter(|it| matches!(it, Referent::Code(_))),
                    );
                }
                return referents;
            }
            if let (Some(class), Language::Java | Language::Cpp) = (&scope.class, language) {
                let members = self.members(class, name, true, position);
                // A constructor bears the name of its class.
                if !members.is_empty() && class != name {
                    return members;
                }
            }
        }
        let mut referents = self.elsewhere(name, position);
        if language == Language::JavaScript {
            referents.extend(
                matches!(name, "exports" | "module" | "global" | "globalThis").then_some(Referent::Unknown),
            );
            referents.extend(self.assigned(name, position, |it| {
                matches!(it.target, Term::Name(_)) && self.declaring(name, it).is_none()
            }));
        }
        referents
    }

    /// What `name` means by the bindings of the scope `id`, if it has any.
    fn bound(&self, id: usize, name: &str, position: UseSite, functions_only: bool) -> Option<Vec<Referent>> {
        let scope = self.scope(id);
        if !scope.declares(name) {
            return None;
        }
        let mut meanings = scope.meanings(name, position.at);
        meanings.retain(|meaning| !functions_only || matches!(meaning, Meaning::Scope(_)));
        let last = *meanings.last()?;
        let shadows = matches!(self.facts.language, Language::Rust | Language::Cpp | Language::C);
        if shadows && matches!(last, Meaning::Variable(_)) {
            meanings = vec![last];
        }

        let mut referents = Vec::new();
        for meaning in &meanings {
            match meaning {
                Meaning::Scope(inner) => referents.push(self.definition(*inner)),
                Meaning::Alias(term) => {
                    let there = UseSite { called: position.called, ..position.moved(id, position.at) };
                    referents.extend(self.evaluate(term, there));
                }
                Meaning::Variable(Some(kind)) | Meaning::Parameter(Some(kind)) => {
                    referents.push(Referent::Object(kind.clone()))
                }
                Meaning::Parameter(None) => referents.push(Referent::Unknown),
                Meaning::Variable(None) | Meaning::Outer => {}
            }
        }
        if meanings.iter().any(|meaning| matches!(meaning, Meaning::Variable(_) | Meaning::Parameter(_))) {
            let mut assigned = self.assigned(name, position, |it| self.sets_variable(it, id, name, position));
            // A declared type says more than the value, unless that is of an anonymous class.
            if referents.iter().any(|referent| matches!(referent, Referent::Object(_))) {
                assigned.retain(|referent| match referent {
                    Referent::Object(kind) => kind.starts_with('_'),
                    referent => *referent != Referent::Unknown,
                });
            }
            referents.append(&mut assigned);
            if referents.is_empty() {
                referents.push(Referent::Unknown);
            }
        }
        Some(referents)
    }

    /// Whether an assignment is to the variable `name` of the scope `id`, as seen from `position`.
    fn sets_variable(&self, assignment: &Assignment, id: usize, name: &str, position: UseSite) -> bool {
        // MATLAB's anonymous functions copy what they see, and so never see themselves.
        let copies =
            self.facts.language == Language::Matlab && self.scope(position.scope).role == ScopeRole::Lambda;
        if copies && assignment.at > position.at {
            return false;
        }
        if matches!(assignment.target, Term::Member(..)) {
            return self.scope(id).role == ScopeRole::Class;
        }
        self.declaring(name, assignment).is_none_or(|declaring| declaring == id)
    }

    /// The scope that declares the variable which an assignment names.
    fn declaring(&self, name: &str, assignment: &Assignment) -> Option<usize> {
        self.facts.outward(assignment.scope).find(|&id| self.scope(id).declares(name))
    }

    /// All that the chosen assignments to `name` may put there.
    fn assigned(&self, name: &str, position: UseSite, chosen: impl Fn(&Assignment) -> bool) -> Vec<Referent> {
        let mut referents = Vec::new();
        let assignments = self.facts.assignments.get(name).into_iter().flatten();
        for assignment in assignments.take(MOST_STEPS).filter(|assignment| chosen(assignment)) {
            // Just before it takes effect, so that Rust's `let f = f;` looks further out.
            let there = position.moved(assignment.scope, assignment.at.saturating_sub(1));
            let whole = !matches!(assignment.target, Term::Element(_));
            if whole {
                referents.extend(self.evaluate(&assignment.value, there));
            }
            let parts = assignment.inside.iter().filter(|&part| !whole || *part != assignment.value);
            for part in parts.filter(|part| part.last_name() != Some(name)) {
                // Only one step further: what is computed from a table of functions is rarely one.
                let shallow = UseSite { depth: there.depth.max(MOST_DEPTH - 1), ..there };
                let held = if let Term::Lambda(id) = part {
                    vec![Referent::Code(*id)]
                } else {
                    self.evaluate(part, shallow)
                };
                referents.extend(held.into_iter().filter_map(|value| match value {
                    Referent::Code(id) => Some(Referent::Holder(id)),
                    _ => None,
                }));
            }
        }
        referents
    }
}

/// What a function that is not the student's gives, where its name tells.
fn library_result(callee: &Term) -> Referent {
    match callee.last_name() {
        Some(name @ ("list" | "set" | "dict" | "deque" | "Array" | "Set" | "Map")) => {
            Referent::Object(name.to_owned())
        }
        Some("parseInt" | "nextInt" | "stoi" | "atoi") => Referent::Object("int".to_owned()),
        Some("iter" | "into_iter" | "filter" | "flatten" | "chars" | "stream") => {
            Referent::Object("Iterator".to_owned())
        }
        Some("charAt") => Referent::Object("char".to_owned()),
        Some("to_string" | "toString" | "nextLine" | "substring") => Referent::Object("String".to_owned()),
        _ => Referent::Unknown,
    }
}
