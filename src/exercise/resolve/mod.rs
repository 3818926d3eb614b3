//! From an exercise's files and settings to an `Exercise`.

mod task;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;

use super::folder::{Folder, builtin_names};
use super::layers::{Layer, Layers};
use super::settings::{Compare, RecursionSetting, Settings, WAIVABLE_CHECKS, words};
use super::{CodeRules, Credit, Exercise, Programs, PuzzleKind, rubric};
use crate::model::FileBytes;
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
}

fn builtin_layer(name: &str) -> Result<Layer> {
    Ok(Layer::of_file::<Settings>(&format!("the built-in {name}"), Folder::builtin_settings(name))?.0)
}
