//! Small departures from the contract in force, for code that was rightly chosen and still fails.
//!
//! `count_blobs(grid)` has the name and the shape that the exercise asks for, so its call stands. But it
//! compares cells with `"1"`, so the same call is proposed with the cells as text.

use super::cells::Symbols;
use super::code::Code;
use super::reading::Reading;
use super::receiver::Receiver;
use super::{Alternatives, Failure, Proposal, Setup, layouts, pegs};
use crate::contract::{Contract, Role, Shape, Stdin, Target};
use crate::model::Value;
use crate::source::Root;

const OTHER_CELLS: &str = "it seems to expect other cells than this exercise's";

/// Whether a Hanoi function counts down another parameter than its first, as `hanoi(a, b, c, n)` does. It
/// then has only as many parameters as the built-in call, and not its shape.
pub fn takes_disks_elsewhere(index: usize, code: &Code, setup: &Setup) -> bool {
    if !is_built_in_hanoi(code, setup) {
        return false;
    }
    let bodies = code.reached_bodies(index);
    let parameters = Receiver::parameters(&code.outline.functions[index], Target::Parameter, &bodies, code);
    parameters.iter().position(|parameter| parameter.usage.is_stepped).is_some_and(|place| place > 0)
}

/// Whether a Hanoi function moves the disks of global piles, which the built-in call does not set.
pub fn needs_global_towers(index: usize, code: &Code, setup: &Setup) -> bool {
    if !is_built_in_hanoi(code, setup) {
        return false;
    }
    let bodies = code.reached_bodies(index);
    let parameters = &code.outline.functions[index].parameters;
    let mut globals =
        code.outline.variables.iter().filter(|it| parameters.iter().all(|own| own.name != it.name));
    globals.any(|variable| pegs::is_towers(&Receiver::variable(variable, &bodies, code)))
}

fn is_built_in_hanoi(code: &Code, setup: &Setup) -> bool {
    setup.vocabulary.answer == Shape::Moves && setup.task.contract(code.language).has_default_call
}

/// The call stands. Only where the answer is left may vary, and under a built-in call the form of a cell.
pub fn of_function(index: usize, code: &Code, setup: &Setup) -> Option<Alternatives> {
    let function = &code.outline.functions[index];
    let in_force = setup.task.contract(code.language);
    if setup.vocabulary.answer == Shape::Value {
        return None;
    }
    let bodies = code.reached_bodies(index);
    let parameters = Receiver::parameters(function, Target::Parameter, &bodies, code);
    if in_force.has_default_call
        && setup.vocabulary.answer == Shape::Moves
        && parameters.iter().any(pegs::is_pile)
    {
        let reason =
            format!("`{}` seems to take pegs that hold the disks, and not their names", function.name);
        return Some(Alternatives::Beyond(reason));
    }

    let mut contracts = Vec::new();
    if in_force.result.is_some() {
        contracts.push(Contract { result: None, ..in_force.clone() });
    }
    let symbols = Symbols::find(&bodies, code);
    let has_cells = in_force.has_default_call && !in_force.cells.0.is_empty();
    let is_foreign = has_cells && symbols.are_foreign_to(&in_force.cells);
    let as_text = symbols.are_text().unwrap_or(in_force.cells.are_text());
    if has_cells && as_text != in_force.cells.are_text() {
        let mut cells = in_force.cells.clone();
        for value in cells.0.values_mut() {
            let number = value.plain().parse::<i64>().ok().filter(|_| !as_text);
            *value = number.map_or(Value::text(value.plain()), Value::int);
        }
        contracts.extend((cells != in_force.cells).then(|| Contract { cells, ..in_force.clone() }));
    }

    let mut proposals = Vec::new();
    for contract in contracts {
        proposals.extend(Proposal::of_function(index, contract, code, setup));
    }
    let doubt = is_foreign.then(|| OTHER_CELLS.to_owned());
    (is_foreign || !proposals.is_empty()).then_some(Alternatives::Variants { proposals, doubt })
}

/// Only the layout of a program's input is varied, since its fault may lie in its entry point.
pub fn of_program(entry: usize, failure: Failure, code: &Code, setup: &Setup) -> Option<Alternatives> {
    let root = Root::Entry(entry);
    let in_force = setup.task.contract(code.language);
    let files = code.needed_files(root);
    let mut reading = Reading::of(&code.outline.entries[entry], &files);
    reading.files.retain(|file| *file != in_force.layout.file);
    let symbols = Symbols::find(&files, code);

    let is_hanoi = setup.vocabulary.answer == Shape::Moves;
    let states_size = in_force.layout.operands().any(|operand| operand.role() == Some(Role::Rows));
    let wants_size = reading.reads_size && !is_hanoi && !states_size;
    let wants_arguments = reading.reads_arguments && in_force.layout.arguments.is_empty();
    let wants_file_name = reading.asks_for_file && in_force.layout.stdin != Stdin::FileName;
    let doubts = [
        (reading.has_menu, "it seems to start with a menu, which takes the case for a choice"),
        (reading.reads_count, "it seems to read a number of cases first, which a case does not have"),
        (wants_size, "it seems to read a size first, which a case does not have"),
        (is_hanoi && reading.reads_several_values(), "it seems to read more than the number of disks"),
        (wants_arguments, "it seems to want a command line"),
        (!reading.files.is_empty() || wants_file_name, "it seems to read a file of its own"),
        (!is_hanoi && symbols.are_foreign_to(&in_force.cells), OTHER_CELLS),
        (failure == Failure::RejectsInput, "it stops while it reads, so it may expect other input"),
    ];
    let doubt = doubts.into_iter().find(|(holds, _)| *holds).map(|(_, doubt)| doubt.to_owned());
    if setup.vocabulary.answer == Shape::Value || (doubt.is_none() && failure == Failure::PassesSome) {
        return None;
    }
    let proposals = layouts::proposals(root, &reading, &symbols, code, setup);
    Some(Alternatives::Variants { proposals, doubt })
}
