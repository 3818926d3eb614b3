//! From an exercise's files and settings to an `Exercise`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;

use super::contracts::ContractSources;
use super::folder::{Folder, builtin_names};
use super::layers::{Layer, Layers};
use super::settings::{Compare, Flags, FormSetting, RecursionSetting, Settings, WAIVABLE_CHECKS, words};
use super::{CodeRules, Credit, Driver, Exercise, Programs, PuzzleKind, Task, fill, rubric};
use crate::contract::Instance;
use crate::model::{FileBytes, Form, Language, Limits};
use crate::puzzle::Puzzle;
use crate::reading::Wordings;
use crate::{source, text};

/// The built-in that goes by this name or alias, in any letter case.
pub fn builtin_called(typed: &str) -> Option<String> {
    let typed = typed.to_lowercase();
    let has_alias = |name: &str| {
        let settings: Settings = toml::from_str(&Folder::builtin_settings(name)).unwrap_or_default();
        words(&settings.aliases).iter().any(|alias| alias.to_lowercase() == typed)
    };
    let names = builtin_names();
    names.iter().find(|name| **name == typed).or_else(|| names.iter().find(|name| has_alias(name))).cloned()
}

/// An exercise's files, before flags are applied.
pub struct Draft {
    pub base: Option<String>,
    path: Option<std::path::PathBuf>,
    own: Folder,
    inherited: Folder,
    layers: Layers,
}

impl Draft {
    pub fn builtin(name: &str) -> Result<Self> {
        let layers = Layers { builtin: Some(builtin_layer(name)?), own: Vec::new() };
        Ok(Self {
            base: Some(name.to_owned()),
            path: None,
            own: Folder::builtin(name),
            inherited: Folder::default(),
            layers,
        })
    }

    pub fn at(path: &Path) -> Result<Self> {
        let file = path.join("exercise.toml");
        let (layer, settings) = Layer::of_file::<Settings>(
            &file.display().to_string(),
            text::decode(&crate::files::read(&file)?),
        )?;
        let base = settings
            .extends
            .map(|typed| {
                builtin_called(&typed).ok_or_else(|| {
                    layer
                        .complain(&["extends"], &text::unknown("built-in exercise", &typed, &builtin_names()))
                })
            })
            .transpose()?;
        let inherited = base.as_deref().map(Folder::builtin).unwrap_or_default();
        let layers = Layers { builtin: base.as_deref().map(builtin_layer).transpose()?, own: vec![layer] };
        Ok(Self { base, path: Some(path.to_owned()), own: Folder::read(path)?, inherited, layers })
    }

    pub fn resolve(mut self, flags: Vec<Layer>, seed: Option<String>) -> Result<Exercise> {
        self.layers.own.extend(flags);
        let settings: Settings = self.layers.merged().try_into()?;
        let kind = settings.puzzle.resolve(self.base.as_deref(), &self.layers)?;
        self.check_test_suite(&settings, kind.is_some())?;
        let name = self.name(&settings)?;
        let title = settings.title.clone().unwrap_or_else(|| name.clone());
        let mut program =
            |key: &str, path: &Option<String>| path.as_ref().map(|path| self.program(key, path)).transpose();
        let programs = Programs {
            reference: program("reference", &settings.reference)?,
            generator: program("generator", &settings.generator)?,
            checker: program("checker", &settings.checker)?,
        };
        let has_rules = kind.is_some() || programs.checker.is_some();
        let compare = settings.compare.unwrap_or(if has_rules { Compare::Rules } else { Compare::Tokens });
        if compare == Compare::Rules && !has_rules {
            return Err(self.layers.complain(
                &["compare"],
                "this exercise has no rules to judge by. Add a \
                `checker`, or use \"tokens\", \"exact\" or \"numbers\"",
            ));
        }
        let mut placeholders: Vec<_> = kind
            .iter()
            .flat_map(|kind| kind.puzzle().placeholders())
            .map(|(key, value)| (key.to_owned(), value))
            .collect();
        placeholders.push(("title".into(), title.clone()));
        let mut exercise = Exercise {
            points: self.number(&["points"], settings.points, 0.01..=1e6)?.unwrap_or(100.0),
            tolerance: self.number(&["tolerance"], settings.tolerance, 0.0..=1e6)?,
            task: self.task(&name, &settings, kind.as_ref().map(PuzzleKind::puzzle), placeholders)?,
            code: self.code(&settings)?,
            credit: Credit::new(&settings, &self.layers)?,
            rubric: rubric::criteria(&settings, &self.layers)?,
            name,
            title,
            compare,
            kind,
            programs,
            cases: Vec::new(),
            unanswered: BTreeSet::new(),
            all_or_nothing: settings
                .groups
                .iter()
                .filter(|(_, group)| group.all_or_nothing)
                .map(|(name, _)| name.clone())
                .collect(),
            hints: settings.mistakes.clone(),
            wordings: Wordings::new(&settings.wordings),
            base: self.base,
            path: self.path,
            own: self.own,
            inherited: self.inherited,
            layers: self.layers,
            settings,
            seed,
        };
        if exercise.states_a_contract() && !exercise.task.usual_contract().tells_size() {
            exercise.kind.iter_mut().for_each(PuzzleKind::hold_to_exact_size);
        }
        exercise.load_cases()?;
        Ok(exercise)
    }

