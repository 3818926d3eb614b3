//! Working out, from its code alone, which contracts a submission may keep. `grading::inference` tries them.
//!
//! Take `def tally(cells): …` beside `print(tally([[1, 0], [0, 1]]))`, handed in for blobs. The entry point
//! reads nothing, so it is a demo. `tally` leads to recursion, and its parameter is subscripted twice and
//! compared with 1. So the proposal is `call = "tally(grid)"` with `cells = { filled = 1, empty = 0 }`.

mod calls;
mod candidates;
mod cells;
mod code;
mod ends;
mod layouts;
mod names;
mod pegs;
mod reading;
mod receiver;
mod roles;
mod setup;
mod syntax;
#[cfg(test)]
mod tests;
mod usage;
mod variants;

pub use candidates::Candidate;
pub use setup::Setup;

use super::classify;
use crate::contract::{Binding, Contract};
use crate::language::{Binder, Program};
use crate::model::{FileBytes, Form, Language, path};
use crate::source::{Function, Root, outline};
use code::Code;

/// Larger code is no student's answer to one of these exercises.
const MOST_BYTES: usize = 200_000;

/// One way to run a submission.
#[derive(Debug, Clone)]
pub struct Proposal {
    pub root: Root,
    pub contract: Contract,
    pub binding: Option<Binding>,
    /// The promises without which this contract cannot carry every case, as settings.
    pub lacks: Vec<String>,
}

/// How badly a submission did under the contract in force.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    PassesSome,
    PassesNone,
    /// It crashes on every case while it reads.
    RejectsInput,
}

/// What a submission's code says against the contract in force.
pub enum Alternatives {
    /// It is a function that the contract does not call.
    Function { code: Box<Program>, candidates: Vec<Candidate> },
    /// What was run is the solution, but it may want its case in another form. `doubt` is why failing might
    /// not be its fault.
    Variants { proposals: Vec<Proposal>, doubt: Option<String> },
    /// No contract can say how it is called. The text says why.
    Beyond(String),
    /// No call could be worked out for this function, which is meant to be the solution.
    Uncallable(Box<Function>),
}

impl Alternatives {
    /// A function with the name and the shape that were asked for gives way to no other.
    fn only_for(mut self, function: usize) -> Option<Self> {
        if let Self::Function { candidates, .. } = &mut self {
            candidates.retain(|candidate| candidate.function == function);
            candidates.first()?;
        }
        Some(self)
    }
}

impl Proposal {
    /// `None` if the function cannot take the contract's call.
    fn of_function(index: usize, contract: Contract, code: &Code, setup: &Setup) -> Option<Self> {
        let Code { language, sources, outline, .. } = *code;
        let binder = Binder { language, sources, outline, example: &setup.task.example };
        let binding = binder.bind(&contract, &outline.functions[index])?;
        let lacks = setup.missing_promises(&contract, &code.reached_bodies(index), code);
        Some(Self { root: Root::Function(index), contract, binding: Some(binding), lacks })
    }

    pub fn program(&self, code: &Program) -> Program {
        let Self { root, contract, binding, .. } = self.clone();
        Program { root, contract, binding, ..code.clone() }
    }
}

/// For the program that `choose` found. `None` if it keeps the contract in force.
pub fn alternatives(
    program: &Program,
    failure: Failure,
    files: &[FileBytes],
    setup: &Setup,
) -> Option<Alternatives> {
    let own = program.sources.iter().filter(|source| !setup.is_provided(&source.path)).count();
    let size: usize = program.sources.iter().map(|source| source.text.len()).sum();
    let is_run_by_course = setup.is_provided(&program.main_file().path);
    let fits_course = is_run_by_course && (failure == Failure::PassesSome || !program.reads_case());
    if program.unread.is_some() || fits_course || size > MOST_BYTES {
        return None;
    }
    let code = Code::new(program.language, &program.sources, own, &program.outline);
    match program.root {
        Root::Function(function) if variants::needs_global_towers(function, &code, setup) => {
            uncalled(files, program.language, setup)?.only_for(function)
        }
        Root::Function(_) if failure == Failure::PassesSome => None,
        Root::Function(function) if variants::takes_disks_elsewhere(function, &code, setup) => {
            uncalled(files, program.language, setup)
        }
        Root::Function(function) => variants::of_function(function, &code, setup),
        Root::Entry(entry) if program.reads_case() => variants::of_program(entry, failure, &code, setup),
        Root::Entry(_) => uncalled(files, program.language, setup),
    }
}

/// For a submission with no program that reads a case, and no function that the contract calls.
pub fn uncalled(files: &[FileBytes], language: Language, setup: &Setup) -> Option<Alternatives> {
    let task = setup.task;
    let found = classify::code(files, &task.provided).ok()?.remove(&language)?;
    let size: usize = found.sources.iter().map(|source| source.text.len()).sum();
    if task.form == Some(Form::Program) || task.drivers.contains_key(&language) || size > MOST_BYTES {
        return None;
    }
    let outline = outline(language, &found.sources);
    let code = Code::new(language, &found.sources, found.own, &outline);
    let likeliest = candidates::likeliest(&code, setup);
    let candidates = candidates::with_proposals(&likeliest, &code, setup);
    let attempt = likeliest.iter().find(|candidate| candidate.is_an_attempt);
    if let Some(attempt) = attempt.filter(|_| !candidates.iter().any(|callable| callable.is_an_attempt)) {
        return without_a_call(attempt.function, &code, setup);
    }
    let first = candidates.first()?;
    let function = &outline.functions[first.function];
    if let Some((caller, name)) =
        candidates::miscalling(function, &code).filter(|_| outline.entries.is_empty())
    {
        let (caller, callee) = (&caller.name, &function.name);
        return Some(Alternatives::Beyond(format!(
            "either `{callee}` or `{caller}` could be the solution, and `{caller}` calls `{name}`, which is \
             not defined"
        )));
    }
    let home = path::folder(&found.sources[outline.functions[first.function].file].path);
    let code = Program {
        language,
        data: classify::data(files, &task.provided, &found.sources, home),
        root: Root::Function(first.function),
        unread: None,
        sites: Vec::new(),
        contract: task.contract(language).clone(),
        binding: None,
        notes: found.notes,
        sources: found.sources,
        outline,
    };
    Some(Alternatives::Function { code: Box::new(code), candidates })
}

/// For a function that no contract serves. `None` if it ignores its input, which is the student's mistake.
fn without_a_call(index: usize, code: &Code, setup: &Setup) -> Option<Alternatives> {
    let has_demo = !code.outline.entries.is_empty();
    let has_own_grid = code.works_on_typed_in_global(index) || code.script_tests_typed_in_cells();
    if has_demo && has_own_grid && !setup.vocabulary.cells.is_empty() {
        return None;
    }
    Some(match code.missing_header().filter(|_| !has_demo) {
        Some(header) => Alternatives::Beyond(format!(
            "it has no main function, and includes {header}, which was not handed in. If the course supplies \
             those, the exercise should list their files under `provided`"
        )),
        None => Alternatives::Uncallable(Box::new(code.outline.functions[index].clone())),
    })
}

/// Why there is no mark, when no contract serves a function.
pub fn cannot_call(function: &Function) -> String {
    format!("the grader could not work out how to give a case to `{}`", function.signature)
}
