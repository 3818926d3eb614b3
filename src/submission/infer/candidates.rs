//! Which of a student's functions could be the solution, and not its helper, a test or a leftover.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::code::Code;
use super::names::Name;
use super::{Proposal, Setup, calls};
use crate::model::{Language, path};
use crate::source::{Function, Recursion, Root, Token};

/// Bounds the work on a large project, which no such exercise is.
const MOST_FUNCTIONS: usize = 150;
/// How many of the likeliest get proposals, and how many of those with any are tried.
const MOST_CONSIDERED: usize = 20;
const MOST_CANDIDATES: usize = 5;

/// A function that may be the solution.
#[derive(Debug, Clone)]
pub struct Candidate {
    pub function: usize,
    reaches: Vec<usize>,
    recurses: bool,
    /// It is meant to solve the puzzle: it recurses, or it has a solver's name and a loop.
    pub is_an_attempt: bool,
    pub support: Support,
    /// The likeliest first.
    pub proposals: Vec<Proposal>,
}

/// How strongly the code says that a function is the one meant. An earlier field outweighs the later ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Support {
    freshness: Reverse<usize>,
    is_run_by_demo: bool,
    is_named_for_exercise: bool,
}

impl Candidate {
    /// Whether `other` is one of its helpers.
    pub fn encloses(&self, other: &Self) -> bool {
        self.reaches.contains(&other.function) && !other.reaches.contains(&self.function)
    }
}

/// Those that lead to recursion, or else all. They have no proposals yet, and one comes before its helpers.
pub fn likeliest(code: &Code, setup: &Setup) -> Vec<Candidate> {
    let entries = (0..code.outline.entries.len()).map(Root::Entry);
    let run: BTreeSet<usize> = entries.flat_map(|entry| code.outline.functions_reached(entry)).collect();
    let mut all = Vec::new();
    for (index, function) in code.outline.functions.iter().enumerate().take(MOST_FUNCTIONS) {
        if is_offered(function, code) {
            let recurses = code.outline.recursion(Root::Function(index)) == Recursion::Found;
            let support = support(function, run.contains(&index), code, setup);
            let is_given_case = !function.parameters.is_empty() || function.is_method;
            all.push(Candidate {
                function: index,
                reaches: code.outline.functions_reached(Root::Function(index)),
                recurses,
                is_an_attempt: recurses
                    || (is_given_case && is_named_as_solver(function, setup) && code.loops(index)),
                support,
                proposals: Vec::new(),
            });
        }
    }
    if all.iter().any(|candidate| candidate.recurses) {
        all.retain(|candidate| candidate.recurses);
    }

    // Beside a function that the demo runs, one that it does not is a leftover, however right it is.
    let file = |candidate: &Candidate| code.outline.functions[candidate.function].file;
    let with_demo: Vec<usize> = all.iter().filter(|one| one.support.is_run_by_demo).map(file).collect();
    all.retain(|candidate| candidate.support.is_run_by_demo || !with_demo.contains(&file(candidate)));

    let others = all.clone();
    all.sort_by_cached_key(|candidate| {
        (others.iter().filter(|other| other.encloses(candidate)).count(), Reverse(candidate.support))
    });
    all
}

/// The first few for which some call can be worked out.
pub fn with_proposals(likeliest: &[Candidate], code: &Code, setup: &Setup) -> Vec<Candidate> {
    let mut callable = Vec::new();
    for candidate in likeliest.iter().take(MOST_CONSIDERED) {
        let proposals = calls::proposals(candidate.function, code, setup);
        if !proposals.is_empty() {
            callable.push(Candidate { proposals, ..candidate.clone() });
        }
        if callable.len() == MOST_CANDIDATES {
            break;
        }
    }
    callable
}

fn is_offered(function: &Function, code: &Code) -> bool {
    let name = Name::of(&function.name);
    // In a script, `main(n)` is a function like any other.
    let is_script = matches!(code.language, Language::Python | Language::JavaScript | Language::Matlab);
    let first = function.parameters.first();
    let takes_case =
        is_script && first.is_some_and(|first| !Name::of(&first.name).has("argv args arguments"));
    let is_entry = name.has("main") && !takes_case;
    let is_test =
        name.has("test tests demo") || (path::is_test(&code.sources[function.file].path) && code.own > 1);
    function.file < code.own && !function.is_constructor && !is_entry && !is_test
}

/// `solve`, `count_islands` or `tohIterative`, but not `printMaze`.
fn is_named_as_solver(function: &Function, setup: &Setup) -> bool {
    let name = Name::of(&function.name);
    let is_for_puzzle = is_named_for_exercise(function, setup) || name.has("island islands toh");
    is_for_puzzle && !name.has("print show display draw read load make generate")
}

fn is_named_for_exercise(function: &Function, setup: &Setup) -> bool {
    let name = function.name.to_lowercase();
    let mut words = setup.task.keywords.iter().map(|word| word.trim_end_matches('s')).chain(["solve"]);
    words.any(|word| name.contains(word))
}

/// A function that nothing calls, and the undefined name by which it seems to mean `callee`: `hanoi2`.
pub fn miscalling<'c>(callee: &Function, code: &'c Code) -> Option<(&'c Function, &'c str)> {
    let is_call = |two: &&[Token]| two[1].is("(");
    let is_undefined = |name: &str| {
        let mut mentions = code.files().flat_map(|file| file.windows(2)).filter(|two| two[0].is(name));
        code.outline.functions.iter().all(|function| function.name != name)
            && mentions.all(|two| is_call(&two))
    };
    let is_near = |name: &str| name.len() > 3 && strsim::levenshtein(name, &callee.name) <= 2;
    // `text.lower()` and `print(…)` are the library's, however like `tower` and `paint` they look.
    let is_own_call = |three: &&[Token]| {
        three[2].is("(") && !three[0].is_any(&[".", "::", "->"]) && !three[1].is_any(&["print", "printf"])
    };
    code.outline.functions.iter().take(MOST_FUNCTIONS).find_map(|function| {
        let mut called =
            code.body(function).windows(3).filter(is_own_call).filter_map(|three| three[1].name());
        let name = called.find(|name| is_near(name) && is_undefined(name))?;
        (function.name != callee.name && code.calls_of(function).is_empty()).then_some((function, name))
    })
}

fn support(function: &Function, is_run_by_demo: bool, code: &Code, setup: &Setup) -> Support {
    Support {
        freshness: Reverse(path::staleness(&code.sources[function.file].path)),
        is_run_by_demo,
        is_named_for_exercise: is_named_for_exercise(function, setup),
    }
}
