//! The settings that say how a submission is built and run: its languages, limits, form and contract.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::Draft;
use crate::contract::Instance;
use crate::exercise::contracts::ContractSources;
use crate::exercise::settings::{Flags, FormSetting, Settings, words};
use crate::exercise::{Driver, Task, fill};
use crate::model::{Form, Language, Limits};
use crate::puzzle::Puzzle;
use crate::text;

impl Draft {
    fn limits(&self, settings: &Settings) -> Result<Limits> {
        let (set, usual) = (&settings.limits, Limits::default());
        let megabytes = |key: &str, value: Option<u64>, least: f64, usual: u64| -> Result<u64> {
            self.number(&["limits", key], value.map(|value| value as f64), least..=1_048_576.0)?;
            Ok(value.unwrap_or(usual))
        };
        Ok(Limits {
            cpu_seconds: self
                .number(&["limits", "cpu_seconds"], set.cpu_seconds, 0.01..=3600.0)?
                .unwrap_or(usual.cpu_seconds),
            memory_mb: megabytes("memory_mb", set.memory_mb, 16.0, usual.memory_mb)?,
            output_mb: megabytes("output_mb", set.output_mb, 1.0, usual.output_mb)?,
            disk_mb: megabytes("disk_mb", set.disk_mb, 1.0, usual.disk_mb)?,
        })
    }

    fn languages(&self, settings: &Settings) -> Result<Vec<Language>> {
        let Some(names) = &settings.languages else { return Ok(Language::ALL.to_vec()) };
        let complain = |message: &str| self.layers.complain(&["languages"], message);
        if names.0.is_empty() {
            return Err(complain("name at least one language, or remove the line to allow all"));
        }
        let known = Language::ALL.map(Language::id);
        names
            .0
            .iter()
            .map(|name| {
                Language::named(name).ok_or_else(|| complain(&text::unknown("language", name, &known)))
            })
            .collect()
    }

    pub(super) fn task(
        &mut self,
        name: &str,
        settings: &Settings,
        puzzle: Option<&dyn Puzzle>,
        mut placeholders: Vec<(String, String)>,
    ) -> Result<Task> {
        let input_file = settings.input_file.clone().unwrap_or_else(|| "input.txt".to_owned());
        if input_file.is_empty()
            || input_file.starts_with(['.', '-'])
            || !input_file.chars().all(|c| c.is_alphanumeric() || "._- ".contains(c))
        {
            return Err(self.layers.complain(
                &["input_file"],
                "input_file is a plain file name with no folder, such as \"maze.txt\"",
            ));
        }
        placeholders.push(("input_file".into(), input_file.clone()));
        let mut functions = words(&settings.code.function).to_vec();
        if !functions
            .iter()
            .all(|name| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_'))
        {
            return Err(self
                .layers
                .complain(&["code", "function"], "give the function's name alone, such as \"findPath\""));
        }
        let mut provided = Vec::new();
        for path in words(&settings.provided) {
            provided.extend(self.program("provided", path)?);
        }
        let sources = ContractSources { settings, layers: &self.layers, puzzle, input_file: &input_file };
        let mut contracts = BTreeMap::new();
        for language in Language::ALL {
            contracts.insert(language, sources.contract(language)?);
        }
        let call = contracts[&Language::Python].call.as_ref();
        if let Some(call) = call {
            functions.clone_from(&call.names);
        }
        let drivers = self.drivers(settings, &functions);
        let has_caller = !drivers.is_empty() || !provided.is_empty();
        let form = self.form(settings, call.is_some(), has_caller, puzzle.is_some())?;
        let keywords = [name]
            .into_iter()
            .chain(self.base.as_deref())
            .chain(words(&settings.aliases).iter().map(String::as_str));
        Ok(Task {
            keywords: keywords.map(str::to_lowercase).collect::<BTreeSet<_>>().into_iter().collect(),
            languages: self.languages(settings)?,
            limits: self.limits(settings)?,
            contracts,
            others: settings.contract.others.unwrap_or_default(),
            example: Instance::Text(String::new()),
            signatures: BTreeMap::new(),
            build_flags: self.build_flags(settings)?,
            form,
            functions,
            drivers,
            provided,
            input_file,
            placeholders,
        })
    }

    /// `None` allows both forms. A caller is a driver, or a provided program that may call the function.
    fn form(
        &self,
        settings: &Settings,
        has_call: bool,
        has_caller: bool,
        is_puzzle: bool,
    ) -> Result<Option<Form>> {
        let states = |key: &str| self.layers.is_own(&["contract", key]);
        Ok(match settings.form {
            Some(FormSetting::Program) => Some(Form::Program),
            Some(FormSetting::Function) if !has_call && !has_caller => {
                return Err(self.layers.complain(
                    &["form"],
                    "say how the function is called, as in [contract] call = \"solve(n)\"",
                ));
            }
            Some(FormSetting::Function) => Some(Form::Function),
            Some(FormSetting::Auto) if has_call && !is_puzzle && settings.contract.input.is_none() => {
                let message =
                    "a whole program needs its input laid out. Add one such as contract.input = \"{n}\"";
                return Err(self.layers.complain(&["form"], message));
            }
            None if states("call") => Some(Form::Function),
            None if states("input") || states("arguments") => Some(Form::Program),
            Some(FormSetting::Auto) | None => None,
        })
    }

    fn build_flags(&self, settings: &Settings) -> Result<BTreeMap<Language, Vec<String>>> {
        let mut all = BTreeMap::new();
        for (name, flags) in &settings.build.flags {
            let unknown = || text::unknown("language", name, &Language::ALL.map(Language::id));
            let language = Language::named(name)
                .ok_or_else(|| self.layers.complain(&["build", "flags", name], &unknown()))?;
            let flags = match flags {
                Flags::Listed(flags) => flags.clone(),
                Flags::Spaced(flags) => flags.split_whitespace().map(str::to_owned).collect(),
            };
            all.insert(language, flags);
        }
        Ok(all)
    }

    fn drivers(&self, settings: &Settings, functions: &[String]) -> BTreeMap<Language, Driver> {
        let Some(function) = functions.first() else { return BTreeMap::new() };
        let driver = |language: Language| {
            let path = format!("drivers/{}.{}", language.id(), language.extensions()[0]);
            let template = text::decode(self.own.get(&path)?);
            let expects = template
                .lines()
                .find_map(|line| line.split_once("Expects:"))
                .map_or("{{function}}(…)", |(_, signature)| signature);
            let signature = fill(
                expects.trim().trim_end_matches("*/").trim_end_matches("\"\"\"").trim(),
                &[("function", function)],
            );
            Some((
                language,
                Driver {
                    template,
                    signature,
                    function_prints: settings.code.function_prints.unwrap_or(false),
                },
            ))
        };
        Language::ALL.into_iter().filter_map(driver).collect()
    }
}
