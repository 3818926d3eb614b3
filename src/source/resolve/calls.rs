//! The functions that one use of a name may run.

use super::overloads::takes;
use super::{Resolver, Spot, Value};
use crate::model::Language;
use crate::source::facts::{How, Role, Term, Use};

/// On an object of unknown class, these are far more often the library's than the student's.
const LIBRARY_METHODS: &[&str] = &[
    "pop",
    "push",
    "append",
    "add",
    "get",
    "set",
    "put",
    "insert",
    "remove",
    "clear",
    "copy",
    "size",
    "len",
    "length",
    "peek",
    "top",
    "empty",
    "is_empty",
    "isEmpty",
    "contains",
    "has",
    "shift",
    "join",
    "split",
    "sort",
    "reverse",
    "index",
    "indexOf",
    "extend",
    "keys",
    "values",
    "items",
    "map",
    "filter",
    "forEach",
    "toString",
    "equals",
    "print",
    "println",
    "write",
    "read",
    "close",
    "next",
    "iter",
    "clone",
    "swap",
    "push_back",
    "pop_back",
    "popleft",
    "poll",
    "format",
    "fmt",
    "log",
    "replace",
    "at",
    "hashCode",
    "compareTo",
    "cmp",
    "eq",
    "__init__",
];
/// What a lambda calls the parameter through which it is given itself.
const NAMES_FOR_ITSELF: &[&str] = &["self", "rec", "recur", "recurse", "me", "itself"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    /// Runs while its caller waits.
    Calls,
    /// May run because of the user, but makes no cycle.
    Reaches,
}

impl Resolver<'_> {
    pub fn callees(&self, from: usize, used: &Use) -> Vec<(usize, Link)> {
        let (called, arguments) = match &used.how {
            How::Call(arguments) => (true, arguments.as_deref()),
            _ => (false, None),
        };
        let spot = Spot::new(from, used.at, called);
        let file = self.scope(from).file;
        let mut values = self.values(&used.term, spot);
        if let (Some(&Value::Module(module)), true) = (values.first(), called) {
            values = self.exported(module, "exports", spot);
        }
        let is_common = used.term.last_name().is_some_and(|name| LIBRARY_METHODS.contains(&name));
        let (mut sure, mut guessed, mut reached) = (Vec::new(), Vec::new(), Vec::new());
        for value in values {
            match value {
                Value::Class(class) => {
                    let parts = self.likeliest(self.parts_of(&class), file);
                    if called && !parts.is_empty() {
                        sure.extend(self.constructors(&class));
                        // Whoever makes one there goes on to loop over it.
                        sure.extend(
                            self.methods(&class, "__iter__", false).into_iter().filter(|&id| id == from),
                        );
                        reached.extend(self.started_by_library(&class));
                    }
                    reached.extend(parts);
                }
                _ if used.how == How::Mention => {}
                Value::Code(id) => sure.push(id),
                Value::Holder(id) if called => sure.push(id),
                Value::Guess(id) if called => guessed.push(id),
                Value::Holder(id) | Value::Guess(id) => reached.push(id),
                Value::Faint(id) if !is_common => reached.push(id),
                Value::Object(kind) if called => {
                    let class = Self::class_in(&kind);
                    if used.term == Term::This && self.facts.language == Language::Java {
                        sure.extend(self.constructors(class));
                    }
                    sure.extend(
                        ["operator()", "__call__"].iter().flat_map(|name| self.methods(class, name, true)),
                    );
                }
                _ => {}
            }
        }
        if let Some(arguments) = arguments {
            self.narrow(&mut sure, arguments, spot);
            let is_lax = matches!(self.facts.language, Language::JavaScript | Language::Matlab);
            guessed.retain(|&id| is_lax || takes(self.scope(id), arguments.len()));
            self.narrow(&mut guessed, arguments, spot);
            sure.extend(self.calls_itself_through_parameter(from, &used.term, arguments));
        }
        guessed.sort_unstable();
        guessed.dedup();
        let guessed = self.likeliest(guessed, file);
        for &id in &guessed {
            let doubtful = is_common || (id == from && guessed.len() > 1 && self.only_passes_on(from, used));
            if doubtful { reached.push(id) } else { sure.push(id) }
        }
        let link = if used.how == How::Later { Link::Reaches } else { Link::Calls };
        let tasks = reached.iter().filter(|&&id| called && self.is_task(id)).copied().collect::<Vec<_>>();
        let sure = self.likeliest(sure, file).into_iter().chain(tasks).map(|id| (id, link));
        sure.chain(reached.into_iter().map(|id| (id, Link::Reaches))).collect()
    }

    /// The method that a thread or a pool runs when it is given an object of this class.
    fn started_by_library(&self, class: &str) -> Vec<usize> {
        let names =
            ["run", "call", "compute", "accept", "apply"].iter().filter(|_| !self.bases(class).is_empty());
        names.flat_map(|name| self.methods(class, name, false)).collect()
    }

    /// Making a fork-join task is as good as calling it.
    fn is_task(&self, method: usize) -> bool {
        let class = self.scope(method).class.as_deref();
        class.is_some_and(|class| self.bases(class).iter().any(|base| base.starts_with("Recursive")))
    }

    /// A method with no condition and one such call hands its work to another class's method of that name.
    fn only_passes_on(&self, method: usize, used: &Use) -> bool {
        let scope = self.scope(method);
        !scope.branches
            && scope.uses.iter().filter(|other| other.term.last_name() == used.term.last_name()).count() == 1
    }

    /// `self(self, n - 1)`: the function whose parameter is called, if that parameter must be the function.
    fn calls_itself_through_parameter(
        &self,
        from: usize,
        callee: &Term,
        arguments: &[Term],
    ) -> Option<usize> {
        let (name, is_direct) = match callee {
            Term::Name(name) => (name, true),
            Term::Member(receiver, _) => match &**receiver {
                Term::Name(name) => (name, false),
                _ => return None,
            },
            _ => return None,
        };
        let owner = self.facts.outward(from).find(|&id| self.scope(id).bindings.contains_key(name))?;
        let scope = self.scope(owner);
        let place = scope.parameters.iter().position(|parameter| parameter.name == *name)?;
        let is_lambda = scope.role == Role::Lambda;
        let passes_itself = arguments.len() == scope.parameters.len() && arguments[place] == Term::name(name);
        let is_named_so = is_lambda && place == 0 && NAMES_FOR_ITSELF.contains(&name.as_str());
        let recurs = if is_direct {
            passes_itself || is_named_so
        } else {
            passes_itself && is_lambda && arguments.len() > 1
        };
        // In MATLAB, `a(a)` is also how a matrix is indexed by itself.
        let may_index = self.facts.language == Language::Matlab && arguments.len() == 1;
        (recurs && !may_index).then_some(owner)
    }
}
