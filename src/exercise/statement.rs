//! The statement that a student is given: the author's text, and then what the settings make of it.

use super::{Compare, Exercise, fill};
use crate::contract::{Cell, Contract, Operand, Place, Role, Shape, Stdin};
use crate::model::{Case, Expected, Form, InputMode, Language};
use crate::text;

impl Exercise {
    /// Markdown.
    pub fn statement(&self) -> String {
        let written = self.own.get("statement.md").or(self.inherited.get("statement.md"));
        let written = written.map_or_else(|| "# {{title}}\n".to_owned(), text::decode);
        let promises = self.puzzle().map(|puzzle| puzzle.promises().sentences().join(" "));
        let sections = [
            self.filled(&written).trim_end().to_owned(),
            promises.unwrap_or_default(),
            self.example(),
            self.what_to_hand_in(),
            self.marks(),
        ];
        sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n\n") + "\n"
    }

    /// Fills placeholders, and keeps a line that ends in `{{when:MODE}}` only under that `input` setting.
    pub(super) fn filled(&self, template: &str) -> String {
        let mode = match self.settings.input.unwrap_or_default() {
            InputMode::Stdin => "stdin}}",
            InputMode::Argument => "argument}}",
            InputMode::FilenameOnStdin => "filename-on-stdin}}",
        };
        let keep = |line: &str| match line.split_once("{{when:") {
            Some((kept, rest)) => rest.starts_with(mode).then(|| format!("{}\n", kept.trim_end())),
            None => Some(line.to_owned()),
        };
        let mut values = self.task.placeholders.clone();
        values.extend(self.task.functions.first().map(|name| ("function".to_owned(), name.clone())));
        fill(&template.split_inclusive('\n').filter_map(keep).collect::<String>(), &values)
    }

    fn example(&self) -> String {
        let is_short = |text: &str| text.lines().count() <= 12 && text.lines().all(|line| line.len() <= 100);
        let is_showable = |case: &&Case| {
            !case.hidden && !case.empty_answer && is_short(&case.input) && is_short(&case.expected)
        };
        // The very smallest cases show too little.
        let Some(case) = self.cases.iter().filter(is_showable).take(3).last() else { return String::new() };
        let (contract, instance) = (self.task.usual_contract(), self.instance(case));
        if self.task.form != Some(Form::Function) || contract.call.is_none() {
            let input = contract.program_input(&instance);
            let command = match contract.layout.has_fixed_arguments() {
                true => String::new(),
                false => format!("Command line:\n\n    {}\n\n", input.arguments.join(" ")),
            };
            let (input, answer) = (indented(&input.text), indented(&self.printed_answer(case)));
            return format!("## Example\n\n{command}Input:\n\n{input}\n\nA right answer:\n\n{answer}");
        }

        let language = self.task.languages[0];
        let call = contract.example_call(&instance, language);
        if let Some(Expected::Returns(value)) = case.call.as_ref().and_then(|call| call.expected.as_ref()) {
            return format!("## Example\n\n`{call}` gives `{}`.", value.shown(language));
        }
        let grid =
            contract.grid_text(&instance).map(|grid| format!(" with this grid:\n\n{}", indented(&grid)));
        let answer = indented(&self.printed_answer(case));
        format!(
            "## Example\n\nThe call `{call}`{}\n\nA right answer:\n\n{answer}",
            grid.unwrap_or(".".to_owned())
        )
    }

    fn what_to_hand_in(&self) -> String {
        let task = &self.task;
        let languages = text::list(task.languages.iter().map(|language| language.title()), "or");
        let mut parts = vec![format!("## What to hand in\n\nWrite it in {languages}.")];
        if task.form != Some(Form::Function) {
            parts.push(self.program_terms(task.usual_contract()).join(" "));
            parts.push(self.comparison().to_owned());
        }

        let callable = || task.languages.iter().filter(|language| task.signatures.contains_key(language));
        if task.form != Some(Form::Program) && callable().next().is_some() {
            let lead = if task.form.is_some() { "Write" } else { "You may instead write" };
            let item =
                |language: &Language| format!("- {}: `{}`", language.title(), task.signatures[language]);
            let items = callable().map(item).collect::<Vec<_>>().join("\n");
            parts
                .push(format!("{lead} only this function, which the grader calls for each case:\n\n{items}"));
            if let Some(&language) = callable().find(|language| !task.drivers.contains_key(language)) {
                parts.push(self.function_terms(language).join(" "));
                if language != Language::Matlab && task.languages.contains(&Language::Matlab) {
                    parts.extend(self.matlab_terms(language));
                }
            }
        }
        if !task.provided.is_empty() {
            let names = text::list(task.provided.iter().map(|file| format!("`{}`", file.path)), "and");
            parts.push(format!(
                "The course provides {names}. The grader uses its own copy, so changes to yours do not count."
            ));
        }
        parts.join("\n\n")
    }

