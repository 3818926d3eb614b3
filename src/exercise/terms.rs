//! A contract in sentences for students, as the statement and the starters' comments give it.

use super::Exercise;
use crate::contract::{Cell, Contract, Declared, Layout, Operand, Place, Role, Shape, Signature, Stdin};
use crate::model::{Case, Language, Value};
use crate::text;

impl Exercise {
    /// What a whole program is given and must print, a sentence each.
    pub(super) fn program_terms(&self, contract: &Contract) -> Vec<String> {
        let layout = &contract.layout;
        let file = &layout.file;
        let mut terms = vec![match layout.stdin {
            Stdin::Case => {
                format!("A program reads one case, from standard input or from the file `{file}`.")
            }
            Stdin::Nothing => format!("A program reads one case, from the file `{file}`."),
            Stdin::FileName => {
                format!("A program reads the name of the case's file, `{file}`, from standard input.")
            }
        }];
        if !layout.arguments.is_empty() {
            let arguments = layout.arguments.iter().flat_map(|argument| argument.described());
            terms.push(format!("Its command line has {}.", text::list(arguments, "and")));
        }
        terms.extend(input_terms(layout));
        terms.extend(cell_meanings(contract).map(|meanings| format!("{meanings}.")));
        terms.extend(base_term(contract, layout.operands()));
        terms.extend(self.answer_term(contract, &Place::Printed, ""));
        if self.cases.iter().any(Case::should_raise) {
            terms.push(
                "If the input allows no answer, raise an error or exit with a status other than 0."
                    .to_owned(),
            );
        }
        terms
    }

    /// What a function is given and must do, a sentence each.
    pub(super) fn function_terms(&self, language: Language) -> Vec<String> {
        let contract = self.task.contract(language);
        let Some(signature) = self.signature(language) else { return Vec::new() };
        let mut terms = value_terms(&signature, language);
        if let Some(meanings) = cell_meanings(contract) {
            let sort = if contract.cells.are_text() { "a character" } else { "a number" };
            terms.push(format!("Each cell is {sort}: {meanings}."));
        }
        terms.extend(base_term(contract, contract.function_operands()));
        let changed = signature.changes.as_ref().map_or("", |changed| &changed.name);
        terms.extend(self.answer_term(contract, &contract.stated_or_usual_place(self.shape()), changed));
        if self.cases.iter().any(Case::should_raise) {
            terms.push("If the arguments allow no answer, raise an error of any kind.".to_owned());
        }
        terms
    }

    /// How MATLAB's contract differs from that of `other`, by which the statement is written.
    pub(super) fn matlab_terms(&self, other: Language) -> Option<String> {
        let (matlab, usual) = (self.task.contract(Language::Matlab), self.task.contract(other));
        let signature = self.signature(Language::Matlab)?;
        let mut terms = Vec::new();
        if matlab.base != usual.base && base_term(matlab, matlab.function_operands()).is_some() {
            terms.push(format!("rows and columns count from {}", matlab.base));
        }
        if let Some(changed) = signature.changes.filter(|changed| signature.parameters.contains(changed)) {
            terms.push(format!("the function also returns `{}`", changed.name));
        }
        (!terms.is_empty()).then(|| format!("In MATLAB, {}.", text::list(terms, "and")))
    }

    /// `changed` is the name of the value in which a function leaves its answer.
    fn answer_term(&self, contract: &Contract, place: &Place, changed: &str) -> Option<String> {
        let path_cell = contract.cells.get(Cell::Path).map(shown_cell);
        let mark = path_cell.clone().unwrap_or_else(|| "a symbol of your own".to_owned());
        let has_answer = match contract.cells.get(Cell::Blank) {
            Some(_) => "the grid can be completed",
            None => "there is a path",
        };
        Some(match (self.shape(), place) {
            (Shape::Value, Place::Changed(_)) => format!("Leave the answer in `{changed}`."),
            (Shape::Value, Place::Printed) if contract.result == Some(Place::Printed) => {
                "Print the answer.".to_owned()
            }
            (Shape::Value, _) => return None,
            (Shape::YesOrNo, Place::Printed) => format!("Print `Yes` if {has_answer}, and `No` if not."),
            (Shape::YesOrNo, _) => format!("Return whether {has_answer}."),
            (Shape::Count, Place::Printed) => "Print the number of blobs.".to_owned(),
            (Shape::Count, _) => "Return the number of blobs.".to_owned(),
            (Shape::Moves, Place::Printed) => self.filled("Print the moves, one a line: `{{example_move}}`."),
            (Shape::Moves, Place::Returned) => "Return the moves as a list of (from, to).".to_owned(),
            (Shape::Moves, _) => format!("Add each move to `{changed}`, as (from, to) or (disk, from, to)."),
            (Shape::Path, Place::Printed) => format!(
                "Print the maze with {mark} on the path, or the path's cells as (row, column). If there is \
                 no path, print `No path`."
            ),
            (Shape::Path, Place::Returned) => {
                "Return the path as a list of (row, column), and an empty list if there is none.".to_owned()
            }
            (Shape::Path, Place::Changed(operand)) => {
                let how = match operand.role() {
                    Some(Role::List) => format!("Put the path's cells in `{changed}`, as (row, column)"),
                    Some(Role::Visited) => format!("Leave just the path's cells true in `{changed}`"),
                    Some(Role::Blank) => {
                        let mark = path_cell.unwrap_or_else(|| "1".to_owned());
                        format!("Set just the path's cells of `{changed}` to {mark}")
                    }
                    _ => {
                        format!("Mark the path in `{changed}` with {mark} (a dead end may have another mark)")
                    }
                };
                format!("{how}, and return whether {has_answer}.")
            }
            (Shape::Grid, Place::Printed) => {
                "Print the completed grid. If it cannot be completed, print `No solution`.".to_owned()
            }
            (Shape::Grid, Place::Returned) => {
                "Return the completed grid, or an empty one if there is none.".to_owned()
            }
            (Shape::Grid, _) => format!("Fill in `{changed}`, and return whether {has_answer}."),
        })
    }
}

