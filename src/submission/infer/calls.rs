//! The contracts under which one function could be called.

use std::collections::BTreeSet;

use super::cells::Symbols;
use super::code::Code;
use super::receiver::Receiver;
use super::roles::Sharing;
use super::{Proposal, Setup, pegs, roles, syntax};
use crate::contract::{Call, Cells, Contract, Operand, Role, Shape, Target, Type};
use crate::model::Language;
use crate::source::{Function, Token};

const MOST_CONSTRUCTORS: usize = 3;
const MOST_GLOBALS: usize = 20;

/// The likeliest first.
pub fn proposals(index: usize, code: &Code, setup: &Setup) -> Vec<Proposal> {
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
    // A constructor that takes nothing sets nothing from the case: it only makes room for it.
    let is_given_nothing = constructor.is_some_and(|it| code.outline.functions[it].parameters.is_empty());
    let setters = if is_given_nothing { code.reached_bodies(index) } else { bodies.clone() };
    let is_hanoi = setup.vocabulary.answer == Shape::Moves;
    receivers.extend(globals(index, &receivers, &bodies, &setters, is_hanoi, code));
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

/// The globals and fields that `bodies` read, and that none of `setters` works out.
fn globals<'a>(
    index: usize,
    parameters: &[Receiver],
    bodies: &[&[Token]],
    setters: &[&[Token]],
    is_hanoi: bool,
    code: &Code<'a>,
) -> Vec<Receiver<'a>> {
    let function = &code.outline.functions[index];
    let mut computed: Vec<&str> = Vec::new();
    for statement in setters.iter().flat_map(|body| syntax::statements(body)) {
        let Some((target, value)) = syntax::assignment(statement) else { continue };
        let is_typed_in = code.value(value).is_some() || !syntax::typed_in_cells(value).is_empty();
        if !is_typed_in && target.iter().all(|token| token.span == 0) {
            computed.extend(target.iter().filter_map(Token::name));
        }
    }

    let named: BTreeSet<&str> = bodies.iter().copied().flatten().filter_map(Token::name).collect();
    let mut globals: Vec<Receiver> = Vec::new();
    for variable in code.outline.variables.iter().filter(|variable| variable.file < code.own) {
        let is_in_reach = !variable.is_instance || (function.is_method && variable.owner == function.owner);
        let is_hidden = parameters.iter().chain(&globals).any(|other| other.written == variable.name);
        let is_fixed =
            variable.is_constant && variable.kind.is_some() && code.constants.contains_key(&variable.name);
        let is_read = named.contains(&*variable.name) && !computed.contains(&&*variable.name);
        if is_in_reach && is_read && !is_hidden && !is_fixed && globals.len() < MOST_GLOBALS {
            let global = Receiver::variable(variable, bodies, code);
            // To replace piles that the code never sets up rightly would mend its fault.
            let is_bad_piles = is_hanoi && pegs::is_towers(&global) && !pegs::stacks_a_pile(code);
            globals.extend((!is_bad_piles).then_some(global));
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
