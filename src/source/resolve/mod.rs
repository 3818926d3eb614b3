//! What a name or an expression may stand for.

mod calls;
mod classes;
mod files;
mod overloads;

use std::cell::Cell;

pub use calls::Link;

use super::facts::{Assignment, Facts, Meaning, Role, Scope, Term};
use crate::model::Language;

/// How many steps one question may take. Assignments can lead round in circles.
const MOST_STEPS: usize = 200;
const MOST_DEPTH: usize = 12;

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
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
pub struct Spot {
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

impl Spot {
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
    pub fn values(&self, term: &Term, spot: Spot) -> Vec<Value> {
        self.steps.set(0);
        self.evaluate(term, spot)
    }

    fn spent(&self) -> bool {
        self.steps.replace(self.steps.get() + 1) > MOST_STEPS
    }

    fn evaluate(&self, term: &Term, spot: Spot) -> Vec<Value> {
        if spot.depth > MOST_DEPTH || (spot.depth > 0 && self.spent()) {
            return vec![Value::Unknown];
        }
        let inner = |term: &Term, called: bool| self.evaluate(term, Spot { called, ..spot });
        let mut values = match term {
            Term::Name(name) => self.name(name, spot),
            Term::Member(receiver, name) => self.member(receiver, name, spot),
            Term::Element(list) => inner(list, false).into_iter().map(overloads::element).collect(),
            Term::Result(callee) => {
                let results: Vec<Value> = inner(callee, true).into_iter().map(|it| self.result(it)).collect();
                if results.iter().all(|it| *it == Value::Unknown) {
                    vec![self.library_result(callee)]
                } else {
                    results
                }
            }
            Term::Typed(kind) => vec![Value::Object(kind.clone())],
            Term::Lambda(id) => vec![self.definition(*id)],
            Term::Module(path) => vec![self.module(path, self.scope(spot.scope).file)],
            Term::This => {
                vec![self.own_class(spot.scope).map_or(Value::Unknown, |it| Value::Object(it.to_owned()))]
            }
            Term::Super => {
                let bases = self.own_class(spot.scope).into_iter().flat_map(|class| self.bases(class));
                bases.map(|base| Value::Class(base.to_owned())).collect()
            }
            Term::Unknown => vec![Value::Unknown],
        };
        values.dedup();
        values
    }

    fn definition(&self, id: usize) -> Value {
        let scope = self.scope(id);
        if scope.is_code() { Value::Code(id) } else { Value::Class(scope.name.clone()) }
    }

    fn result(&self, callee: Value) -> Value {
        match callee {
            Value::Class(name) => Value::Object(name),
            Value::Holder(id) => Value::Holder(id),
            Value::Code(id) if self.facts.language != Language::Matlab => match self.scope(id) {
                Scope { returns: Some(kind), class: Some(class), .. } if kind == "Self" => {
                    Value::Object(class.clone())
                }
                Scope { returns: Some(kind), .. } if kind != "auto" => Value::Object(kind.clone()),
                _ => Value::Unknown,
            },
            _ => Value::Unknown,
        }
    }

    /// What a function that is not the student's gives, where its name tells.
    fn library_result(&self, callee: &Term) -> Value {
        match callee.last_name() {
            Some(name @ ("list" | "set" | "dict" | "deque" | "Array" | "Set" | "Map")) => {
                Value::Object(name.to_owned())
            }
            Some("parseInt" | "nextInt" | "stoi" | "atoi") => Value::Object("int".to_owned()),
            Some("iter" | "into_iter" | "filter" | "flatten" | "chars" | "stream") => {
                Value::Object("Iterator".to_owned())
            }
            Some("charAt") => Value::Object("char".to_owned()),
            Some("to_string" | "toString" | "nextLine" | "substring") => Value::Object("String".to_owned()),
            _ => Value::Unknown,
        }
    }

    fn name(&self, name: &str, spot: Spot) -> Vec<Value> {
        let language = self.facts.language;
        // Java keeps methods apart from variables.
        let is_method = language == Language::Java && spot.called;
        for id in self.facts.outward(spot.scope) {
            let scope = self.scope(id);
            let hidden = scope.role == Role::Class && id != spot.scope && language != Language::Java;
            let own = if hidden { None } else { self.bound(id, name, spot, is_method) };
            if let Some(mut values) = own {
                if language == Language::Cpp
                    && matches!(values.first(), Some(Value::Code(_)))
                    && !scope.is_code()
                {
                    values.extend(
                        self.free_functions(name, spot).into_iter().filter(|it| matches!(it, Value::Code(_))),
                    );
                }
                return values;
            }
            if let (Some(class), Language::Java | Language::Cpp) = (&scope.class, language) {
                let members = self.members(class, name, true, spot);
                // A constructor bears the name of its class.
                if !members.is_empty() && class != name {
                    return members;
                }
            }
        }
        let mut values = self.elsewhere(name, spot);
        if language == Language::JavaScript {
            values.extend(
                matches!(name, "exports" | "module" | "global" | "globalThis").then_some(Value::Unknown),
            );
            values.extend(self.assigned(name, spot, |it| {
                matches!(it.target, Term::Name(_)) && self.declaring(name, it).is_none()
            }));
        }
        values
    }

