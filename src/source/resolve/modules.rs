//! Names that lead out of their own file.
//!
//! After `import grid`, `grid.read` is whatever `read` means at the top of `grid.py`. In C, Java, Rust and
//! MATLAB a name needs no import, so one that no scope around it declares is looked for in every file.

use super::classes::is_member;
use super::{Referent, Resolver, UseSite};
use crate::model::{Language, path};
use crate::source::facts::{ScopeRole, Term};

impl Resolver<'_> {
    pub(super) fn module(&self, path: &str, from: usize) -> Referent {
        self.file_at(path, from).map_or_else(|| Referent::Package(path.to_owned()), Referent::Module)
    }

    fn top_of(&self, file: usize, position: UseSite) -> UseSite {
        UseSite { called: position.called, ..position.moved(self.facts.files[file].top, 0) }
    }

    /// What `name` is in another file's module.
    pub fn exported(&self, file: usize, name: &str, position: UseSite) -> Vec<Referent> {
        let there = self.top_of(file, position);
        let mut found = self.evaluate(&Term::name(name), there);
        if self.facts.language == Language::JavaScript {
            // `exports.name = ...`
            found.extend(
                self.assigned(name, position, |it| {
                    is_member(&it.target) && self.scope(it.scope).file == file
                }),
            );
            if name != "exports" && found.is_empty() {
                // A static method of an exported class, or a method of an exported object.
                found = self.evaluate(&Term::Unknown.member(name), there);
            }
        } else if found.is_empty() {
            // Another module of the same package.
            let folder = path::folder(&self.facts.files[file].path);
            found.push(self.module(&format!("{folder}{name}"), file));
        }
        found
    }

    /// The classes of this name, and the functions that belong to no class, in any file.
    pub(super) fn free_functions(&self, name: &str, position: UseSite) -> Vec<Referent> {
        // Java imports static methods, and MATLAB calls a method as it does a function.
        let takes_methods =
            matches!(self.facts.language, Language::Java | Language::Matlab) && position.called;
        let is_namespace =
            |name: &String| self.parts_of(name).iter().any(|&id| self.scope(id).role == ScopeRole::Namespace);
        let mut found = Vec::new();
        for id in self.facts.named(name) {
            let scope = self.scope(id);
            let is_free = match scope.role {
                ScopeRole::Function | ScopeRole::Lambda => {
                    let is_nested = scope.parent.is_some_and(|parent| self.scope(parent).is_code());
                    !is_nested && (takes_methods || scope.class.as_ref().is_none_or(is_namespace))
                }
                _ => true,
            };
            if is_free {
                found.push(self.definition(id));
            }
        }
        found
    }

    /// What a name means that no scope around it declares.
    pub(super) fn elsewhere(&self, name: &str, position: UseSite) -> Vec<Referent> {
        let (facts, from) = (self.facts, self.scope(position.scope).file);
        if matches!(facts.language, Language::Python | Language::JavaScript) {
            let wildcards = facts.files[from].imports.iter().filter(|import| import.takes_everything);
            let files = wildcards.filter_map(|import| import.file);
            return files
                .flat_map(|file| self.evaluate(&Term::name(name), self.top_of(file, position)))
                .collect();
        }
        let functions = self.free_functions(name, position);
        if !functions.is_empty() {
            return functions;
        }
        // What is left is a MATLAB script, a Rust module or a global variable.
        let files: Vec<usize> = if matches!(facts.language, Language::Matlab | Language::Rust) {
            let stem = |file: usize| path::stem(facts.files[file].path.trim_end_matches("/mod.rs"));
            facts.index.named(name).filter(|&file| stem(file) == name).collect()
        } else {
            facts.globals.get(name).cloned().unwrap_or_default()
        };
        let Some(file) = files.into_iter().min_by_key(|&file| self.distance(file, from, name)) else {
            return Vec::new();
        };
        let top = facts.files[file].top;
        match facts.language {
            Language::Matlab => vec![Referent::Code(top)],
            Language::Rust => vec![Referent::Module(file)],
            _ => [vec![Referent::Global(file)], self.bound(top, name, position, false).unwrap_or_default()]
                .concat(),
        }
    }

    /// What `name` means after a root that is no class or variable: `::name`, `crate::name`, `super::name`,
    /// the name of a Rust package's own library, or a Java package. `None` if `root` is not one of those.
    pub(super) fn after_root(&self, root: &Term, name: &str, position: UseSite) -> Option<Vec<Referent>> {
        let is_undeclared = || self.evaluate(root, UseSite { called: false, ..position }).is_empty();
        match (self.facts.language, root) {
            (Language::Cpp, Term::Name(root)) if root.is_empty() => Some(self.free_functions(name, position)),
            (Language::Rust, Term::Name(root)) if root == "crate" || root == "super" => {
                Some(self.further_out(name, position))
            }
            (Language::Rust, Term::This) if self.own_class(position.scope).is_none() => {
                Some(self.name(name, position))
            }
            (Language::Rust, Term::Name(root))
                if root != "std" && root.starts_with(char::is_lowercase) && is_undeclared() =>
            {
                let library = self.file_at("lib", self.scope(position.scope).file)?;
                Some([vec![Referent::Global(library)], self.further_out(name, position)].concat())
            }
            (Language::Java, Term::Name(_) | Term::Member(..))
                if !position.called && !self.parts_of(name).is_empty() =>
            {
                Some(vec![Referent::Class(name.to_owned())])
            }
            _ => None,
        }
    }

    /// Inside `solve`, `crate::solve` means another function of that name, if there is one.
    fn further_out(&self, name: &str, position: UseSite) -> Vec<Referent> {
        let around: Vec<Referent> = self.facts.outward(position.scope).map(Referent::Code).collect();
        let mut found = self.elsewhere(name, position);
        if found.iter().any(|referent| !around.contains(referent)) {
            found.retain(|referent| !around.contains(referent));
        }
        found
    }
}
