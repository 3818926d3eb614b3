//! The functions that could be the solution, and the contracts under which each could be called.

use std::cmp::Reverse;

use super::cells::Symbols;
use super::code::Code;
use super::names::Name;
use super::receiver::Receiver;
use super::roles::Sharing;
use super::{Candidate, Proposal, Setup, pegs, roles, syntax};
use crate::contract::{Call, Cells, Contract, Operand, Role, Shape, Target, Type};
use crate::model::{Language, path};
use crate::source::{Function, Recursion, Root, Token};

/// Bounds the work on a large project, which no such exercise is.
const MOST_FUNCTIONS: usize = 150;
const MOST_CANDIDATES: usize = 5;
const MOST_CONSTRUCTORS: usize = 3;

/// A function comes before those that it calls.
pub fn candidates(code: &Code, setup: &Setup) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for index in recursive_functions(code) {
        let proposals = proposals(index, code, setup);
        if !proposals.is_empty() {
            let reaches = code.outline.functions_reached(Root::Function(index));
            candidates.push(Candidate {
                function: index,
                reaches,
                support: support(index, code, setup),
                proposals,
            });
        }
    }
    let callers = |candidate: &Candidate| {
        let calls_it = |other: &&Candidate| other.calls(candidate) && !candidate.calls(other);
        candidates.iter().filter(calls_it).count()
    };
    let mut ranked: Vec<(usize, Candidate)> =
        candidates.iter().map(callers).zip(candidates.clone()).collect();
    ranked.sort_by_key(|(callers, candidate)| (*callers, Reverse(candidate.support)));
    ranked.into_iter().take(MOST_CANDIDATES).map(|(_, candidate)| candidate).collect()
}

/// The student's functions that recurse or lead to one that does, but for entry points and tests.
pub fn recursive_functions(code: &Code) -> Vec<usize> {
    let is_offered = |(index, function): &(usize, &Function)| {
        let is_test = Name::of(&function.name).has("main test tests demo");
        function.file < code.own
            && !(function.is_constructor
                || is_test
                || path::is_test(&code.sources[function.file].path) && code.own > 1)
            && code.outline.recursion(Root::Function(*index)) == Recursion::Found
    };
    let functions = code.outline.functions.iter().enumerate().take(MOST_FUNCTIONS);
    functions.filter(is_offered).map(|(index, _)| index).collect()
}

/// How much the code says that this is the function which the student meant.
fn support(index: usize, code: &Code, setup: &Setup) -> (Reverse<usize>, bool, bool) {
    let function = &code.outline.functions[index];
    let mut entries = (0..code.outline.entries.len()).map(Root::Entry);
    let is_run = entries.any(|entry| code.outline.functions_reached(entry).contains(&index));
    let name = function.name.to_lowercase();
    let is_named = setup.task.keywords.iter().any(|word| name.contains(word.trim_end_matches('s')));
    (Reverse(path::staleness(&code.sources[function.file].path)), is_run, is_named || name.contains("solve"))
}

fn proposals(index: usize, code: &Code, setup: &Setup) -> Vec<Proposal> {
    let function = &code.outline.functions[index];
    let in_force = setup.task.contract(code.language);
    let mut contracts = Vec::new();
    let renamed = in_force.call.clone().map(|call| Call { names: vec![function.name.clone()], ..call });
    let renamed = Contract { call: renamed, ..in_force.clone() };
    if setup.vocabulary.answer != Shape::Value {
        for constructor in constructors(function, code) {
            contracts.extend(inferred_contracts(index, constructor, code, setup));
        }
    }
    // The order of a default call's pegs is settled by trial, which must not overrule their names.
    if setup.vocabulary.answer != Shape::Moves || !in_force.has_default_call {
        contracts.push(Contract { has_default_call: false, ..renamed });
    }

    let mut proposals: Vec<Proposal> = Vec::new();
    for contract in contracts {
        if proposals.iter().all(|known| known.contract != contract) {
            proposals.extend(Proposal::of_function(index, contract, code, setup));
        }
    }
    proposals
}

/// Each constructor of the object that a method needs. `None` is the way that takes nothing.
fn constructors(function: &Function, code: &Code) -> Vec<Option<usize>> {
    let mut found = Vec::new();
    for (index, other) in code.outline.functions.iter().enumerate() {
        let is_constructor = other.is_constructor || other.name == "new";
        if function.is_method && other.owner == function.owner && is_constructor {
            found.push(Some(index));
        }
    }
    found.truncate(MOST_CONSTRUCTORS);
    if found.is_empty() { vec![None] } else { found }
}

