//! Telling the student how their code was run, and what the course had asked for.

use crate::contract::{Cell, Cells, Contract, Operand, Role, Stdin};
use crate::exercise::Task;
use crate::language::{Program, signature};
use crate::model::{Form, Language};
use crate::text::list;

pub const WRAPS: &str = "the code is written for a site that makes a release build, and here it stops when \
                         it counts below zero, which such a build allows";

/// For a note beside the mark.
pub fn how_it_was_run(program: &Program, task: &Task) -> String {
    let (used, stated) = (&program.contract.layout.file, &task.contract(program.language).layout.file);
    let file = if used == stated { String::new() } else { format!(" The case was also put in {used}.") };
    let asked = what_was_asked(program, task).map(|asked| format!(" {asked}")).unwrap_or_default();
    let usual = &task.contract(program.language).cells;
    format!("Your code was {}.{file}{asked}", way(&program.contract, program.form(), program.language, usual))
}

pub fn what_was_asked(program: &Program, task: &Task) -> Option<String> {
    let asked = match program.form() {
        Form::Function => format!("`{}`", signature::expected(task, program.language)?),
        Form::Program => format!("a program that reads {}", input(task.contract(program.language))),
    };
    Some(format!("The exercise asks for {asked}."))
}

/// Why a program that fails under an inferred contract gets no mark. `lacks` are the promises that it needs.
pub fn why_in_doubt(program: &Program, lacks: &[String]) -> String {
    let tried = format!(
        "the code is not written as the exercise asks, so it was {}",
        way(&program.contract, program.form(), program.language, &Cells::default())
    );
    match lacks {
        [] => format!("{tried}. It then fails, and the grader cannot tell whose fault that is"),
        _ => format!(
            "{tried}. It cannot take every case in that way, unless the exercise sets {}",
            list(lacks, "and")
        ),
    }
}

/// `called as …, with …`, or `given …`. The cells are left unsaid if they are the `usual` ones.
pub fn way(contract: &Contract, form: Form, language: Language, usual: &Cells) -> String {
    let mut details = Vec::new();
    let way = match (form, &contract.call) {
        (Form::Function, Some(call)) => {
            let set = |(name, operand): &(String, Operand)| {
                format!("`{name}` set to {}", operand.role().map_or("a value of the case", Role::meaning))
            };
            details.extend(contract.state.iter().map(set));
            format!("called as `{call}`")
        }
        _ => format!("given {}", input(contract)),
    };
    if contract.cells.0.iter().any(|(cell, value)| usual.get(*cell) != Some(value)) {
        for (cell, value) in contract.cells.0.iter().filter(|(cell, _)| **cell != Cell::Path) {
            details.push(format!("{} for {}", value.shown(language), cell.name()));
        }
    }
    if details.is_empty() { way } else { format!("{way}, with {}", list(details, "and")) }
}

fn input(contract: &Contract) -> String {
    let layout = &contract.layout;
    let mut input = match &layout.input {
        Some(template) => template.described().join(", then "),
        None => "the case".to_owned(),
    };
    input += match layout.separator.as_str() {
        _ if contract.cells.0.is_empty() => "",
        "" => " (its cells side by side)",
        "\n" => " (one cell a line)",
        "," => " (its cells parted by commas)",
        _ => " (its cells parted by spaces)",
    };
    if layout.stdin == Stdin::FileName {
        input += " in a file whose name it reads";
    }
    if !layout.arguments.is_empty() {
        let words: Vec<String> = layout.arguments.iter().map(ToString::to_string).collect();
        input += &format!(" and the command line `{}`", words.join(" "));
    }
    input
}
