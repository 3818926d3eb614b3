//! From a contract as it is written to a `Contract`, and back. Each error says how to mend it.

use std::collections::BTreeMap;

use super::answer::Shape;
use super::call::{Call, literal};
use super::cells::{Cell, Cells};
use super::layout::{Layout, Template};
use super::operand::{Operand, Role};
use super::terms::{Contract, Place};
use crate::model::{ContractSettings, Form, Scalar, Value};
use crate::text;

/// The words that an exercise's contract may use.
#[derive(Debug, Clone, Copy)]
pub struct Vocabulary {
    pub roles: &'static [Role],
    pub cells: &'static [Cell],
    pub answer: Shape,
}

/// A setting that cannot stand, by its key under `[contract]`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SettingError {
    pub key: &'static str,
    pub message: String,
}

impl Vocabulary {
    /// For an exercise that is none of the puzzles. Its call names its own arguments.
    pub const FUNCTION: Self = Self { roles: &[Role::File], cells: &[], answer: Shape::Value };
}

/// Says what a word in a setting stands for.
struct Words {
    vocabulary: Vocabulary,
    /// A function exercise's arguments, in the order in which they were first named.
    arguments: Vec<String>,
}

impl Words {
    /// A word of the call or the state, where a function exercise may name a new argument.
    fn define(&mut self, word: &str) -> Result<Operand, String> {
        let is_name = is_name(word);
        let is_new = literal(word).is_none() && !self.arguments.iter().any(|known| known == word);
        if self.vocabulary.answer == Shape::Value && is_name && is_new {
            self.arguments.push(word.to_owned());
        }
        if !is_name && literal(word).is_none() {
            return Err(format!("`{word}` is not a value. Write one name or literal, with no type"));
        }
        let advice = "Write what the function is given, not what it calls it, and put text in quotes";
        self.find(word).map_err(|message| match message.ends_with('?') {
            true => message,
            false => format!("{message}. {advice}"),
        })
    }

    fn find(&self, word: &str) -> Result<Operand, String> {
        if let Some(index) = self.arguments.iter().position(|known| known == word) {
            return Ok(Operand::Argument(index, word.to_owned()));
        }
        if let Some(role) = self.vocabulary.roles.iter().find(|role| role.name() == word) {
            return Ok(Operand::Role(*role));
        }
        let roles = self.vocabulary.roles.iter().map(|role| role.name());
        let known: Vec<&str> = self.arguments.iter().map(String::as_str).chain(roles).collect();
        literal(word).map(Operand::Literal).ok_or_else(|| text::unknown("value", word, &known))
    }
}

impl Contract {
    /// `layout` gives what other settings say of a program's input: its file, and where that is named.
    pub fn of(
        settings: &ContractSettings,
        vocabulary: Vocabulary,
        layout: Layout,
    ) -> Result<Self, SettingError> {
        let at = |key: &'static str| move |message: String| SettingError { key, message };
        let mut words = Words { vocabulary, arguments: Vec::new() };

        let call = settings.call.as_ref().map(|call| Call::parse(call, |word| words.define(word)));
        let call = call.transpose().map_err(at("call"))?;
        let mut state = Vec::new();
        for (name, value) in settings.state.iter().flatten() {
            if !is_name(name.trim_start_matches(['#', '$'])) {
                let message =
                    format!("`{name}` is not a variable. Give its name alone, as in maze = \"grid\"");
                return Err(at("state")(message));
            }
            let operand = match value {
                Scalar::Text(word) => words.define(word).map_err(at("state"))?,
                other => Operand::Literal(other.value()),
            };
            state.push((name.clone(), operand));
        }

        let template = |text: &String| Template::parse(text, |word| words.find(word));
        let arguments = settings.arguments.as_ref().map(|list| list.iter().map(template).collect());
        for (key, text) in [("input", &settings.input), ("separator", &settings.separator)] {
            if text.as_ref().is_some_and(|text| text.contains("\\n")) {
                return Err(at(key)("\\n ends a line only between double quotes. Use those".to_owned()));
            }
        }
        let layout = Layout {
            input: settings.input.as_ref().map(template).transpose().map_err(at("input"))?,
            separator: settings.separator.clone().unwrap_or_default(),
            arguments: arguments.transpose().map_err(at("arguments"))?.unwrap_or(layout.arguments),
            ..layout
        };
        let base = match settings.base.unwrap_or(0) {
            base @ (0 | 1) => usize::from(base),
            _ => return Err(at("base")("base is 0 or 1: the number of the first row".to_owned())),
        };
        let cells = read_cells(settings.cells.as_ref(), vocabulary).map_err(at("cells"))?;

        let mut contract = Self { call, state, result: None, cells, base, layout, has_default_call: false };
        let result = settings.result.as_ref().map(|word| contract.read_result(word));
        contract.result = result.transpose().map_err(at("result"))?;
        Ok(contract)
    }

