//! What a program takes from its language's library: the functions that it calls, the modules that it
//! imports.
//!
//! With `sort` banned, `items.sort()` counts, and so does `order = sorted` under a ban on `sorted`. A
//! function of the student's own that is called `sort` does not count, and neither does a list of that name.

use super::facts::{Assignment, How, Meaning, Term, Use};
use super::resolve::{Link, Resolver};
use super::{Outline, Root, Token, TokenKind, tokens};
use crate::model::{Language, Location, Source};

/// `java.util.List`, `std::io` and `sys/time.h` as their parts.
fn segments(name: &str) -> Vec<&str> {
    let name = name.trim_start_matches("node:");
    name.split(|c: char| ".:/<>()!*".contains(c)).filter(|part| !part.is_empty()).collect()
}

fn path_of(term: &Term) -> Vec<String> {
    match term {
        Term::Name(name) | Term::Module(name) => segments(name).into_iter().map(str::to_owned).collect(),
        Term::Member(inner, name) => [path_of(inner), vec![name.clone()]].concat(),
        _ => vec![String::new()],
    }
}

impl Outline {
    /// The library's functions of these names that the code which `root` reaches calls, or hands on.
    pub fn library_calls(&self, root: Root, names: &[String]) -> Vec<(String, Location)> {
        let resolver = Resolver::new(&self.facts, self.file_of(root));
        let mut found = Vec::new();
        for id in self.graph(root).reached() {
            let scope = &self.facts.scopes[id];
            for used in scope.uses.iter().filter(|used| !used.dead) {
                let Some(path) = self.library_path(id, used) else { continue };
                let paths = self.full_paths(scope.file, &path);
                let is_called = |name: &&String| paths.iter().any(|path| self.is_called(path, name));
                let Some(name) = names.iter().find(is_called) else { continue };
                let is_own = |&(callee, link): &(usize, Link)| {
                    let callee = &self.facts.scopes[callee];
                    (link == Link::Calls || callee.class.is_some()) && path.last() == Some(&callee.name)
                };
                if !resolver.callees(id, used).iter().any(is_own) {
                    let starts = &self.facts.files[scope.file].line_starts;
                    found.push((scope.file, starts.partition_point(|&start| start <= used.at), name));
                }
            }
        }
        found.sort_unstable();
        found.into_iter().map(|(file, line, name)| (name.clone(), self.facts.location(file, line))).collect()
    }

    /// The path, and what it may stand for after `from math import *`.
    fn full_paths(&self, file: usize, path: &[String]) -> Vec<Vec<String>> {
        let mut paths = vec![path.to_vec()];
        for import in self.imports(file).iter().filter(|it| it.takes_everything && it.file.is_none()) {
            let module = segments(&import.module).into_iter().map(str::to_owned);
            paths.push(module.chain(path.iter().cloned()).collect());
        }
        paths
    }

    fn is_called(&self, path: &[String], name: &str) -> bool {
        let mut wanted = segments(name);
        // `using namespace std` leaves it out.
        if self.facts.language == Language::Cpp && wanted.len() > 1 && wanted[0] == "std" {
            wanted.remove(0);
        }
        !wanted.is_empty() && path.len() >= wanted.len() && path[path.len() - wanted.len()..] == wanted[..]
    }

    /// The full name of what a use may call. `None` if it is a variable, or is only mentioned.
    fn library_path(&self, scope: usize, used: &Use) -> Option<Vec<String>> {
        let is_call = matches!(used.how, How::Call(_) | How::Later);
        let mut path = path_of(&used.term);
        let first = path.first()?.clone();
        let mut scopes = self.facts.outward(scope).map(|id| self.facts.scopes[id].meanings(&first, used.at));
        let meanings = scopes.find(|meanings| !meanings.is_empty()).unwrap_or_default();
        // In Java a variable and a method may share a name.
        let is_bare = path.len() == 1 && !(is_call && self.facts.language == Language::Java);
        let is_javascript = self.facts.language == Language::JavaScript;
        match meanings.last() {
            Some(Meaning::Alias(term)) if *term != Term::This => drop(path.splice(..1, path_of(term))),
            Some(_) if is_bare && is_call && self.facts.language != Language::Matlab => {
                path = path_of(self.value_of(&first, scope, used.at)?);
            }
            Some(_) if is_bare => return None,
            // Python hands a function on by its bare name.
            None if is_bare && self.facts.language == Language::Python => {}
            // A member of a built-in object: `items.map(Math.floor)`, `Math.max.apply(null, items)`.
            None if is_javascript && !is_bare && first.starts_with(char::is_uppercase) => {
                path.pop_if(|last| ["apply", "call", "bind"].contains(&last.as_str()));
            }
            _ if !is_call => return None,
            _ => {}
        }
        (is_call || used.how == How::Value).then_some(path)
    }