fn inferred_contracts(index: usize, constructor: Option<usize>, code: &Code, setup: &Setup) -> Vec<Contract> {
    let function = &code.outline.functions[index];
    let in_force = setup.task.contract(code.language);
    let mut bodies = code.reached_bodies(index);
    if let Some(constructor) = constructor {
        bodies.extend(code.reached_bodies(constructor));
    }

    let mut receivers = Vec::new();
    if let Some(constructor) = constructor {
        let constructor = &code.outline.functions[constructor];
        receivers.extend(Receiver::parameters(constructor, Target::Constructor, &bodies, code));
    }
    receivers.extend(Receiver::parameters(function, Target::Parameter, &bodies, code));
    receivers.extend(globals(index, &receivers, &bodies, code));
    let first_index = usize::from(code.language == Language::Matlab);
    let ways = match setup.vocabulary.answer {
        Shape::Moves => pegs::share_out(&receivers),
        _ => roles::share_out(&receivers, setup.vocabulary.roles, first_index),
    };

    let symbols = Symbols::find(&bodies, code);
    let mut contracts = Vec::new();
    for way in ways {
        let grid = way.iter().position(|it| matches!(it, Some(Operand::Role(Role::Grid | Role::Cells))));
        let grid = grid.map(|place| &receivers[place]);
        if grid.is_some_and(|grid| grid.target == Target::Global) && !setup.may_set_global_grid(code) {
            continue;
        }
        let Some(call) = call(function, &way, &receivers) else { continue };
        let state = way.iter().zip(&receivers).filter(|(_, receiver)| receiver.target == Target::Global);
        let state: Vec<_> =
            state.filter_map(|(it, global)| Some((global.written.to_owned(), it.clone()?))).collect();
        for cells in cells(grid, &symbols, &in_force.cells, setup) {
            contracts.push(Contract {
                call: Some(call.clone()),
                state: state.clone(),
                result: None,
                cells,
                base: first_index,
                layout: in_force.layout.clone(),
                has_default_call: false,
            });
        }
    }
    contracts
}

/// The globals and fields that the function reads, and that neither it nor its constructor sets from the case.
fn globals<'a>(
    index: usize,
    parameters: &[Receiver],
    bodies: &[&[Token]],
    code: &Code<'a>,
) -> Vec<Receiver<'a>> {
    let function = &code.outline.functions[index];
    let mut computed: Vec<&str> = Vec::new();
    for statement in bodies.iter().flat_map(|body| syntax::statements(body)) {
        let Some((target, value)) = syntax::assignment(statement) else { continue };
        let is_typed_in = code.value(value).is_some() || !syntax::typed_in_cells(value).is_empty();
        if !is_typed_in && target.iter().all(|token| token.span == 0) {
            computed.extend(target.iter().filter_map(Token::name));
        }
    }

    let mut globals: Vec<Receiver> = Vec::new();
    for variable in code.outline.variables.iter().filter(|variable| variable.file < code.own) {
        let is_in_reach = !variable.is_instance || (function.is_method && variable.owner == function.owner);
        let is_hidden = parameters.iter().chain(&globals).any(|other| other.written == variable.name);
        let is_fixed =
            variable.is_constant && variable.kind.is_some() && code.constants.contains_key(&variable.name);
        if is_in_reach && !is_hidden && !is_fixed && !computed.contains(&&*variable.name) {
            globals.extend(
                Some(Receiver::variable(variable, bodies, code)).filter(|global| global.usage.is_used),
            );
        }
    }
    globals
}

/// `None` if an argument would have to follow one that is left out.
fn call(function: &Function, way: &Sharing, receivers: &[Receiver]) -> Option<Call> {
    let operands = |target: Target| -> Option<Vec<Operand>> {
        let passed = way.iter().zip(receivers).filter(|(_, receiver)| receiver.target == target);
        let mut operands: Vec<Option<Operand>> = passed.map(|(operand, _)| operand.clone()).collect();
        while operands.last() == Some(&None) {
            operands.pop();
        }
        operands.into_iter().collect()
    };
    Some(Call {
        constructor: Some(operands(Target::Constructor)?).filter(|operands| !operands.is_empty()),
        names: vec![function.name.clone()],
        arguments: operands(Target::Parameter)?,
    })
}

fn cells(grid: Option<&Receiver>, symbols: &Symbols, in_force: &Cells, setup: &Setup) -> Vec<Cells> {
    if setup.vocabulary.cells.is_empty() {
        return vec![Cells::default()];
    }
    let is_text = match grid.map(|grid| grid.kind.leaf()) {
        Some(Type::Char | Type::Text) => Some(true),
        Some(Type::Int | Type::Unsigned | Type::Real | Type::Bool) => Some(false),
        _ => symbols.are_text(),
    };
    symbols.likeliest(setup.vocabulary.cells, in_force, is_text.unwrap_or(false))
}
