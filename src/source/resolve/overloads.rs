//! Which of several functions with one name a call means, by the number and the types of its arguments.
//!
//! Inside `solve(int n)`, the call `solve(n, 'A')` cannot be `solve(int)`, by its count. Between `solve(int,
//! char)` and `solve(int, int)` it is the first, which fits one argument better and no argument worse.

use super::{Referent, Resolver, UseSite};
use crate::model::Language;
use crate::source::facts::{Scope, ScopeRole, Term};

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
enum ArgumentFit {
    Impossible,
    Converted,
    Exact,
}

const MOST_RIVALS: usize = 20;

/// One function, weighed against a call. Each list has an item for each argument, or `None` where a type
/// is not known.
struct Overload {
    id: usize,
    wanted: Vec<Option<String>>,
    fits: Vec<Option<ArgumentFit>>,
}

impl Overload {
    fn new(id: usize, function: &Scope, given: &[Option<String>]) -> Self {
        let mut overload = Self { id, wanted: Vec::new(), fits: Vec::new() };
        for (index, given) in given.iter().enumerate() {
            let parameter = function.parameters.get(index).filter(|_| !function.variadic);
            let wanted = parameter.and_then(|parameter| parameter.kind.as_deref()).map(plain);
            overload.fits.push(given.as_ref().zip(wanted.as_ref()).map(|(given, wanted)| fit(given, wanted)));
            overload.wanted.push(wanted);
        }
        overload
    }

    fn is_possible(&self) -> bool {
        !self.fits.contains(&Some(ArgumentFit::Impossible))
    }

    fn is_exact(&self, index: usize) -> bool {
        self.fits[index] == Some(ArgumentFit::Exact)
    }

    fn beats(&self, other: &Self) -> bool {
        let no_worse = |index: usize| self.wanted[index] == other.wanted[index] || self.is_exact(index);
        let better = |index: usize| self.is_exact(index) && !other.is_exact(index);
        (0..self.fits.len()).all(no_worse) && (0..self.fits.len()).any(better)
    }
}

impl Resolver<'_> {
    /// Drops the candidates that a call with these arguments cannot mean.
    pub fn narrow(&self, candidates: &mut Vec<usize>, arguments: &[Term], position: UseSite) {
        if !matches!(self.facts.language, Language::Java | Language::Cpp) {
            return;
        }
        // A lambda may be called through a wrapper that adds arguments.
        candidates
            .retain(|&id| self.scope(id).role == ScopeRole::Lambda || takes(self.scope(id), arguments.len()));
        let given: Vec<Option<String>> =
            arguments.iter().map(|argument| self.kind_of(argument, position)).collect();
        let mut overloads: Vec<Overload> =
            candidates.iter().map(|&id| Overload::new(id, self.scope(id), &given)).collect();

        // Our idea of a type may be wrong, so it never rules out all of the student's functions.
        // An iterator is the exception: it shows that `fill(a.begin(), ...)` is the library's.
        let has_iterator = given.iter().flatten().any(|kind| kind == "iterator");
        if has_iterator || overloads.iter().any(Overload::is_possible) {
            overloads.retain(Overload::is_possible);
        }

        candidates.clear();
        for overload in &overloads {
            let class = &self.scope(overload.id).class;
            let mut rivals =
                overloads.iter().take(MOST_RIVALS).filter(|it| self.scope(it.id).class == *class);
            if !rivals.any(|rival| rival.beats(overload)) {
                candidates.push(overload.id);
            }
        }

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

    fn kind_of(&self, argument: &Term, position: UseSite) -> Option<String> {
        match &self.referents(argument, UseSite { called: false, ..position })[..] {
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

fn fit(given: &str, wanted: &str) -> ArgumentFit {
    let family = |kind: &str| match kind {
        _ if NUMBERS.contains(&kind) => Some(0),
        "String" => Some(1),
        "iterator" => Some(2),
        _ if kind.ends_with('*') => Some(3),
        _ if LISTS.contains(&kind.split('<').next().unwrap_or(kind)) => Some(4),
        _ => None,
    };
    match (family(given), family(wanted)) {
        _ if given == wanted => ArgumentFit::Exact,
        (Some(one), Some(other)) if one != other => ArgumentFit::Impossible,
        _ => ArgumentFit::Converted,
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