    /// What was last put into a variable before the byte `at`, or else first. Its namesakes do not count.
    fn value_of(&self, name: &str, scope: usize, at: usize) -> Option<&Term> {
        let owner = |scope: usize| self.facts.outward(scope).find(|&id| self.facts.scopes[id].declares(name));
        let mut own: Vec<&Assignment> = self.facts.assignments.get(name)?.iter().collect();
        own.retain(|it| matches!(it.target, Term::Name(_)) && owner(it.scope) == owner(scope));
        let latest = own.iter().rfind(|it| it.at <= at).or(own.first()).copied()?;
        Some(&latest.value)
    }

    /// The modules of these names, or parts of them, that the files which `root` needs import.
    pub fn library_imports(
        &self,
        root: Root,
        sources: &[Source],
        names: &[String],
    ) -> Vec<(String, Location)> {
        let mut found = Vec::new();
        for file in self.files_needed(root).into_iter().filter(|_| !names.is_empty()) {
            let tokens = tokens(self.facts.language, &sources[file].text);
            for name in names {
                let wanted = segments(name);
                let line = match self.facts.language {
                    _ if wanted.is_empty() => None,
                    Language::Java | Language::Rust => self.line_of_path(&tokens, &wanted),
                    _ => self.line_of_import(file, &tokens, &wanted),
                };
                found.extend(line.map(|line| (name.clone(), self.facts.location(file, line))));
            }
        }
        found
    }

    fn line_of_import(&self, file: usize, tokens: &[Token], wanted: &[&str]) -> Option<usize> {
        let mut imports =
            self.imports(file).iter().filter(|import| import.file.is_none() && !import.is_relative);
        imports.find(|import| segments(&import.module).starts_with(wanted))?;
        let imports_on = |line: usize| {
            let words = ["import", "#include", "require"];
            tokens.iter().any(|token| token.line == line && token.is_any(&words))
        };
        let mut mentions = tokens.iter().filter(|token| segments(&token.text).contains(&wanted[0]));
        Some(mentions.find(|token| imports_on(token.line)).map_or(1, |token| token.line))
    }

    /// Java and Rust need no import, so a path counts wherever it is written.
    fn line_of_path(&self, tokens: &[Token], wanted: &[&str]) -> Option<usize> {
        let is_start = |&at: &usize| tokens[at].is(wanted[0]) && (wanted.len() > 1 || follows(tokens, at));
        let mut starts = (0..tokens.len()).filter(is_start);
        starts.find(|&at| self.goes_on(tokens, at, &wanted[1..])).map(|at| tokens[at].line)
    }

    /// Whether the path that has come as far as the token `at` goes on with `rest`.
    fn goes_on(&self, tokens: &[Token], at: usize, rest: &[&str]) -> bool {
        let Some((&next, rest)) = rest.split_first() else { return true };
        let Some(token) = tokens.get(at + 2).filter(|_| follows(tokens, at)) else { return false };
        if token.is("*") {
            let is_used = tokens.iter().any(|token| token.kind == TokenKind::Name && token.text == next);
            return is_used && self.types.iter().all(|own| own.name != next);
        }
        let mut group = at + 2..=at + 2 + token.span;
        group.any(|at| tokens[at].is(next) && self.goes_on(tokens, at, rest))
    }
}

fn follows(tokens: &[Token], at: usize) -> bool {
    tokens.get(at + 1).is_some_and(|token| token.is_any(&[".", "::"]))
}