    fn read_result(&self, word: &str) -> Result<Place, String> {
        // A variable's name will do for the value that it holds.
        let variable = self.state.iter().find(|(name, operand)| name == word && operand.can_change());
        let changed = self.function_operands().filter(|operand| operand.can_change());
        let mut places = vec![Place::Returned, Place::Printed];
        places.extend(changed.cloned().map(Place::Changed));
        places.dedup();
        let names: Vec<String> = places.iter().map(|place| format!("\"{place}\"")).collect();
        let named = places.into_iter().find(|place| place.to_string() == word);
        named.or(variable.map(|(_, operand)| Place::Changed(operand.clone()))).ok_or_else(|| {
            format!("the call has no `{word}` to leave its answer in. Use {}", text::list(names, "or"))
        })
    }

    /// The keys that matter to a submission of this form, as they would be written.
    pub fn settings(&self, form: Form) -> ContractSettings {
        let cells = self.cells.0.iter().map(|(cell, value)| (cell.name().to_owned(), Scalar::of(value)));
        let has_cells = !self.cells.0.is_empty();
        let mut settings = ContractSettings {
            cells: has_cells.then(|| cells.collect()),
            base: has_cells.then_some(self.base as u8),
            ..ContractSettings::default()
        };
        if form == Form::Function {
            let state =
                self.state.iter().map(|(name, operand)| (name.clone(), Scalar::Text(operand.to_string())));
            settings.call = self.call.as_ref().map(Call::to_string);
            settings.state = (!self.state.is_empty()).then(|| state.collect());
            settings.result = self.result.as_ref().map(Place::to_string);
        } else {
            let Layout { input, separator, arguments, .. } = &self.layout;
            settings.input = input.as_ref().map(Template::to_string);
            settings.separator = has_cells.then(|| separator.clone());
            settings.arguments =
                (!arguments.is_empty()).then(|| arguments.iter().map(Template::to_string).collect());
        }
        settings
    }
}

fn is_name(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || c == '_')
}

fn read_cells(written: Option<&BTreeMap<String, Scalar>>, vocabulary: Vocabulary) -> Result<Cells, String> {
    let mut cells = Cells::default();
    for (name, value) in written.into_iter().flatten() {
        let names: Vec<&str> = vocabulary.cells.iter().map(|cell| cell.name()).collect();
        let Some(&cell) = vocabulary.cells.iter().find(|cell| cell.name() == name) else {
            let has_no_cells = "this exercise has no grid, and so no cells. Remove the line";
            return Err(if names.is_empty() {
                has_no_cells.to_owned()
            } else {
                text::unknown("cell", name, &names)
            });
        };
        cells.0.insert(cell, value.value());
    }

    let all: Vec<(&Cell, &Value)> = cells.0.iter().collect();
    for (index, &(cell, value)) in all.iter().enumerate() {
        let name = cell.name();
        if value.as_text() == Some("") {
            return Err(format!("{name} is empty. Give it a character, such as \" \" for a space"));
        }
        if value.as_text().is_some_and(|text| text.contains(char::is_control)) {
            return Err(format!("{name} holds a line end or a tab. Use a character that can be seen"));
        }
        // A second grid may show the path with the number that an open cell has in the first.
        let may_repeat = |other: Cell| *cell == Cell::Path && other != Cell::Wall;
        let mut earlier = all[..index].iter();
        if let Some((twin, _)) = earlier.find(|(other, same)| *same == value && !may_repeat(**other)) {
            let twin = twin.name();
            return Err(format!("{value} stands for both {twin} and {name}. Give each its own value"));
        }
    }
    let is_digit = |blank: &Value| blank.plain().parse().is_ok_and(|digit: u8| (1..=9).contains(&digit));
    if cells.get(Cell::Blank).is_some_and(is_digit) {
        return Err("a blank cannot be one of the digits 1 to 9. Use 0, -1 or \".\"".to_owned());
    }
    Ok(cells)
}
