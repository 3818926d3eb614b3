//! What follows a dot: methods, fields, and the names of modules and namespaces.
//!
//! `maze.solve`, where `maze` is a `const game::Maze&`, means each `solve` of `Maze`, of the classes that it
//! inherits from and, since the object may be of a subclass, of those that inherit from it.

use std::collections::BTreeSet;

use super::{Referent, Resolver, UseSite};
use crate::model::Language;
use crate::source::facts::{Class, Meaning, ScopeRole, Term};

const MOST_RELATIVES: usize = 100;
/// Methods that run the function that they are called on.
const INVOKERS: &[&str] = &["call", "apply", "bind", "accept", "test", "run", "get", "applyAsInt", "*"];
/// Types that stand for what they point at.
const POINTERS: &[&str] =
    &["Box", "Rc", "Option", "Optional", "Result", "RefCell", "unique_ptr", "shared_ptr", "optional"];
const NOT_TYPES: &[&str] = &["const", "mut", "struct", "class", "dyn", "impl", "std", "final"];

impl<'a> Resolver<'a> {
    pub(super) fn own_class(&self, scope: usize) -> Option<&'a str> {
        self.facts.outward(scope).map(|id| self.scope(id)).find_map(|scope| match scope.role {
            ScopeRole::Class => Some(scope.name.as_str()),
            _ => scope.class.as_deref(),
        })
    }

    /// The scopes that make up a class or namespace.
    pub fn parts_of(&self, class: &str) -> Vec<usize> {
        self.facts.classes.get(class).map_or(Vec::new(), |class| class.parts.clone())
    }

    pub(super) fn bases(&self, class: &str) -> Vec<&'a str> {
        self.facts.classes.get(class).into_iter().flat_map(|class| &class.bases).map(String::as_str).collect()
    }

    /// A class and all that it inherits from.
    fn ancestry(&self, class: &str) -> Vec<String> {
        self.relatives(class, |class| &class.bases)
    }

    /// A class, and those that are reached from it by taking `step` again and again.
    fn relatives(&self, class: &str, step: fn(&Class) -> &BTreeSet<String>) -> Vec<String> {
        let mut found = vec![class.to_owned()];
        let mut next = 0;
        while next < found.len() {
            for relative in self.facts.classes.get(&found[next]).into_iter().flat_map(step) {
                if found.len() == MOST_RELATIVES {
                    return found;
                }
                if !found.contains(relative) {
                    found.push(relative.clone());
                }
            }
            next += 1;
        }
        found
    }

    /// The class that a written type names: `Maze` in `const game::Maze&` and in `Box<Maze>`.
    pub fn class_in(kind: &str) -> &str {
        let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$');
        let is_type = |word: &&str| !word.is_empty() && !NOT_TYPES.contains(word);
        let mut names = kind
            .split(['<', '['])
            .filter_map(|part| part.split(',').next()?.rsplit(|c| !is_word(c)).find(is_type));
        names.find(|name| !POINTERS.contains(name)).unwrap_or_default()
    }

    /// The methods called `name` that a class has. On an object, a subclass's may run instead.
    pub fn methods(&self, class: &str, name: &str, on_object: bool) -> Vec<usize> {
        let mut owners = self.ancestry(class);
        if on_object {
            owners.extend(self.relatives(class, |class| &class.subclasses));
        }
        let mut methods: Vec<usize> = Vec::new();
        for owner in owners.iter().filter_map(|owner| self.facts.classes.get(owner)) {
            methods.extend(owner.methods.get(name).into_iter().flatten());
        }
        methods.sort_unstable();
        methods.dedup();
        methods
    }

    pub fn constructors(&self, class: &str) -> Vec<usize> {
        match self.facts.language {
            Language::Python => self.methods(class, "__init__", false),
            Language::JavaScript => self.methods(class, "constructor", false),
            _ => self.methods(class, class, false),
        }
    }

    /// The methods and fields called `name` of a class.
    pub(super) fn members(
        &self,
        class: &str,
        name: &str,
        on_object: bool,
        position: UseSite,
    ) -> Vec<Referent> {
        let language = self.facts.language;
        let is_dynamic = matches!(language, Language::Python | Language::JavaScript | Language::Matlab);
        let separate = matches!(language, Language::Java | Language::Rust) && on_object;
        let mut referents = Vec::new();
        if position.called || !separate {
            referents.extend(self.methods(class, name, on_object).into_iter().map(Referent::Code));
        }
        if separate && !referents.is_empty() || (language == Language::Java && position.called) {
            return referents;
        }
        let ancestry = self.ancestry(class);
        for part in ancestry.iter().flat_map(|class| self.parts_of(class)) {
            let is_field = self.scope(part).bindings.get(name).is_some_and(|bindings| {
                bindings
                    .iter()
                    .any(|it| !matches!(it.meaning, Meaning::Scope(id) if self.scope(id).is_code()))
            });
            if is_field {
                referents.extend(self.bound(part, name, position, false).unwrap_or_default());
            }
        }
        if is_dynamic {
            referents.extend(self.assigned(name, position, |assignment| {
                let class = self.own_class(assignment.scope);
                is_member(&assignment.target)
                    && class.is_none_or(|class| ancestry.iter().any(|it| it == class))
            }));
        }
        referents
    }

    pub(super) fn member(&self, receiver: &Term, name: &str, position: UseSite) -> Vec<Referent> {
        let language = self.facts.language;
        if let (Term::Typed(kind), "new") = (receiver, name) {
            return vec![Referent::Class(Self::class_in(kind).to_owned())];
        }
        if let Some(referents) = self.after_root(receiver, name, position) {
            return referents;
        }
        let mut receivers = self.evaluate(receiver, UseSite { called: false, ..position });
        // A field that was never seen may be anything. A name that was never seen is the library's.
        let is_library = |root: &Term| {
            self.evaluate(root, UseSite { called: false, ..position })
                .iter()
                .all(|it| matches!(it, Referent::Package(_)))
        };
        if receivers.is_empty()
            && matches!(receiver, Term::Member(..) | Term::Element(_))
            && !is_library(root(receiver))
        {
            receivers.push(Referent::Unknown);
        }
        let mut referents = Vec::new();
        for value in receivers {
            match value {
                Referent::Object(kind) => referents.extend(self.member_of_object(kind, name, position)),
                Referent::Class(class) => referents.extend(self.members(&class, name, false, position)),
                Referent::Module(file) => referents.extend(self.exported(file, name, position)),
                Referent::Package(path) => {
                    referents.push(self.module(&format!("{path}/{name}"), self.scope(position.scope).file))
                }
                Referent::Code(id) if INVOKERS.contains(&name) || language == Language::Java => {
                    referents.push(Referent::Code(id))
                }
                Referent::Holder(id) if INVOKERS.contains(&name) => referents.push(Referent::Holder(id)),
                Referent::Code(_) if language != Language::JavaScript => {}
                Referent::Holder(_) if language == Language::Java => {}
                _ => referents.extend(self.guesses(name, position)),
            }
        }
        referents
    }

    /// What `name` is on an object of the type `kind`. In a term, `+` and `*` are members too.
    fn member_of_object(&self, kind: String, name: &str, position: UseSite) -> Vec<Referent> {
        let class = Self::class_in(&kind);
        let is_students = !self.parts_of(class).is_empty();
        match name {
            "+" => return vec![super::overloads::sum(kind)],
            "*" if is_students => return vec![Referent::Object(kind)],
            "*" => return vec![Referent::Unknown],
            _ => {}
        }
        let members = self.members(class, name, true, position);
        // A type parameter may be any class.
        let is_vague = class.len() == 1 || matches!(class, "Self" | "Any" | "object");
        if !members.is_empty() {
            members
        } else if is_vague && !is_students {
            self.guesses(name, position)
        } else if position.called {
            self.all_methods(name).map(Referent::Faint).collect()
        } else {
            Vec::new()
        }
    }

    fn all_methods(&self, name: &str) -> impl Iterator<Item = usize> {
        self.facts.named(name).filter(|&id| self.scope(id).class.is_some())
    }

    /// Whatever any object has under this name.
    fn guesses(&self, name: &str, position: UseSite) -> Vec<Referent> {
        let mut referents: Vec<Referent> = self.all_methods(name).map(Referent::Guess).collect();
        let assigned = self.assigned(name, position, |assignment| is_member(&assignment.target));
        referents.extend(assigned.into_iter().map(|value| match value {
            Referent::Code(id) => Referent::Guess(id),
            value => value,
        }));
        referents.push(Referent::Unknown);
        referents
    }
}

pub(super) fn is_member(target: &Term) -> bool {
    match target {
        Term::Element(inner) => is_member(inner),
        target => matches!(target, Term::Member(..)),
    }
}

/// The `a` of `a.b[0].c`.
fn root(term: &Term) -> &Term {
    match term {
        Term::Member(inner, _) | Term::Element(inner) => root(inner),
        term => term,
    }
}
