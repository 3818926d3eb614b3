//! The `[contract]` table, laid over a puzzle's default contract and held against the older settings.

use anyhow::Result;

use super::contract_check::ContractCheck;
use super::layers::Layers;
use super::settings::{FormSetting, Settings, SymbolSettings, words};
use crate::contract::{Cell, Contract, Layout, Operand, Place, Role, Shape, Stdin, Template, Vocabulary};
use crate::model::{ContractSettings, InputMode, Language};
use crate::puzzle::Puzzle;

/// All that decides an exercise's contracts.
pub struct ContractSources<'a> {
    pub settings: &'a Settings,
    pub layers: &'a Layers,
    pub puzzle: Option<&'a dyn Puzzle>,
    pub input_file: &'a str,
}

impl ContractSources<'_> {
    pub fn contract(&self, language: Language) -> Result<Contract> {
        let vocabulary = self.puzzle.map_or(Vocabulary::FUNCTION, Puzzle::vocabulary);
        let mut contract = Contract::of(&self.merged(language), vocabulary, self.older_layout()?)
            .map_err(|error| self.complain(error.key, &error.message))?;
        contract.has_default_call = self.puzzle.is_some() && self.settings.contract.call.is_none();
        self.name_function(&mut contract)?;
        self.place_result(&mut contract, vocabulary.answer)?;
        self.check_form(&contract)?;
        if let Some(puzzle) = self.puzzle {
            self.check_symbols(puzzle)?;
            let stated = &self.settings.contract;
            let is_function = stated.call.is_some() || self.settings.form == Some(FormSetting::Function);
            let contract_check = ContractCheck { contract: &contract, stated, puzzle, is_function };
            contract_check.check().map_err(|(key, message)| self.complain(key, &message))?;
        }
        Ok(contract)
    }

    fn complain(&self, key: &str, message: &str) -> anyhow::Error {
        self.layers.complain(&["contract", key], message)
    }

    /// What is stated, with the puzzle's default for the rest. A stated call brings its own state and result.
    fn merged(&self, language: Language) -> ContractSettings {
        let stated = self.settings.contract.clone();
        let mut usual = self.puzzle.map(|puzzle| puzzle.default_contract(language)).unwrap_or_default();
        if stated.call.is_some() {
            (usual.state, usual.result) = (None, None);
        }
        if let Some(cells) = &stated.cells {
            let mut merged = usual.cells.unwrap_or_default();
            merged.retain(|name, _| {
                ![Cell::Start, Cell::Finish, Cell::Path].map(Cell::name).contains(&&**name)
            });
            merged.extend(cells.clone());
            usual.cells = Some(merged);
        }
        ContractSettings {
            call: stated.call.or(usual.call),
            state: stated.state.or(usual.state),
            result: stated.result.or(usual.result),
            cells: usual.cells,
            base: stated.base.or(usual.base),
            input: stated.input.or(usual.input),
            separator: stated.separator.or(usual.separator),
            arguments: stated.arguments,
            others: stated.others,
        }
    }

    /// What the `input` setting says of a program's command line and standard input.
    fn older_layout(&self) -> Result<Layout> {
        let mut layout = Layout { file: self.input_file.to_owned(), ..Layout::default() };
        match self.settings.input.unwrap_or_default() {
            InputMode::Stdin => {}
            InputMode::FilenameOnStdin => layout.stdin = Stdin::FileName,
            InputMode::Argument => {
                let stated = self.settings.contract.arguments.as_ref();
                if stated.is_some_and(|arguments| arguments.first().is_none_or(|first| first != "{file}")) {
                    let message = "input = \"argument\" says that the first argument is the case's file, and \
                                   this says otherwise. Remove one of them";
                    return Err(self.complain("arguments", message));
                }
                layout.stdin = Stdin::Nothing;
                layout.arguments.push(Template::field(Operand::Role(Role::File)));
            }
        }
        Ok(layout)
    }

    /// `code.function` names the function of a default call, and may add other names to a stated one.
    fn name_function(&self, contract: &mut Contract) -> Result<()> {
        let Some(call) = &mut contract.call else { return Ok(()) };
        let listed = words(&self.settings.code.function);
        let is_call_own = self.layers.is_own(&["contract", "call"]);
        if !is_call_own && !listed.is_empty() {
            call.names = listed.to_vec();
        } else if self.layers.is_own(&["code", "function"]) {
            if let Some(name) = call.names.first().filter(|name| !listed.contains(name)) {
                let message =
                    format!("this calls `{name}`, but code.function names another. Remove code.function");
                return Err(self.complain("call", &message));
            }
            let others: Vec<String> =
                listed.iter().filter(|name| !call.names.contains(name)).cloned().collect();
            call.names.extend(others);
        }
        Ok(())
    }

    /// `code.function_prints` lets a function print its answer. One that returns it is right too.
    fn place_result(&self, contract: &mut Contract, answer: Shape) -> Result<()> {
        let prints =
            self.settings.code.function_prints.filter(|_| self.layers.is_own(&["code", "function_prints"]));
        let is_stated = self.settings.contract.result.is_some();
        if is_stated && prints.is_some_and(|prints| prints != (contract.result == Some(Place::Printed))) {
            return Err(
                self.complain("result", "code.function_prints says otherwise. Remove code.function_prints")
            );
        }
        if prints == Some(true) {
            contract.result.take_if(|place| *place != Place::Printed);
        } else if answer == Shape::Value {
            contract.result.get_or_insert(Place::Returned);
        }
        Ok(())
    }

    fn check_form(&self, contract: &Contract) -> Result<()> {
        if self.layers.is_own(&["contract", "call"]) && self.settings.form == Some(FormSetting::Program) {
            return Err(self
                .complain("call", "form = \"program\" says that no function is called. Remove one of them"));
        }
        let stated = &self.settings.contract;
        let of_functions = [("state", stated.state.is_some()), ("result", stated.result.is_some())];
        if let Some((key, _)) = of_functions.iter().find(|(_, is_set)| *is_set && contract.call.is_none()) {
            return Err(
                self.complain(key, &format!("`{key}` needs a call. Add one, such as call = \"solve(n)\""))
            );
        }
        if stated.input.is_some() && self.puzzle.is_none() && contract.call.is_none() {
            let message = "this exercise's fixtures are its input as they stand. Remove the line";
            return Err(self.complain("input", message));
        }
        Ok(())
    }

    /// `puzzle.symbols` is the older way to give a maze's cells.
    fn check_symbols(&self, puzzle: &dyn Puzzle) -> Result<()> {
        let Some(symbols) = &self.settings.puzzle.symbols else { return Ok(()) };
        let usual = puzzle.default_contract(Language::Python).cells.unwrap_or_default();
        for (name, value) in self.settings.contract.cells.iter().flatten() {
            let is_given = match symbols {
                SymbolSettings::Named(named) => named.contains_key(name),
                _ => name != Cell::Path.name(),
            };
            if is_given
                && usual.get(name).is_some_and(|symbol| symbol.value().plain() != value.value().plain())
            {
                let message =
                    format!("puzzle.symbols gives another symbol for {name}. Remove puzzle.symbols");
                return Err(self.complain("cells", &message));
            }
        }
        Ok(())
    }
}