    /// What `name` means by the bindings of one scope, if it has any.
    fn bound(&self, id: usize, name: &str, spot: Spot, functions_only: bool) -> Option<Vec<Value>> {
        let bindings = self.scope(id).bindings.get(name)?;
        if bindings.iter().any(|binding| matches!(binding.meaning, Meaning::Outer))
            && self.scope(id).is_code()
        {
            return None;
        }
        let visible = bindings.iter().filter(|binding| binding.visible.contains(&spot.at));
        let mut meanings: Vec<&Meaning> = visible.map(|binding| &binding.meaning).collect();
        meanings.retain(|meaning| !functions_only || matches!(meaning, Meaning::Scope(_)));
        if matches!(self.facts.language, Language::Rust | Language::Cpp | Language::C)
            && let Some(last @ Meaning::Variable(_)) = meanings.last().copied()
        {
            meanings = vec![last];
        }
        let (mut values, mut is_variable) = (Vec::new(), false);
        for meaning in meanings.iter().copied() {
            is_variable |= matches!(meaning, Meaning::Variable(_) | Meaning::Parameter(_));
            match meaning {
                Meaning::Scope(inner) => values.push(self.definition(*inner)),
                Meaning::Alias(term) => values
                    .extend(self.evaluate(term, Spot { called: spot.called, ..spot.moved(id, spot.at) })),
                Meaning::Variable(Some(kind)) | Meaning::Parameter(Some(kind)) => {
                    values.push(Value::Object(kind.clone()))
                }
                Meaning::Parameter(None) => values.push(Value::Unknown),
                Meaning::Variable(None) | Meaning::Outer => {}
            }
        }
        if is_variable {
            let is_typed = values.iter().any(|value| matches!(value, Value::Object(_)));
            let mut assigned = self.assigned(name, spot, |it| match &it.target {
                // MATLAB's anonymous functions copy what they see, and so never see themselves.
                _ if self.facts.language == Language::Matlab
                    && self.scope(spot.scope).role == Role::Lambda
                    && it.at > spot.at =>
                {
                    false
                }
                Term::Member(..) => self.scope(id).role == Role::Class,
                _ => self.declaring(name, it).is_none_or(|declaring| {
                    declaring == id && self.scope(id).file == self.scope(it.scope).file
                }),
            });
            // A declared type says more than the value, unless that is of the student's own class.
            assigned.retain(|value| match value {
                Value::Object(kind) => !is_typed || kind.starts_with('_'),
                value => !is_typed || *value != Value::Unknown,
            });
            values.append(&mut assigned);
            if values.is_empty() {
                values.push(Value::Unknown);
            }
        }
        (!meanings.is_empty()).then_some(values)
    }

    /// The scope that declares the variable which an assignment names.
    fn declaring(&self, name: &str, assignment: &Assignment) -> Option<usize> {
        self.facts.outward(assignment.scope).find(|&id| {
            self.scope(id).bindings.get(name).is_some_and(|bindings| {
                !self.scope(id).is_code()
                    || !bindings.iter().any(|binding| matches!(binding.meaning, Meaning::Outer))
            })
        })
    }

    /// All that the chosen assignments to `name` may put there.
    fn assigned(&self, name: &str, spot: Spot, chosen: impl Fn(&Assignment) -> bool) -> Vec<Value> {
        let mut values = Vec::new();
        let assignments = self.facts.assignments.get(name).into_iter().flatten();
        for assignment in assignments.take(MOST_STEPS).filter(|assignment| chosen(assignment)) {
            // Just before it takes effect, so that Rust's `let f = f;` looks further out.
            let there = spot.moved(assignment.scope, assignment.at.saturating_sub(1));
            let whole = !matches!(assignment.target, Term::Element(_));
            if whole {
                values.extend(self.evaluate(&assignment.value, there));
            }
            let parts = assignment.inside.iter().filter(|&part| !whole || *part != assignment.value);
            for part in parts.filter(|part| part.last_name() != Some(name)) {
                // Only one step further: what is computed from a table of functions is rarely one.
                let shallow = Spot { depth: there.depth.max(MOST_DEPTH - 1), ..there };
                let held = if let Term::Lambda(id) = part {
                    vec![Value::Code(*id)]
                } else {
                    self.evaluate(part, shallow)
                };
                values.extend(held.into_iter().filter_map(|value| match value {
                    Value::Code(id) => Some(Value::Holder(id)),
                    _ => None,
                }));
            }
        }
        values
    }
}