/// What is on each line of a program's input.
fn input_terms(layout: &Layout) -> Vec<String> {
    let between = match layout.separator.as_str() {
        "\n" => "one cell a line, row by row".to_owned(),
        "" => "one row a line, with nothing between the cells".to_owned(),
        " " => "one row a line, with a space between the cells".to_owned(),
        other => format!("one row a line, with `{other}` between the cells"),
    };
    let lines = layout.input.iter().flat_map(|template| template.described()).collect::<Vec<_>>();
    let mut terms = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        terms.push(match (index, line == Role::Grid.meaning()) {
            (0, true) => format!("The grid has {between}."),
            (_, true) => format!("Then comes the grid, {between}."),
            (0, false) if lines.len() == 1 => format!("The input is {line}."),
            (0, false) => format!("The first line has {line}."),
            (_, false) => format!("The next line has {line}."),
        });
    }
    terms
}

/// What each parameter and variable holds, unless its name says so.
fn value_terms(signature: &Signature, language: Language) -> Vec<String> {
    let (mut meanings, mut literals) = (Vec::new(), Vec::new());
    for Declared { name, operand, .. } in signature.declared() {
        match operand {
            Operand::Role(Role::Grid) if ["grid", "maze"].contains(&name.to_lowercase().as_str()) => {}
            Operand::Role(role) => meanings.push(format!("`{name}` is {}", role.meaning())),
            Operand::Literal(value) => literals.push(format!("`{name}` is {}", value.shown(language))),
            Operand::Argument(..) | Operand::Length(_) => {}
        }
    }
    let mut terms = Vec::new();
    if !signature.state.is_empty() {
        let names = text::list(signature.state.iter().map(|it| format!("`{}`", it.name)), "and");
        let verb = if signature.state.len() == 1 { "is" } else { "are" };
        terms.push(format!("{names} {verb} set before the call."));
    }
    terms.extend((!meanings.is_empty()).then(|| format!("{}.", text::list(meanings, "and"))));
    terms.extend(
        (!literals.is_empty()).then(|| format!("In the first call {}.", text::list(literals, "and"))),
    );
    terms
}

fn cell_meanings(contract: &Contract) -> Option<String> {
    let meaning = |(cell, value): (&Cell, &Value)| {
        let what = match cell {
            Cell::Wall => "a wall",
            Cell::Open => "open",
            Cell::Start => "the start",
            Cell::Finish => "the finish",
            Cell::Filled => "filled",
            Cell::Empty => "empty",
            Cell::Blank => "a blank",
            Cell::Path | Cell::Digit(_) => return None,
        };
        Some(format!("{} is {what}", shown_cell(value)))
    };
    let meanings: Vec<String> = contract.cells.0.iter().filter_map(meaning).collect();
    (!meanings.is_empty()).then(|| text::list(meanings, "and"))
}

fn shown_cell(value: &Value) -> String {
    if value.plain() == " " { "a space".to_owned() } else { format!("`{}`", value.plain()) }
}

fn base_term<'a>(contract: &Contract, mut operands: impl Iterator<Item = &'a Operand>) -> Option<String> {
    let positions = [Role::StartRow, Role::EndRow, Role::Start, Role::End];
    let has_position = operands.any(|operand| operand.role().is_some_and(|role| positions.contains(&role)));
    has_position.then(|| format!("Rows and columns count from {}.", contract.base))
}
