//! The functions that one use of a name may run.
//!
//! For `next.size(1)` on an object of unknown class, each method called `size` is a guess. Those that cannot
//! take one argument are dropped, and so are those in old copies of a file. `size` is also a name that the
//! library uses, so the rest count as reached but not as called, and make no cycle.

use super::overloads::takes;
use super::{Referent, Resolver, UseSite};
use crate::model::Language;
use crate::source::facts::{How, ScopeRole, Term, Use};

/// On an object of unknown class, these are far more often the library's than the student's.
const LIBRARY_METHODS: &str = "pop push append add get set put insert remove clear copy size len length peek \
    top empty is_empty isEmpty contains has shift join split sort reverse index indexOf extend keys values \
    items map filter forEach toString equals print println write read close next iter clone swap push_back \
    pop_back popleft poll format fmt log replace at hashCode compareTo cmp eq __init__";
/// What a lambda calls the parameter through which it is given itself.
const NAMES_FOR_ITSELF: &[&str] = &["self", "rec", "recur", "recurse", "me", "itself"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    /// Runs while its caller waits.
    Calls,
    /// May run because of the user, but makes no cycle.
    Reaches,
}

/// The functions that a use may run, by how sure that is.
#[derive(Default)]
struct Callees {
    sure: Vec<usize>,
    /// Methods of the right name, on an object of unknown class.
    guessed: Vec<usize>,
    /// May run because of the use, but not as its callee.
    reached: Vec<usize>,
}

fn is_library_method(term: &Term) -> bool {
    term.last_name().is_some_and(|name| LIBRARY_METHODS.split(' ').any(|known| known == name))
}

impl Resolver<'_> {
    pub fn callees(&self, from: usize, used: &Use) -> Vec<(usize, Link)> {
        let position = UseSite::new(from, used.at, matches!(used.how, How::Call(_)));
        let file = self.scope(from).file;
        let Callees { mut sure, mut guessed, mut reached } = self.candidates(used, position);

        // A Java class lies in one file, so its copies can go before its overloads are weighed.
        if self.facts.language == Language::Java {
            sure = self.likeliest(sure, file);
        }
        if let How::Call(Some(arguments)) = &used.how {
            self.narrow(&mut sure, arguments, position);
            let counts_arguments = !matches!(self.facts.language, Language::JavaScript | Language::Matlab);
            guessed.retain(|&id| !counts_arguments || takes(self.scope(id), arguments.len()));
            self.narrow(&mut guessed, arguments, position);
            sure.extend(self.calls_itself_through_parameter(from, &used.term, arguments));
        }

        guessed.sort_unstable();
        guessed.dedup();
        let guessed = self.likeliest(guessed, file);
        for &id in &guessed {
            let only_passes_on = id == from && guessed.len() > 1 && self.only_passes_on(from, used);
            if only_passes_on || is_library_method(&used.term) { reached.push(id) } else { sure.push(id) }
        }

        let mut sure = self.likeliest(sure, file);
        sure.extend(reached.iter().filter(|&&id| position.called && self.is_task(id)));
        let link = if used.how == How::Later { Link::Reaches } else { Link::Calls };
        let sure = sure.into_iter().map(|id| (id, link));
        sure.chain(reached.into_iter().map(|id| (id, Link::Reaches))).collect()
    }

    fn candidates(&self, used: &Use, position: UseSite) -> Callees {
        let (from, called) = (position.scope, position.called);
        let mut referents = self.referents(&used.term, position);
        if called && let Some(&Referent::Module(module)) = referents.first() {
            referents = self.exported(module, "exports", position);
        }
        let mut found = Callees::default();
        for referent in referents {
            match referent {
                Referent::Class(class) => {
                    let parts = self.likeliest(self.parts_of(&class), self.scope(from).file);
                    if called && !parts.is_empty() {
                        found.sure.extend(self.constructors(&class));
                        // An `__iter__` that makes an object of its own class goes on to loop over it.
                        if self.methods(&class, "__iter__", false).contains(&from) {
                            found.sure.push(from);
                        }
                        found.reached.extend(self.started_by_library(&class));
                    }
                    found.reached.extend(parts);
                }
                _ if used.how == How::Mention => {}
                Referent::Code(id) => found.sure.push(id),
                Referent::Holder(id) if called => found.sure.push(id),
                Referent::Guess(id) if called => found.guessed.push(id),
                Referent::Holder(id) | Referent::Guess(id) => found.reached.push(id),
                Referent::Faint(id) if !is_library_method(&used.term) => found.reached.push(id),
                Referent::Object(kind) if called => {
                    let class = Self::class_in(&kind);
                    if used.term == Term::This && self.facts.language == Language::Java {
                        found.sure.extend(self.constructors(class));
                    }
                    found.sure.extend(self.methods(class, "operator()", true));
                    found.sure.extend(self.methods(class, "__call__", true));
                }
                _ => {}
            }
        }
        found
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
        let is_lambda = scope.role == ScopeRole::Lambda;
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