    fn comparison(&self) -> &'static str {
        match self.compare {
            Compare::Rules if self.programs.checker.is_some() => "Any right answer passes.",
            Compare::Rules => {
                "Any right answer passes. Prompts, titles and other text around it are ignored."
            }
            Compare::Numbers => {
                "Print the answer in the same place in every case. Words around it are ignored."
            }
            Compare::Tokens => {
                "Print the same words as the example and nothing else, not even a prompt. Spacing does not matter."
            }
            Compare::Exact => {
                "Print exactly what the example shows and nothing else, not even a prompt. Spacing matters."
            }
        }
    }

    /// What a whole program is given and must print, a sentence each.
    pub(super) fn program_terms(&self, contract: &Contract) -> Vec<String> {
        let layout = &contract.layout;
        let file = &layout.file;
        let mut terms = vec![match layout.stdin {
            Stdin::Case => {
                format!("A program gets one case on standard input, and the same text in `{file}`.")
            }
            Stdin::Nothing => format!("A program gets one case in the file `{file}`."),
            Stdin::FileName => {
                format!(
                    "A program gets one case in the file `{file}`, whose name it reads from standard input."
                )
            }
        }];
        if !layout.arguments.is_empty() {
            let arguments: Vec<String> =
                layout.arguments.iter().map(|argument| argument.described()).collect();
            terms.push(format!("Its command line has {}.", text::list(arguments, "and")));
        }
        if let Some(template) = &layout.input {
            terms.push(format!("The input is {}.", template.described()));
        }
        if layout.operands().any(|operand| operand.role().is_some_and(Role::is_grid)) {
            terms.push(match layout.separator.as_str() {
                "" => "The grid has one row a line, with nothing between the cells.".to_owned(),
                "\n" => "The grid has one cell a line, row by row.".to_owned(),
                " " => "The grid has one row a line, with a space between the cells.".to_owned(),
                other => format!("The grid has one row a line, with `{other}` between the cells."),
            });
        }
        terms.extend(cell_terms(contract, false));
        terms.extend(base_term(contract, layout.operands()));
        terms.extend(self.answer_term(contract, &Place::Printed));
        terms
    }

    /// What a function is given and must do, a sentence each.
    pub(super) fn function_terms(&self, language: Language) -> Vec<String> {
        let contract = self.task.contract(language);
        let mut terms = Vec::new();
        if let Some(signature) = self.signature(language) {
            let declared =
                signature.constructor.iter().flatten().chain(&signature.state).chain(&signature.parameters);
            let meaning = |it: &crate::contract::Declared| match &it.operand {
                Operand::Role(role) => Some(format!("`{}` is {}", it.name, role.meaning())),
                Operand::Literal(value) => Some(format!("`{}` starts as {}", it.name, value.shown(language))),
                _ => None,
            };
            let meanings: Vec<String> = declared.filter_map(meaning).collect();
            terms.extend((!meanings.is_empty()).then(|| format!("{}.", text::list(meanings, "and"))));
        }
        terms.extend(cell_terms(contract, true));
        terms.extend(base_term(contract, contract.function_operands()));
        let place = contract.result.clone().unwrap_or_else(|| contract.usual_place(self.shape()));
        terms.extend(self.answer_term(contract, &place));
        if self
            .cases
            .iter()
            .any(|case| case.call.as_ref().is_some_and(|call| call.expected == Some(Expected::Raises)))
        {
            terms.push("Where there is no answer, raise an error of any kind.".to_owned());
        }
        terms
    }

    /// How MATLAB's contract differs from that of `other`, by which the statement is written.
    fn matlab_terms(&self, other: Language) -> Option<String> {
        let (matlab, usual) = (self.task.contract(Language::Matlab), self.task.contract(other));
        let mut terms = Vec::new();
        if matlab.base != usual.base && base_term(matlab, matlab.function_operands()).is_some() {
            terms.push(format!("rows and columns count from {}", matlab.base));
        }
        if self
            .signature(Language::Matlab)
            .is_some_and(|it| it.changes.is_some_and(|changed| it.parameters.contains(&changed)))
        {
            terms.push("the function also returns the value that it changes".to_owned());
        }
        (!terms.is_empty()).then(|| format!("In MATLAB {}.", text::list(terms, "and")))
    }

    fn answer_term(&self, contract: &Contract, place: &Place) -> Option<String> {
        let mark = contract
            .cells
            .get(Cell::Path)
            .map_or("a symbol of your own".to_owned(), |it| format!("`{}`", it.plain()));
        let role = match place {
            Place::Changed(operand) => operand.role(),
            _ => None,
        };
        Some(match (self.shape(), place) {
            (Shape::Value, Place::Changed(operand)) => format!("Leave the answer in `{operand}`."),
            (Shape::Value, _) => return None,
            (Shape::YesOrNo, Place::Printed) => "Print `Yes` or `No`.".to_owned(),
            (Shape::YesOrNo, _) => "Return true or false.".to_owned(),
            (Shape::Count, Place::Printed) => "Print the number.".to_owned(),
            (Shape::Count, _) => "Return the number.".to_owned(),
            (Shape::Moves, Place::Printed) => self.filled("Print the moves, one a line: `{{example_move}}`."),
            (Shape::Moves, Place::Returned) => "Return the moves as a list of (from, to).".to_owned(),
            (Shape::Moves, _) => "Add each move to the list, as (from, to) or (disk, from, to).".to_owned(),
            (Shape::Path, Place::Printed) => format!(
                "Print the maze with {mark} on the path, or the path's cells as (row, column). If there is no \
                 path, print `No path`."
            ),
            (Shape::Path, Place::Returned) => {
                "Return the path as a list of (row, column), and an empty list if there is none.".to_owned()
            }
            (Shape::Path, _) => {
                let how = match role {
                    Some(Role::List) => "Put the path's cells in the list, as (row, column)".to_owned(),
                    Some(Role::Visited) => "Leave just the path's cells true".to_owned(),
                    Some(Role::Blank) => "Set just the path's cells of the second grid to 1".to_owned(),
                    _ => format!("Mark the path with {mark} (cells that you gave up may have another mark)"),
                };
                format!("{how}, and return whether there is a path.")
            }
            (Shape::Grid, Place::Printed) => {
                "Print the completed grid. If it cannot be completed, print `No solution`.".to_owned()
            }
            (Shape::Grid, Place::Returned) => {
                "Return the completed grid, or an empty one if there is none.".to_owned()
            }
            (Shape::Grid, _) => "Fill in the grid, and return whether it could be completed.".to_owned(),
        })
    }

    fn marks(&self) -> String {
        let hidden = self.cases.iter().filter(|case| case.hidden).count();
        let hidden = if hidden > 0 { format!(", {hidden} of them hidden") } else { String::new() };
        let cap = text::marks(self.points * self.code.cap);
        let mut rules = vec![format!(
            "{} points over {}{hidden}.",
            text::marks(self.points),
            text::count(self.cases.len(), "case")
        )];
        if !self.all_or_nothing.is_empty() {
            rules.push(format!("All or nothing: {}.", text::list(&self.all_or_nothing, "and")));
        }
        if self.code.needs_recursion {
            rules.push(format!("Use recursion. Without it you can earn at most {cap} points."));
        }
        if !self.code.forbid.is_empty() {
            let words = text::list(self.code.forbid.iter().map(|word| format!("`{word}`")), "or");
            rules.push(format!(
                "Do not use {words} inside a recursive function. With it you can earn at most {cap} points."
            ));
        }
        let limits = self.task.limits;
        rules.push(format!(
            "Each case may use {} s of CPU time (more in slower languages) and {} MB of memory.",
            text::marks(limits.cpu_seconds),
            limits.memory_mb
        ));
        format!("## Marks\n\n- {}", rules.join("\n- "))
    }
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}

/// `with_type` tells `1` from `"1"`, as a function must.
fn cell_terms(contract: &Contract, with_type: bool) -> Option<String> {
    let meaning = |(cell, value): (&Cell, &crate::model::Value)| {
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
        let value = if value.plain() == " " { "a space".to_owned() } else { format!("`{}`", value.plain()) };
        Some(format!("{value} is {what}"))
    };
    let meanings: Vec<String> = contract.cells.0.iter().filter_map(meaning).collect();
    let lead = match (with_type, contract.cells.are_text()) {
        (false, _) => "In it,",
        (true, true) => "A cell is a character:",
        (true, false) => "A cell is a number:",
    };
    (!meanings.is_empty()).then(|| format!("{lead} {}.", text::list(meanings, "and")))
}

fn base_term<'a>(contract: &Contract, mut operands: impl Iterator<Item = &'a Operand>) -> Option<String> {
    let positions = [Role::StartRow, Role::EndRow, Role::Start, Role::End];
    let has_position = operands.any(|operand| operand.role().is_some_and(|role| positions.contains(&role)));
    has_position.then(|| format!("Rows and columns count from {}.", contract.base))
}
