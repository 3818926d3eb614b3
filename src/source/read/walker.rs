//! Walks one file's tree and records its scopes, names, calls and assignments.
//!
//! Each node is offered to the grammar's own reader, then to the shared one in `flow`; if neither takes it,
//! its children are visited. For `count = fill(grid)`, Python's reader binds `count` and calls `assign`,
//! which visits the right side; there `flow` records a call of `fill` and a use of `grid`.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use tree_sitter::Node;

use super::{Definitions, Reader, children, field, line};
use crate::model::path;
use crate::source::facts::{Assignment, Binding, Facts, File, How, Meaning, Scope, ScopeRole, Term, Use};
use crate::source::{Import, Parameter};

/// Deeper code counts as unparsed, which keeps our own stack small.
const MOST_DEPTH: usize = 250;
pub const EVERYWHERE: Range<usize> = 0..usize::MAX;

pub struct Walker<'a> {
    pub facts: &'a mut Facts,
    pub definitions: &'a mut Definitions,
    /// The owner and name of each variable that this file has listed.
    pub listed: HashSet<(Option<String>, String)>,
    pub text: &'a str,
    pub file: usize,
    pub around: Surroundings,
    /// Java's package.
    pub package: Option<String>,
    /// Functions that are declared apart from their bodies.
    pub prototypes: Vec<Header>,
    /// The scope of each lambda, by its node.
    pub lambdas: HashMap<usize, usize>,
    /// The scope of each function and lambda, by its node.
    extents: HashMap<usize, usize>,
    reader: Reader,
    depth: usize,
    /// What the value of the current assignment holds.
    held: Vec<Term>,
}

/// What surrounds the node being read.
#[derive(Clone, Default)]
pub struct Surroundings {
    pub scope: usize,
    pub block: Range<usize>,
    pub dead: bool,
    pub pauses: bool,
    /// In the value of an assignment.
    pub assigned: bool,
    /// In the arguments of a call.
    pub argument: bool,
    /// In the arguments of a call that registers a handler of events.
    pub later: bool,
}

/// The head of a function.
#[derive(Default)]
pub struct Header {
    /// Empty for a lambda that is given none.
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub variadic: bool,
    pub returns: Option<String>,
    /// The `A::B` written before its name.
    pub qualifier: Option<String>,
    /// Python's `self`, by the name that this method gives it.
    pub receiver: Option<String>,
    pub is_method: bool,
    pub implicit: bool,
}

impl<'a> Walker<'a> {
    pub fn new(
        facts: &'a mut Facts,
        definitions: &'a mut Definitions,
        reader: Reader,
        file_path: &str,
        text: &'a str,
    ) -> Self {
        let (file, top) = (facts.files.len(), facts.scopes.len());
        let line_starts =
            std::iter::once(0).chain(text.match_indices('\n').map(|(end, _)| end + 1)).collect();
        facts.files.push(File {
            path: file_path.to_owned(),
            top,
            imports: Vec::new(),
            has_main: false,
            staleness: path::staleness(file_path)
                + usize::from(path::is_test(file_path) || file_path.contains('(')),
            line_starts,
        });
        facts.scopes.push(Scope { file, ..Scope::default() });
        let around = Surroundings { scope: top, block: EVERYWHERE, ..Surroundings::default() };
        let (package, prototypes, lambdas, extents, depth, held) = Default::default();
        Self {
            facts,
            definitions,
            listed: HashSet::new(),
            text,
            file,
            around,
            package,
            prototypes,
            lambdas,
            extents,
            reader,
            depth,
            held,
        }
    }

    pub fn visit(&mut self, node: Node<'a>) {
        if self.depth == MOST_DEPTH {
            return self.syntax_error(line(node), true);
        }
        self.depth += 1;
        if !(self.reader)(self, node) && !self.read_flow(node) {
            self.visit_children(node);
        }
        self.depth -= 1;
    }

    pub fn visit_children(&mut self, node: Node<'a>) {
        for child in children(node) {
            self.visit(child);
        }
    }

    pub fn visit_field(&mut self, node: Node<'a>, name: &str) {
        if let Some(child) = field(node, name) {
            self.visit(child);
        }
    }

    /// Reads with changed surroundings, and then restores them.
    pub fn with(&mut self, change: impl FnOnce(&mut Surroundings), read: impl FnOnce(&mut Self)) {
        let outer = self.around.clone();
        change(&mut self.around);
        read(self);
        self.around = outer;
    }

    pub fn inside(&mut self, scope: usize, read: impl FnOnce(&mut Self)) {
        let held = std::mem::take(&mut self.held);
        self.with(
            |around| *around = Surroundings { scope, block: EVERYWHERE, ..Surroundings::default() },
            read,
        );
        self.held = held;
    }

