//! Names that lead to other files, and which of several copies of a file is meant.

use std::cmp::Reverse;

use super::classes::is_member;
use super::{Resolver, Spot, Value};
use crate::model::Language;
use crate::source::facts::{How, Meaning, Role, Term, stem};

/// Words in the path of a copy that is no longer in use.
const STALE: &[&str] =
    &["old", "copy", "backup", "bak", "orig", "draft", "unused", "prev", "attempt", "test"];

impl Resolver<'_> {
    /// The files that the starting file needs, itself first.
    pub fn files_needed(&self) -> Vec<usize> {
        let mut needed = vec![self.home];
        let mut next = 0;
        while let Some(&file) = needed.get(next).filter(|_| self.facts.files.len() > 1) {
            for other in self.imported_by(file).into_iter().chain(self.named_by(file)) {
                if !needed.contains(&other) {
                    needed.push(other);
                }
            }
            next += 1;
        }
        needed
    }

    pub fn imported_by(&self, file: usize) -> Vec<usize> {
        let imports = self.facts.files[file].imports.iter().filter(|_| self.facts.language != Language::Java);
        imports.filter_map(|import| self.file_at(&import.module, file)).collect()
    }

    /// The files that define what `file` names, even in code that never runs: a compiler wants those too.
    pub fn named_by(&self, file: usize) -> Vec<usize> {
        if matches!(self.facts.language, Language::Python | Language::JavaScript) {
            return Vec::new();
        }
        let mut files = Vec::new();
        for (id, scope) in self.facts.scopes.iter().enumerate().filter(|(_, scope)| scope.file == file) {
            for used in &scope.uses {
                let spot = Spot::new(id, used.at, matches!(used.how, How::Call(_)));
                for value in self.values(&used.term, spot) {
                    match value {
                        Value::Global(file) | Value::Module(file) => files.push(file),
                        Value::Class(name) => files.extend(
                            self.likeliest(self.parts_of(&name), file).iter().map(|&id| self.scope(id).file),
                        ),
                        _ => {}
                    }
                }
                // In Java the class is always named somewhere, and it decides between copies.
                if self.facts.language != Language::Java {
                    files.extend(self.callees(id, used).iter().map(|&(callee, _)| self.scope(callee).file));
                }
            }
        }
        files.retain(|&other| other != file);
        files
    }

    /// Lower for the file that code in `from` more likely means, when it asks for `name`.
    fn unlikeliness(&self, file: usize, from: usize, name: &str) -> impl Ord + use<> {
        let (path, user) = (&self.facts.files[file].path, &self.facts.files[from]);
        let folders =
            |path: &'_ str| path.rsplit_once('/').map_or(String::new(), |(folder, _)| format!("{folder}/"));
        let (folder, own_folder) = (folders(path), folders(&user.path));
        let shared = folder
            .split_inclusive('/')
            .zip(own_folder.split_inclusive('/'))
            .take_while(|(a, b)| a == b)
            .count();
        let lower = path.to_lowercase();
        let is_stale = lower.contains('(')
            || lower.split(|c: char| !c.is_alphabetic()).any(|word| STALE.contains(&word));
        let bare = format!("/{folder}{}", stem(path));
        let is_imported = user.imports.iter().any(|import| match self.facts.language {
            Language::Java => bare.ends_with(&format!("/{}", import.module)),
            _ => stem(&import.module) == stem(path),
        });
        let is_other_program = self.facts.files[file].has_main && stem(path) != name;
        let near = (Reverse(shared), folder != own_folder);
        (
            file != from,
            file != self.home,
            !is_imported,
            near,
            is_stale,
            is_other_program,
            stem(path) != name,
            path.len(),
            file,
        )
    }

    /// Of the definitions that differ only in their file, keeps the likeliest file's.
    pub fn likeliest(&self, mut scopes: Vec<usize>, from: usize) -> Vec<usize> {
        if scopes.iter().all(|&id| self.scope(id).file == self.scope(scopes[0]).file) {
            return scopes;
        }
        let all = scopes.clone();
        let rank = |id: usize| {
            let scope = self.scope(id);
            self.unlikeliness(scope.file, from, scope.class.as_ref().unwrap_or(&scope.name))
        };
        let same = |one: usize, other: usize| {
            let (one, other) = (self.scope(one), self.scope(other));
            one.class == other.class && (one.role == Role::Macro) == (other.role == Role::Macro)
        };
        scopes.retain(|&id| !all.iter().take(50).any(|&other| same(id, other) && rank(other) < rank(id)));
        scopes
    }

    /// The file that an import in `from` names.
    fn file_at(&self, module: &str, from: usize) -> Option<usize> {
        let language = self.facts.language;
        if language == Language::JavaScript && !module.starts_with('.') {
            return None;
        }
        let parts: Vec<&str> =
            module.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect();
        let wanted = format!("/{}", parts.join("/")).to_lowercase();
        let is_c = matches!(language, Language::C | Language::Cpp);
        let matching = |wanted: &str| {
            let matches = |file: &usize| {
                let path = format!("/{}", self.facts.files[*file].path.to_lowercase());
                let bare = path.rsplit_once('.').map_or(&*path, |(bare, _)| bare);
                // An LMS adds `-1` or ` (1)` to the name of a file that is handed in again.
                let bare = if bare.ends_with(wanted) { bare } else { without_copy_number(bare) };
                let folder = ["/__init__", "/index", "/mod"].iter().find_map(|name| bare.strip_suffix(name));
                path.ends_with(wanted)
                    || (!is_c && (bare.ends_with(wanted) || folder.is_some_and(|it| it.ends_with(wanted))))
            };
            let files = (0..self.facts.files.len()).filter(|&file| file != from).filter(matches);
            files.min_by_key(|&file| self.unlikeliness(file, from, stem(module)))
        };
        // An LMS may have flattened the folders.
        matching(&wanted).or_else(|| matching(&format!("/{}", parts.last().filter(|_| is_c)?.to_lowercase())))
    }

    pub(super) fn module(&self, path: &str, from: usize) -> Value {
        self.file_at(path, from).map_or_else(|| Value::Package(path.to_owned()), Value::Module)
    }

    /// What `name` is in another file's module.
    pub fn exported(&self, file: usize, name: &str, spot: Spot) -> Vec<Value> {
        let top = self.facts.files[file].top;
        let there = Spot { called: spot.called, ..spot.moved(top, 0) };
        let mut values = self.evaluate(&Term::name(name), there);
        if self.facts.language == Language::JavaScript {
            values.extend(
                self.assigned(name, spot, |it| is_member(&it.target) && self.scope(it.scope).file == file),
            );
            if name != "exports" && values.is_empty() {
                // A static method of an exported class, or a method of an exported object.
                values = self.evaluate(&Term::Unknown.member(name), there);
            }
        } else if values.is_empty() {
            let path = &self.facts.files[file].path;
            values
                .push(self.module(&format!("{}/{name}", path.rsplit_once('/').map_or("", |it| it.0)), file));
        }
        values
    }

    /// The functions of this name that belong to no class, in any file.
    pub(super) fn free_functions(&self, name: &str, spot: Spot) -> Vec<Value> {
        let is_free = |&id: &usize| {
            let scope = self.scope(id);
            let is_nested = scope.parent.is_some_and(|parent| self.scope(parent).is_code());
            let in_namespace = |class: &String| {
                self.parts_of(class).iter().any(|&it| self.scope(it).role == Role::Namespace)
            };
            // Java imports static methods, and MATLAB calls a method as it does a function.
            let is_open = matches!(self.facts.language, Language::Java | Language::Matlab) && spot.called;
            !scope.is_code()
                || scope.role == Role::Macro
                || (!is_nested && (is_open || scope.class.as_ref().is_none_or(in_namespace)))
        };
        self.facts.named(name).filter(is_free).map(|id| self.definition(id)).collect()
    }

    /// What a name means that no scope around it declares.
    pub(super) fn elsewhere(&self, name: &str, spot: Spot) -> Vec<Value> {
        let from = self.scope(spot.scope).file;
        let files = 0..self.facts.files.len();
        let language = self.facts.language;
        if matches!(language, Language::Python | Language::JavaScript) {
            let wildcards = self.facts.files[from].imports.iter().filter(|import| import.everything);
            let modules = wildcards.filter_map(|import| self.file_at(&import.module, from));
            let inside =
                |file: usize| Spot { called: spot.called, ..spot.moved(self.facts.files[file].top, 0) };
            return modules.flat_map(|file| self.evaluate(&Term::name(name), inside(file))).collect();
        }
        let mut values = self.free_functions(name, spot);
        if !values.is_empty() {
            return values;
        }
        let top = |file: usize| self.facts.files[file].top;
        let defines = |&file: &usize| match language {
            Language::Rust | Language::Matlab => {
                let path = &self.facts.files[file].path;
                stem(path.strip_suffix("/mod.rs").unwrap_or(path)) == name
            }
            _ => self
                .scope(top(file))
                .bindings
                .get(name)
                .is_some_and(|it| it.iter().any(|it| matches!(it.meaning, Meaning::Variable(_)))),
        };
        if let Some(file) = files.filter(defines).min_by_key(|&file| self.unlikeliness(file, from, name)) {
            match language {
                Language::Matlab => values.push(Value::Code(top(file))),
                Language::Rust => values.push(Value::Module(file)),
                _ => {
                    values.push(Value::Global(file));
                    values.extend(self.bound(top(file), name, spot, false).unwrap_or_default());
                }
            }
        }
        values
    }

    /// `::name`, `crate::name`, `super::name`, a name in the package's own library, or a class after its Java package.
    pub(super) fn in_crate(&self, receiver: &Term, name: &str, spot: Spot) -> Option<Vec<Value>> {
        let from = self.scope(spot.scope).file;
        let is_unknown = || self.evaluate(receiver, Spot { called: false, ..spot }).is_empty();
        let outside = |values: Vec<Value>| {
            let around: Vec<usize> = self.facts.outward(spot.scope).collect();
            let is_around = |value: &Value| matches!(value, Value::Code(id) if around.contains(id));
            if values.iter().all(is_around) {
                values
            } else {
                values.into_iter().filter(|it| !is_around(it)).collect()
            }
        };
        match (self.facts.language, receiver) {
            (Language::Cpp, Term::Name(root)) if root.is_empty() => Some(self.free_functions(name, spot)),
            (Language::Rust, Term::Name(root)) if root == "crate" || root == "super" => {
                Some(outside(self.elsewhere(name, spot)))
            }
            (Language::Rust, Term::This) if self.own_class(spot.scope).is_none() => {
                Some(self.name(name, spot))
            }
            (Language::Rust, Term::Name(root))
                if root != "std" && root.starts_with(char::is_lowercase) && is_unknown() =>
            {
                let library = self.file_at("lib", from)?;
                Some([vec![Value::Global(library)], outside(self.elsewhere(name, spot))].concat())
            }
            (Language::Java, Term::Name(_) | Term::Member(..))
                if !spot.called && !self.parts_of(name).is_empty() =>
            {
                Some(vec![Value::Class(name.to_owned())])
            }
            _ => None,
        }
    }
}

fn without_copy_number(name: &str) -> &str {
    let bare = name.trim_end_matches(')').trim_end_matches(|c: char| c.is_ascii_digit());
    bare.strip_suffix(['-', '(']).map_or(name, str::trim_end)
}
