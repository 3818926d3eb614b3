//! Which file an import means, which files a file needs, and which of several copies of a file is in use.
//!
//! Take `main.c`, which includes `maze.h` and calls `solve`, beside `maze.c` and `maze_old.c`, which both
//! define `solve`. The include leads to `maze.h`. The call leads to both definitions, and `maze.c` is the
//! likelier, as it is named like the header and is no old copy. So `main.c` needs `maze.h` and `maze.c`.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::{Referent, Resolver, UseSite};
use crate::model::{Language, path};
use crate::source::facts::{How, ScopeRole, Use};
use crate::source::file_index::{FOLDER_FILES, import_names};

/// Which files may supply a name that no import leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchIn {
    /// The files are one submission, so any of them.
    Any,
    /// The files may be several programs, so only those that are written for others to use.
    Libraries,
}

/// How far a file is from being the one that is meant. An earlier field outweighs all later ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FileDistance {
    is_not_the_user: bool,
    is_not_the_start: bool,
    is_not_imported: bool,
    shared_folders: Reverse<usize>,
    is_in_another_folder: bool,
    staleness: usize,
    is_another_program: bool,
    has_another_name: bool,
    path_length: usize,
    file: usize,
}

impl Resolver<'_> {
    /// `files` and all that they need, directly or not, each once and in the order in which they are met.
    pub fn with_needs(&self, mut files: Vec<usize>, search_in: SearchIn) -> Vec<usize> {
        let mut known: HashSet<usize> = files.iter().copied().collect();
        let mut next = 0;
        while next < files.len() && files.len() < self.facts.files.len() {
            let file = files[next];
            let needs = self.facts.imported_by(file).chain(self.named_by(file, search_in));
            files.extend(needs.filter(|&other| known.insert(other)));
            next += 1;
        }
        files
    }

    /// The files that define what `file` names, even in code that never runs: a compiler wants those too.
    pub fn named_by(&self, file: usize, search_in: SearchIn) -> Vec<usize> {
        if matches!(self.facts.language, Language::Python | Language::JavaScript) {
            return Vec::new();
        }
        let mut files = Vec::new();
        for id in self.facts.scopes_of(file) {
            for used in &self.scope(id).uses {
                for (other, name) in self.definers(id, used) {
                    if other != file && (search_in == SearchIn::Any || self.is_library_for(other, name)) {
                        files.push(other);
                    }
                }
            }
        }
        files
    }

    /// The files that define what one use names, each with the name that it defines.
    fn definers<'u>(&'u self, scope: usize, used: &'u Use) -> Vec<(usize, &'u str)> {
        let position = UseSite::new(scope, used.at, matches!(used.how, How::Call(_)));
        let written = used.term.last_name().unwrap_or_default();
        let mut found = Vec::new();
        for referent in self.referents(&used.term, position) {
            match referent {
                Referent::Global(file) | Referent::Module(file) => found.push((file, written)),
                Referent::Class(name) => {
                    for part in self.likeliest(self.parts_of(&name), self.scope(scope).file) {
                        found.push((self.scope(part).file, self.scope(part).name.as_str()));
                    }
                }
                _ => {}
            }
        }
        // In Java the class is always named somewhere, and it decides between copies.
        if self.facts.language != Language::Java {
            for (callee, _) in self.callees(scope, used) {
                let callee = self.scope(callee);
                found.push((callee.file, callee.class.as_deref().unwrap_or(written)));
            }
        }
        found
    }

    /// Whether `file` offers `name` to other files, and is not just another program that also has a `swap`.
    fn is_library_for(&self, file: usize, name: &str) -> bool {
        let file = &self.facts.files[file];
        let stem = path::stem(&file.path);
        match self.facts.language {
            Language::Java => stem == name || !file.has_main,
            // A browser or an LMS may have renamed it: `findPath (1).m`.
            Language::Matlab => stem.starts_with(name),
            // Every other file is declared by a `mod`.
            Language::Rust => stem == "lib",
            _ => !file.has_main,
        }
    }

    /// The C and C++ files that may be linked with `needed`, though nothing in those names what they define:
    /// the body of a header, and a file of operators.
    pub fn linked_with(&self, needed: &[usize]) -> Vec<usize> {
        if !matches!(self.facts.language, Language::C | Language::Cpp) {
            return Vec::new();
        }
        let headers: HashSet<usize> = needed.iter().flat_map(|&file| self.facts.imported_by(file)).collect();
        let stem = |file: usize| path::stem(&self.facts.files[file].path);
        let is_operator = |id: usize| self.scope(id).name.starts_with("operator");
        let mut linked = Vec::new();
        for file in (0..self.facts.files.len()).filter(|&file| !self.facts.files[file].has_main) {
            let mut shared =
                self.facts.imported_by(file).filter(|header| headers.contains(header)).peekable();
            let has_operators = shared.peek().is_some() && self.facts.scopes_of(file).any(is_operator);
            if has_operators || shared.any(|header| stem(header) == stem(file)) {
                linked.push(file);
            }
        }
        linked
    }

    /// How unlikely code in `from` is to mean `file`, when it asks for `name`.
    pub(super) fn distance(&self, file: usize, from: usize, name: &str) -> FileDistance {
        let (candidate, user) = (&self.facts.files[file], &self.facts.files[from]);
        let (folder, stem) = (path::folder(&candidate.path), path::stem(&candidate.path));
        let users_folder = path::folder(&user.path);
        let folders = folder.split_inclusive('/').zip(users_folder.split_inclusive('/'));
        let is_imported = user.imports.iter().any(|import| match self.facts.language {
            Language::Java => format!("/{folder}{stem}").ends_with(&format!("/{}", import.module)),
            _ => path::stem(&import.module) == stem,
        });
        FileDistance {
            is_not_the_user: file != from,
            is_not_the_start: file != self.home,
            is_not_imported: !is_imported,
            shared_folders: Reverse(folders.take_while(|(one, other)| one == other).count()),
            is_in_another_folder: folder != users_folder,
            staleness: candidate.staleness,
            is_another_program: candidate.has_main && stem != name,
            has_another_name: stem != name,
            path_length: candidate.path.len(),
            file,
        }
    }

    /// Of the definitions that differ only in their file, keeps the likeliest file's.
    pub fn likeliest(&self, mut scopes: Vec<usize>, from: usize) -> Vec<usize> {
        if scopes.iter().all(|&id| self.scope(id).file == self.scope(scopes[0]).file) {
            return scopes;
        }
        let group = |id: usize| (self.scope(id).class.as_deref(), self.scope(id).role == ScopeRole::Macro);
        // The user's own file is always the likeliest, and saves ranking the rest.
        let own: Vec<_> =
            scopes.iter().filter(|&&id| self.scope(id).file == from).map(|&id| group(id)).collect();
        scopes.retain(|&id| self.scope(id).file == from || !own.contains(&group(id)));

        let mut best: HashMap<_, FileDistance> = HashMap::new();
        for &id in &scopes {
            let scope = self.scope(id);
            let rank = self.distance(scope.file, from, scope.class.as_ref().unwrap_or(&scope.name));
            let best = best.entry(group(id)).or_insert(rank);
            *best = rank.min(*best);
        }
        scopes.retain(|&id| best[&group(id)].file == self.scope(id).file);
        scopes
    }

    /// The file that an import in `from` names: the one at that very path, or else the likeliest of that
    /// name.
    pub fn file_at(&self, module: &str, from: usize) -> Option<usize> {
        let language = self.facts.language;
        if language == Language::JavaScript && !module.starts_with('.') {
            return None;
        }
        let is_c = matches!(language, Language::C | Language::Cpp);
        if let Some(file) = self.file_beside(module, from, is_c) {
            return Some(file);
        }
        let parts: Vec<&str> =
            module.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect();
        let last = *parts.last()?;
        let likeliest_ending_in = |wanted: &str| {
            let wanted = format!("/{}", wanted.to_lowercase());
            let answers = |&file: &usize| {
                // C always names a file with its ending.
                let names = import_names(&self.facts.files[file].path);
                names.iter().take(if is_c { 1 } else { names.len() }).any(|name| name.ends_with(&wanted))
            };
            let files = self.facts.index.named(last).filter(|&file| file != from).filter(answers);
            files.min_by_key(|&file| self.distance(file, from, path::stem(module)))
        };
        let found = likeliest_ending_in(&parts.join("/"));
        // An LMS may have flattened the folders.
        if found.is_none() && is_c { likeliest_ending_in(last) } else { found }
    }

    /// The file at `module`, counted from the folder of `from`.
    fn file_beside(&self, module: &str, from: usize, has_ending: bool) -> Option<usize> {
        let target = path::join(path::folder(&self.facts.files[from].path), module)?;
        let mut paths = vec![target.clone()];
        if !has_ending {
            paths.push(format!("{target}.{}", self.facts.language.extensions()[0]));
            paths.extend(FOLDER_FILES.iter().filter_map(|name| path::join(&target, name)));
        }
        paths.iter().filter_map(|path| self.facts.index.at(path)).find(|&file| file != from)
    }
}