    pub fn text(&self, node: Node) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    pub fn field_text(&self, node: Node, name: &str) -> Option<&'a str> {
        field(node, name).map(|child| self.text(child))
    }

    pub fn scope(&mut self) -> &mut Scope {
        &mut self.facts.scopes[self.around.scope]
    }

    /// Charges each syntax error to the function that it stands in, once all have been read.
    pub fn note_errors(&mut self, root: Node<'a>) {
        let mut waiting = vec![(root, self.around.scope)];
        while let Some((node, outer)) = waiting.pop() {
            let scope = self.extents.get(&node.id()).copied().unwrap_or(outer);
            if node.is_error() || node.is_missing() {
                // A token that the parser had to supply hides nothing, unless it closes a block.
                let hides_code = node.is_error() || matches!(node.kind(), "}" | "end");
                self.inside(scope, |walker| walker.syntax_error(line(node), hides_code));
            } else {
                let broken: Vec<Node> = node.children(&mut node.walk()).filter(Node::has_error).collect();
                waiting.extend(broken.into_iter().rev().map(|child| (child, scope)));
            }
        }
    }

    pub fn syntax_error(&mut self, line: usize, hides_code: bool) {
        self.scope().first_error.get_or_insert(line);
        if hides_code {
            self.scope().unread.get_or_insert(line);
        }
    }

    pub fn bind(&mut self, name: &str, meaning: Meaning, visible: Range<usize>) {
        let binding = Binding { meaning, visible };
        let known = self.scope().bindings.entry(name.to_owned()).or_default();
        // In Python and MATLAB, every assignment to a name declares it again.
        if known.last() != Some(&binding) {
            known.push(binding);
        }
    }

    /// Declares a variable from `start` to the end of the block.
    pub fn declare(&mut self, name: &str, kind: Option<String>, start: usize) {
        let visible = if self.scope().is_code() { start..self.around.block.end } else { EVERYWHERE };
        self.bind(name, Meaning::Variable(kind), visible);
    }

    pub fn import(&mut self, module: &str, takes_everything: bool) {
        self.add_import(Import { module: module.to_owned(), takes_everything, ..Import::default() });
    }

    pub fn add_import(&mut self, import: Import) {
        self.facts.files[self.file].imports.push(import);
    }

    pub fn record(&mut self, term: Term, how: How, at: usize) {
        let Surroundings { dead, assigned, pauses, .. } = self.around;
        self.scope().uses.push(Use { term, how, at, dead, assigned, pauses });
    }

    /// Records something that may be a function and is not called here.
    pub fn value(&mut self, term: Term, at: usize) {
        if self.around.assigned {
            self.held.push(term.clone());
        }
        let how = match self.around {
            Surroundings { later: true, .. } => How::Later,
            Surroundings { assigned: true, argument: false, .. } => How::Mention,
            _ => How::Value,
        };
        self.record(term, how, at);
    }

    /// Reads the value that is assigned to `target`.
    pub fn assign(&mut self, target: Term, value: Node<'a>) {
        let (start, nested) = (self.held.len(), self.around.assigned);
        self.with(|around| (around.assigned, around.argument) = (true, false), |walker| walker.visit(value));
        let inside = self.held.split_off(start);
        if nested || self.around.argument {
            for term in &inside {
                self.value(term.clone(), value.start_byte());
            }
        }
        self.store(target, self.term(value), inside, value.end_byte());
    }

    /// Records an assignment that takes effect at byte `at`.
    pub fn store(&mut self, target: Term, value: Term, inside: Vec<Term>, at: usize) {
        let Some(name) = target.last_name() else { return };
        let scope = self.around.scope;
        let known = self.facts.assignments.entry(name.to_owned()).or_default();
        let repeats = |last: &Assignment| {
            (last.scope, &last.target, &last.value, &last.inside) == (scope, &target, &value, &inside)
        };
        if !known.last().is_some_and(repeats) {
            known.push(Assignment { scope, at, target, value, inside });
        }
    }

    /// Adds a scope inside the current one.
    pub fn open(&mut self, role: ScopeRole, name: &str) -> usize {
        let id = self.facts.scopes.len();
        let parent = Some(self.around.scope);
        self.facts.scopes.push(Scope {
            role,
            name: name.to_owned(),
            file: self.file,
            parent,
            ..Scope::default()
        });
        if role != ScopeRole::Lambda && !name.is_empty() {
            self.facts.named.entry(name.to_owned()).or_default().push(id);
        }
        id
    }

    pub fn class(&mut self, name: &str, bases: Vec<String>, body: Option<Node<'a>>) -> usize {
        let id = self.open(ScopeRole::Class, name);
        self.facts.scopes[id].bases = bases;
        self.inside(id, |walker| body.into_iter().for_each(|body| walker.visit(body)));
        id
    }

    /// Reads a named function or method.
    pub fn function(&mut self, node: Node<'a>, header: Header, body: &[Node<'a>]) -> usize {
        let around = self.scope();
        let written =
            header.qualifier.as_deref().and_then(|path| path.rsplit("::").next()).map(str::to_owned);
        let class = written.or((around.role == ScopeRole::Class).then(|| around.name.clone()));
        let id = self.open(ScopeRole::Function, &header.name);
        if class.is_none() {
            self.bind(&header.name, Meaning::Scope(id), EVERYWHERE);
        }
        self.facts.scopes[id].class = class;
        self.define(id, node, header, body);
        id
    }

    /// Reads a function that is an expression. One that is assigned to a name is listed under it.
    pub fn lambda(&mut self, node: Node<'a>, header: Header, body: &[Node<'a>]) -> usize {
        let id = self.open(ScopeRole::Lambda, &header.name);
        self.lambdas.insert(node.id(), id);
        self.value(Term::Lambda(id), node.start_byte());
        self.define(id, node, header, body);
        id
    }

    fn define(&mut self, id: usize, node: Node<'a>, header: Header, body: &[Node<'a>]) {
        self.extents.insert(node.id(), id);
        if !header.name.is_empty() {
            self.list_function(id, node, &header, body.first().map_or(node.end_byte(), Node::start_byte));
        }
        self.inside(id, |walker| {
            for Parameter { name, kind, .. } in &header.parameters {
                walker.bind(name, Meaning::Parameter(kind.clone()), EVERYWHERE);
            }
            if let Some(receiver) = &header.receiver {
                walker.bind(receiver, Meaning::Alias(Term::This), EVERYWHERE);
            }
            let scope = walker.scope();
            (scope.parameters, scope.returns) = (header.parameters, header.returns);
            (scope.variadic, scope.implicit) = (header.variadic, header.implicit);
            for &part in body {
                walker.visit(part);
            }
        });
    }
}
