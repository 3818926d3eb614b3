//! Which of several functions with one name a call means, by the number and the types of its arguments.
//!
//! Inside `solve(int n)`, the call `solve(n, 'A')` cannot be `solve(int)`, by its count. Between `solve(int, char)`
//! and `solve(int, int)` it is the first, which fits one argument better and no argument worse.

use super::{Position, Referent, Resolver};
use crate::model::Language;
use crate::source::facts::{Role, Scope, Term};

const NUMBERS: &[&str] = &[
    "int",
    "long",
    "longlong",
    "short",
    "char",
    "double",
    "float",
    "size_t",
    "unsigned",
    "unsignedint",
    "byte",
    "boolean",
];
const LISTS: &[&str] = &["vector", "Vec", "List", "ArrayList", "list", "array", "deque"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Impossible,
    Converted,
    Exact,
}

impl Resolver<'_> {
    /// Drops the candidates that a call with these arguments cannot mean.
    pub fn narrow(&self, candidates: &mut Vec<usize>, arguments: &[Term], position: Position) {
        if !matches!(self.facts.language, Language::Java | Language::Cpp) {
            return;
        }
        // A lambda may be called through a wrapper that adds arguments.
        candidates
            .retain(|&id| self.scope(id).role == Role::Lambda || takes(self.scope(id), arguments.len()));
        let kinds: Vec<Option<String>> =
            arguments.iter().map(|argument| self.kind_of(argument, position)).collect();
        let wanted = |id: usize, index: usize| {
            let scope = self.scope(id);
            scope.parameters.get(index).filter(|_| !scope.variadic)?.kind.as_deref().map(plain)
        };
        let fit = |id: usize, index: usize| Some(fit(kinds[index].as_deref()?, &wanted(id, index)?));
        let impossible = |id: usize| (0..kinds.len()).any(|index| fit(id, index) == Some(Fit::Impossible));
        // Our idea of a type may be wrong, so it only chooses between the student's functions, or spots `std::fill`.
        if !candidates.iter().all(|&id| impossible(id))
            || kinds.iter().flatten().any(|kind| kind == "iterator")
        {
            candidates.retain(|&id| !impossible(id));
        }
        let beats = |one: usize, other: usize| {
            let no_worse = |index: usize| {
                wanted(one, index) == wanted(other, index) || (fit(one, index) == Some(Fit::Exact))
            };
            let better =
                |index: usize| fit(one, index) == Some(Fit::Exact) && fit(other, index) != Some(Fit::Exact);
            (0..kinds.len()).all(no_worse) && (0..kinds.len()).any(better)
        };
        let all: Vec<usize> = candidates.iter().copied().take(20).collect();
        candidates.retain(|&id| {
            !all.iter().any(|&other| self.scope(other).class == self.scope(id).class && beats(other, id))
        });
        // With no condition in it, a function that called itself would never end.
        let caller = self.scope(position.scope);
        let is_twin = |&id: &usize| {
            id != position.scope
                && (self.scope(id).file, &self.scope(id).class) == (caller.file, &caller.class)
        };
        if !caller.branches && candidates.iter().any(is_twin) {
            candidates.retain(|&id| id != position.scope);
        }
    }

    fn kind_of(&self, argument: &Term, position: Position) -> Option<String> {
        match &self.referents(argument, Position { called: false, ..position })[..] {
            [Referent::Object(kind)] => Some(plain(kind)),
            _ => None,
        }
    }
}

pub fn takes(function: &Scope, count: usize) -> bool {
    let required = function.parameters.iter().filter(|parameter| !parameter.optional).count();
    count >= required && (function.variadic || count <= function.parameters.len())
}

/// One spelling for a type, whatever its qualifiers.
fn plain(kind: &str) -> String {
    let mut plain: String = kind.replace("const", "").replace("std::", "").split([' ', '&']).collect();
    if let Some(open) = plain.find('[') {
        plain = format!("{}{}", &plain[..open], "*".repeat(plain.matches('[').count()));
    }
    match plain.as_str() {
        "string" | "char*" => "String".to_owned(),
        "bool" => "boolean".to_owned(),
        _ => plain,
    }
}

fn fit(given: &str, wanted: &str) -> Fit {
    let family = |kind: &str| match kind {
        _ if NUMBERS.contains(&kind) => Some(0),
        "String" => Some(1),
        "iterator" => Some(2),
        _ if kind.ends_with('*') => Some(3),
        _ if LISTS.contains(&kind.split('<').next().unwrap_or(kind)) => Some(4),
        _ => None,
    };
    match (family(given), family(wanted)) {
        _ if given == wanted => Fit::Exact,
        (Some(one), Some(other)) if one != other => Fit::Impossible,
        _ => Fit::Converted,
    }
}

/// What adding a whole number to a value of this type gives.
pub(super) fn sum(kind: String) -> Referent {
    let is_small = matches!(plain(&kind).as_str(), "char" | "short" | "byte" | "boolean");
    Referent::Object(if is_small { "int".to_owned() } else { kind })
}

/// What indexing a value gives.
pub(super) fn element(list: Referent) -> Referent {
    match list {
        Referent::Holder(id) => Referent::Code(id),
        Referent::Object(kind) => {
            let kind = plain(&kind);
            let item =
                kind.split_once('<').filter(|(list, item)| LISTS.contains(list) && !item.contains(','));
            match (kind.strip_suffix('*'), item.and_then(|(_, item)| item.strip_suffix('>'))) {
                (Some(item), _) | (None, Some(item)) if !item.is_empty() => Referent::Object(item.to_owned()),
                _ if kind == "String" => Referent::Object("char".to_owned()),
                _ => Referent::Unknown,
            }
        }
        _ => Referent::Unknown,
    }
}
