//! The part of the call graph that a starting point reaches, and its cycles.
//!
//! In `def a(): b()`, `def b(): a()`, `def c(): c()`, `a()`, the top level reaches `a` and `b`, which lie on
//! a cycle. Nothing reaches `c`, so it is not in the graph.

use std::collections::BTreeSet;

use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;

use super::facts::ScopeRole;
use super::resolve::{Link, Resolver};

pub struct Graph {
    /// A node for each scope that is reached, and an edge for each call.
    calls: DiGraphMap<usize, ()>,
}

impl Graph {
    pub fn from(resolver: &Resolver, starts: &[usize]) -> Self {
        let mut calls = DiGraphMap::new();
        let mut visited = BTreeSet::new();
        let mut waiting = starts.to_vec();
        while let Some(id) = waiting.pop() {
            if !visited.insert(id) {
                continue;
            }
            calls.add_node(id);
            for used in resolver.scope(id).uses.iter().filter(|used| !used.dead) {
                for (callee, link) in resolver.callees(id, used) {
                    waiting.push(callee);
                    if link == Link::Calls {
                        calls.add_edge(id, callee, ());
                    }
                }
            }
            waiting.extend(reached_without_a_call(resolver, id));
        }
        Self { calls }
    }

    pub fn reached(&self) -> impl Iterator<Item = usize> {
        self.calls.nodes()
    }

    /// The scopes of each cycle, in order, with a cycle that calls another before that other.
    pub fn cycles(&self) -> Vec<Vec<usize>> {
        let mut cycles = Vec::new();
        for mut group in kosaraju_scc(&self.calls).into_iter().rev() {
            if group.len() > 1 || self.calls.contains_edge(group[0], group[0]) {
                group.sort_unstable();
                cycles.push(group);
            }
        }
        cycles
    }
}

/// The scopes that may run because this one does, though it does not name them.
fn reached_without_a_call(resolver: &Resolver, id: usize) -> Vec<usize> {
    let (facts, scope) = (resolver.facts, resolver.scope(id));
    let mut reached = Vec::new();
    match (scope.role, &scope.class) {
        // A file runs the files that it imports, and may use any operator that it defines.
        (ScopeRole::Top, _) => {
            reached.extend(facts.imported_by(scope.file).map(|file| facts.files[file].top));
            for name in scope.bindings.keys().filter(|name| name.starts_with("operator")) {
                reached.extend(facts.named(name));
            }
        }
        // The language itself calls `toString` and the like, and the constructors of a base class.
        (ScopeRole::Class, _) => {
            reached.extend(facts.classes.get(&scope.name).into_iter().flat_map(|it| &it.implicit_methods));
            reached.extend(scope.bases.iter().flat_map(|base| resolver.constructors(base)));
        }
        // A method runs after the initialisers of its class.
        (_, Some(class)) => reached.extend(resolver.likeliest(resolver.parts_of(class), scope.file)),
        (_, None) => {}
    }
    reached
}
