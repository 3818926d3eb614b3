//! The part of the call graph that a starting point reaches, and its cycles.

use std::collections::BTreeMap;

use super::facts::Role;
use super::resolve::{Link, Resolver};

pub struct Graph {
    /// Each scope that is reached, with those that it calls.
    calls: BTreeMap<usize, Vec<usize>>,
}

impl Graph {
    pub fn from(resolver: &Resolver, starts: &[usize]) -> Self {
        let facts = resolver.facts;
        let mut calls = BTreeMap::new();
        let mut waiting = starts.to_vec();
        while let Some(id) = waiting.pop() {
            if calls.contains_key(&id) {
                continue;
            }
            let scope = resolver.scope(id);
            let live = scope.uses.iter().filter(|used| !used.dead);
            let links: Vec<(usize, Link)> = live.flat_map(|used| resolver.callees(id, used)).collect();
            waiting.extend(links.iter().map(|&(callee, _)| callee));
            match scope.role {
                Role::Top => {
                    waiting.extend(resolver.imported_by(scope.file).iter().map(|&it| facts.files[it].top))
                }
                Role::Class => {
                    let is_implicit = |&method: &usize| {
                        facts.scopes[method].implicit
                            && facts.scopes[method].class.as_ref() == Some(&scope.name)
                    };
                    waiting.extend((0..facts.scopes.len()).filter(is_implicit));
                    waiting.extend(scope.bases.iter().flat_map(|base| resolver.constructors(base)));
                }
                _ => waiting.extend(
                    scope
                        .class
                        .iter()
                        .flat_map(|class| resolver.likeliest(resolver.parts_of(class), scope.file)),
                ),
            }
            // Operators that stand outside any class run without being named.
            if scope.role == Role::Top {
                let functions = scope.bindings.keys().filter(|name| name.starts_with("operator"));
                waiting.extend(functions.flat_map(|name| facts.named(name)));
            }
            calls.insert(
                id,
                links
                    .into_iter()
                    .filter(|&(_, link)| link == Link::Calls)
                    .map(|(callee, _)| callee)
                    .collect(),
            );
        }
        Self { calls }
    }

    pub fn reaches(&self, scope: usize) -> bool {
        self.calls.contains_key(&scope)
    }

    pub fn reached(&self) -> impl Iterator<Item = usize> {
        self.calls.keys().copied()
    }

    /// The scopes that lie on a cycle, by Kosaraju's two searches.
    pub fn recursive(&self) -> Vec<usize> {
        let size = self.calls.keys().next_back().map_or(0, |last| last + 1);
        let (mut seen, mut finished, mut callers) = (vec![false; size], Vec::new(), vec![Vec::new(); size]);
        let mut waiting: Vec<(usize, bool)> = self.reached().map(|id| (id, false)).collect();
        while let Some((id, is_done)) = waiting.pop() {
            if is_done {
                finished.push(id);
            } else if !std::mem::replace(&mut seen[id], true) {
                waiting.push((id, true));
                for &callee in &self.calls[&id] {
                    callers[callee].push(id);
                    waiting.push((callee, false));
                }
            }
        }
        let (mut placed, mut recursive) = (vec![false; size], Vec::new());
        for &first in finished.iter().rev() {
            let (mut group, mut waiting) = (Vec::new(), vec![first]);
            while let Some(id) = waiting.pop() {
                if !std::mem::replace(&mut placed[id], true) {
                    group.push(id);
                    waiting.extend(&callers[id]);
                }
            }
            if group.len() > 1 || (group.len() == 1 && self.calls[&first].contains(&first)) {
                recursive.append(&mut group);
            }
        }
        recursive
    }
}