    fn check_test_suite(&self, settings: &Settings, is_puzzle: bool) -> Result<()> {
        self.number(&["hidden_cases"], settings.hidden_cases.map(|count| count as f64), 0.0..=500.0)?;
        if is_puzzle && settings.exact_input == Some(true) {
            let message =
                "a puzzle's input is laid out by its contract. Remove this line, and see contract.input";
            return Err(self.layers.complain(&["exact_input"], message));
        }
        match words(&settings.verify.waive).iter().find(|check| !WAIVABLE_CHECKS.contains(&check.as_str())) {
            Some(check) => {
                let message = text::unknown("check to waive", check, &WAIVABLE_CHECKS);
                Err(self.layers.complain(&["verify", "waive"], &message))
            }
            None => Ok(()),
        }
    }

    fn name(&self, settings: &Settings) -> Result<String> {
        let folder = self
            .path
            .as_ref()
            .and_then(|path| Some(path.canonicalize().ok()?.file_name()?.to_string_lossy().into_owned()));
        let name = settings.name.clone().or(folder).or(self.base.clone()).unwrap_or_default();
        if name.trim_matches(['.', ' ']).is_empty()
            || name.contains(['/', '\\'])
            || name.contains(char::is_control)
        {
            return Err(self
                .layers
                .complain(&["name"], "give the exercise a plain name, such as name = \"hw8\""));
        }
        Ok(name)
    }

    fn number(
        &self,
        key: &[&str],
        value: Option<f64>,
        range: std::ops::RangeInclusive<f64>,
    ) -> Result<Option<f64>> {
        match value {
            Some(value) if !range.contains(&value) => Err(self.layers.complain(
                key,
                &format!("{} must be from {} to {}", key.join("."), range.start(), range.end()),
            )),
            _ => Ok(value),
        }
    }

    /// The file or folder that the setting `key` names.
    fn program(&mut self, key: &str, path: &str) -> Result<Vec<FileBytes>> {
        let path = path.trim_start_matches("./");
        if let Some(root) = &self.path {
            self.own.read_part(root, path)?;
        }
        let found = [&self.own, &self.inherited]
            .into_iter()
            .map(|folder| folder.program(path))
            .find(|files| !files.is_empty());
        found.ok_or_else(|| {
            self.layers.complain(
                &[key],
                &format!("there is no `{path}` in the exercise's folder. Put it there, beside exercise.toml"),
            )
        })
    }

    fn code(&self, settings: &Settings) -> Result<CodeRules> {
        let forbid: Vec<String> =
            words(&settings.code.forbid).iter().map(|word| word.to_lowercase()).collect();
        if let Some(word) = forbid.iter().find(|word| !source::CONSTRUCTS.contains(&word.as_str())) {
            return Err(self
                .layers
                .complain(&["code", "forbid"], &text::unknown("construct", word, source::CONSTRUCTS)));
        }
        Ok(CodeRules {
            needs_recursion: settings.code.recursion != Some(RecursionSetting::Optional),
            cap: self.number(&["code", "cap"], settings.code.cap, 0.0..=1.0)?.unwrap_or(0.5),
            forbid,
            forbid_calls: self.library_names("forbid_calls", words(&settings.code.forbid_calls))?,
            forbid_imports: self.library_names("forbid_imports", words(&settings.code.forbid_imports))?,
        })
    }

    fn library_names(&self, key: &str, names: &[String]) -> Result<Vec<String>> {
        match names.iter().find(|name| name.contains(' ') || !name.contains(char::is_alphabetic)) {
            Some(name) => {
                let message =
                    format!("`{name}` is not a name. Give each name alone, as in [\"sorted\", \"heapq\"]");
                Err(self.layers.complain(&["code", key], &message))
            }
            None => Ok(names.to_vec()),
        }
    }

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

    fn task(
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
        let states_call = self.layers.is_own(&["contract", "call"]);
        let drivers = self.drivers(settings, &functions);
        let form = match settings.form {
            Some(FormSetting::Program) => Some(Form::Program),
            // With no driver of ours, a function is called by the course's own program.
            Some(FormSetting::Function) if call.is_none() && drivers.is_empty() && provided.is_empty() => {
                return Err(self.layers.complain(
                    &["form"],
                    "say how the function is called, as in [contract] call = \"solve(n)\"",
                ));
            }
            Some(FormSetting::Function) => Some(Form::Function),
            Some(FormSetting::Auto)
                if call.is_some() && puzzle.is_none() && settings.contract.input.is_none() =>
            {
                let message =
                    "a whole program needs its input laid out. Add one such as contract.input = \"{n}\"";
                return Err(self.layers.complain(&["form"], message));
            }
            None if states_call => Some(Form::Function),
            None if ["input", "arguments"].iter().any(|key| self.layers.is_own(&["contract", key])) => {
                Some(Form::Program)
            }
            Some(FormSetting::Auto) | None => None,
        };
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

fn builtin_layer(name: &str) -> Result<Layer> {
    Ok(Layer::of_file::<Settings>(&format!("the built-in {name}"), Folder::builtin_settings(name))?.0)
}
