//! How a whole program may want its input laid out, from what it reads.
//!
//! `scanf("%d %d", &rows, &cols)` reads a size that no case of ours states. So the layouts with a size line
//! before the grid are proposed, and if none works a person must look.

use super::cells::Symbols;
use super::code::Code;
use super::names::Axis;
use super::reading::Reading;
use super::{Proposal, Setup};
use crate::contract::{Cell, Cells, Contract, Layout, Operand, Role, Shape, Stdin, Template};
use crate::source::Root;

const MOST_PROPOSALS: usize = 64;
/// How far down the list a contract goes if it cannot carry every case.
const LACKS_A_PROMISE: usize = 4;

/// The likeliest first. The layout in force is not among them.
pub fn proposals(
    root: Root,
    reading: &Reading,
    symbols: &Symbols,
    code: &Code,
    setup: &Setup,
) -> Vec<Proposal> {
    let in_force = setup.task.contract(code.language);
    let all_cells = cells(reading, symbols, in_force, setup);
    let states_start = in_force.layout.operands().any(|operand| operand.role() == Some(Role::StartRow));
    let mut ranked: Vec<(usize, Contract)> = Vec::new();
    for (rank, layout) in layouts(reading, in_force, setup) {
        let has_start = layout.operands().any(|operand| operand.role() == Some(Role::StartRow));
        let mut bases = vec![in_force.base];
        bases.extend((has_start && !states_start).then_some(1 - in_force.base));
        for (cells_rank, cells) in all_cells.iter().enumerate() {
            let marks_the_ends = cells.get(Cell::Start).is_some() && cells.get(Cell::Finish).is_some();
            if has_start && marks_the_ends && !states_start && !reading.reads_positions {
                continue;
            }
            for (base_rank, &base) in bases.iter().enumerate() {
                let (cells, layout) = (cells.clone(), layout.clone());
                let contract = Contract { cells, base, layout, ..in_force.clone() };
                let is_whole = setup.missing_program_promises(&contract).is_empty();
                let rank = rank + cells_rank + base_rank + if is_whole { 0 } else { LACKS_A_PROMISE };
                ranked.push((rank, contract));
            }
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);

    let mut proposals: Vec<Proposal> = Vec::new();
    for (_, contract) in ranked {
        let is_new = contract != *in_force && proposals.iter().all(|known| known.contract != contract);
        if is_new && proposals.len() < MOST_PROPOSALS {
            let lacks = setup.missing_program_promises(&contract);
            proposals.push(Proposal { root, contract, binding: None, lacks });
        }
    }
    proposals
}

/// A program that reads a size was written for another course, so its cells may be too.
fn cells(reading: &Reading, symbols: &Symbols, in_force: &Contract, setup: &Setup) -> Vec<Cells> {
    let is_foreign = !in_force.cells.0.is_empty() && symbols.are_foreign_to(&in_force.cells);
    let mut cells = Vec::new();
    if !is_foreign {
        cells.push(in_force.cells.clone());
    }
    if is_foreign || (reading.reads_size && !in_force.cells.0.is_empty()) {
        let as_text = symbols.are_text() == Some(true);
        cells.extend(symbols.likeliest(setup.vocabulary.cells, &in_force.cells, as_text).into_iter().take(2));
    }
    cells
}

/// Each with its rank: how far down the lists its input, its separator and its source are, all told.
fn layouts(reading: &Reading, in_force: &Contract, setup: &Setup) -> Vec<(usize, Layout)> {
    let mut inputs = Vec::new();
    for text in input_texts(reading, setup) {
        let text = if reading.reads_count { format!("1\n{text}") } else { text };
        inputs.extend(template(&text, setup).filter(|input| keeps_order(input, &in_force.layout)));
    }
    let place = if reading.reads_size || reading.reads_count { inputs.len() } else { 0 };
    inputs.splice(place..place, in_force.layout.input.clone());
    inputs.dedup();

    let mut separators = vec![in_force.layout.separator.as_str()];
    if setup.vocabulary.answer != Shape::Moves {
        separators.splice(..0, reading.separators.iter().copied());
        separators.extend([" ", "", "\n"].into_iter().filter(|other| *other != in_force.layout.separator));
    }

    let mut layouts = Vec::new();
    for (source_rank, source) in sources(reading, &in_force.layout, setup).into_iter().enumerate() {
        // A size that is on the command line is not in the file as well.
        let is_size = |operand: &Operand| operand.role() == Some(Role::Rows);
        let is_told_size = source.arguments.iter().flat_map(Template::operands).any(is_size);
        let is_stated = |input: &Template| in_force.layout.input.as_ref() == Some(input);
        let fits = |input: &&Template| !is_told_size || is_stated(input) || !input.operands().any(is_size);
        for (input_rank, input) in inputs.iter().filter(fits).enumerate() {
            for (separator_rank, separator) in separators.iter().enumerate() {
                let (input, separator) = (Some(input.clone()), (*separator).to_owned());
                let layout = Layout { input, separator, ..source.clone() };
                if shows_rows(&layout, setup) {
                    layouts.push((source_rank + input_rank + separator_rank, layout));
                }
            }
        }
    }
    layouts
}

/// With one cell a line and no size, a grid would be a column, and so another case. Every Sudoku has one
/// size.
fn shows_rows(layout: &Layout, setup: &Setup) -> bool {
    layout.separator != "\n"
        || setup.vocabulary.answer == Shape::Grid
        || layout.operands().any(|operand| operand.role() == Some(Role::Rows))
}

/// The places in which the program may look for its case.
fn sources(reading: &Reading, in_force: &Layout, setup: &Setup) -> Vec<Layout> {
    let mut sources = Vec::new();
    if reading.reads_arguments {
        for line in command_lines(setup) {
            let arguments: Option<Vec<Template>> =
                line.split(' ').map(|word| template(word, setup)).collect();
            sources.extend(arguments.map(|arguments| Layout {
                arguments,
                stdin: Stdin::Case,
                ..in_force.clone()
            }));
        }
    }
    for file in reading.files.iter().take(2) {
        sources.push(Layout { file: file.clone(), ..in_force.clone() });
    }
    if reading.asks_for_file {
        sources.push(Layout { stdin: Stdin::FileName, ..in_force.clone() });
    }
    sources.push(in_force.clone());
    sources
}

/// `None` if it names a value that this puzzle lacks.
fn template(text: &str, setup: &Setup) -> Option<Template> {
    let role = |word: &str| setup.vocabulary.roles.iter().find(|role| role.name() == word).copied();
    Template::parse(text, |word| role(word).map(Operand::Role).ok_or_else(String::new)).ok()
}

fn input_texts(reading: &Reading, setup: &Setup) -> Vec<String> {
    if setup.vocabulary.answer == Shape::Moves {
        let with_pegs = ["{n}\n{from}\n{via}\n{to}", "{n}\n{from}\n{to}\n{via}", "{n}\n{from}\n{to}"];
        let others = with_pegs.into_iter().filter(|_| reading.reads_several_values());
        return std::iter::once("{n}").chain(others).map(String::from).collect();
    }
    // Code that names its sizes and then mixes them up is wrong, so the names decide the order.
    let sizes: &[&str] = match (setup.vocabulary.answer, reading.first_axis()) {
        _ if !reading.reads_size => &[""],
        (Shape::Grid, _) => &["{rows}\n", "{rows} {cols}\n"],
        (_, Some(Axis::Row)) => &["{rows} {cols}\n", "{rows}\n{cols}\n", "{rows}\n"],
        (_, Some(Axis::Column)) => &["{cols} {rows}\n", "{cols}\n{rows}\n"],
        _ => &["{rows} {cols}\n", "{rows}\n{cols}\n", "{rows}\n", "{cols} {rows}\n"],
    };
    let ends = "{start_row} {start_col}\n{end_row} {end_col}";
    let mut texts = Vec::new();
    for size in sizes {
        // Among a list of numbers, the ends of a maze need have no names.
        if reading.reads_positions || (reading.reads_size && setup.has_ends_anywhere()) {
            texts.extend([format!("{size}{ends}\n{{grid}}"), format!("{size}{{grid}}\n{ends}")]);
        }
        texts.push(format!("{size}{{grid}}"));
    }
    if setup.vocabulary.answer == Shape::Grid {
        texts.push("{cells}".to_owned());
    }
    texts
}

fn command_lines(setup: &Setup) -> &'static [&'static str] {
    match setup.vocabulary.answer {
        Shape::Moves => &["{n}", "{n} {from} {via} {to}", "{n} {from} {to} {via}"],
        _ => {
            &["{file}", "{file} {rows} {cols}", "{rows} {cols} {file}", "{file} {rows} {cols} {connectivity}"]
        }
    }
}

/// Whether the values that both have come in the same order.
fn keeps_order(template: &Template, in_force: &Layout) -> bool {
    let stated: Vec<&Operand> = in_force.input.iter().flat_map(Template::operands).collect();
    let places: Vec<usize> =
        template.operands().filter_map(|it| stated.iter().position(|one| *one == it)).collect();
    places.is_sorted()
}
