//! The cases that are files in an exercise's `fixtures/` folder.
//!
//! A case is named after its file: `fixtures/hidden/exam.in` is `exam`. Where two subfolders use one name, as
//! Kattis's `sample/1.in` and `secret/1.in` do, every name has its folders in it: `sample_1` and `secret_1`.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail};

use super::function_cases::CASES_FILE;
use super::{Compare, Exercise, Folder, read_input};
use crate::model::Case;
use crate::text;

const INPUT_ENDINGS: [&str; 4] = ["in", "txt", "csv", "xlsx"];

/// A case's input file.
pub struct Fixture<'a> {
    pub name: String,
    pub path: &'a str,
    pub bytes: &'a [u8],
    /// The path without its ending.
    stem: &'a str,
    folder: &'a Folder,
}

impl Fixture<'_> {
    /// Where its expected output is kept, or would be.
    pub fn output_path(&self) -> String {
        let [usual, kattis] = ["out", "ans"].map(|ending| format!("{}.{ending}", self.stem));
        if self.folder.get(&usual).is_none() && self.folder.get(&kattis).is_some() { kattis } else { usual }
    }

    pub fn saved_output(&self) -> Option<String> {
        self.folder.get(&self.output_path()).map(text::decode)
    }
}

fn fixtures_in(folder: &Folder) -> Vec<Fixture<'_>> {
    let mut fixtures = Vec::new();
    for (path, bytes) in folder.all().filter(|(path, _)| path.starts_with("fixtures/")) {
        let Some((stem, ending)) = path.rsplit_once('.') else { continue };
        if INPUT_ENDINGS.contains(&ending.to_lowercase().as_str()) {
            let name = stem.rsplit('/').next().unwrap_or(stem).to_owned();
            fixtures.push(Fixture { name, path, bytes, stem, folder });
        }
    }
    let names: BTreeSet<&String> = fixtures.iter().map(|fixture| &fixture.name).collect();
    if names.len() < fixtures.len() {
        for fixture in &mut fixtures {
            fixture.name = fixture.stem["fixtures/".len()..].replace('/', "_");
        }
    }
    fixtures
}

impl Exercise {
    /// The cases that are files of its own folder. A built-in's are left out where settings change its task.
    pub fn own_fixtures(&self) -> Vec<(&Case, Fixture<'_>)> {
        if self.path.is_none() && !self.has_builtin_task() {
            return Vec::new();
        }
        let mut by_name: BTreeMap<String, Fixture> =
            fixtures_in(&self.own).into_iter().map(|fixture| (fixture.name.clone(), fixture)).collect();
        self.cases.iter().filter_map(|case| Some((case, by_name.remove(&case.name)?))).collect()
    }

    /// Whether an input gets a last newline although its author has not asked for one.
    pub fn adds_newlines_unasked(&self) -> bool {
        self.kind.is_none() && self.settings.exact_input.is_none()
    }

    /// Each case in a folder's `fixtures/` and `cases.json`, and whether it has its expected output.
    pub(super) fn fixtures(
        &self,
        folder: &Folder,
        is_builtin: bool,
    ) -> Result<BTreeMap<String, (Case, bool)>> {
        let shown = |path: &str| self.path.as_deref().unwrap_or("".as_ref()).join(path).display().to_string();
        // A built-in's answers are for its own settings and its own reference.
        let is_outdated =
            is_builtin && (self.kind.is_some() || self.layers.instructors().contains_key("reference"));
        let mut cases = BTreeMap::new();
        if let Some(bytes) = folder.get(CASES_FILE) {
            cases = self.function_cases(bytes).with_context(|| shown(CASES_FILE))?;
            for (_, is_answered) in cases.values_mut() {
                *is_answered &= !is_outdated;
            }
        }
        for fixture in fixtures_in(folder) {
            let Fixture { name, path, bytes, .. } = &fixture;
            let read = || -> Result<Option<Case>> {
                let input = read_input(bytes)?;
                let stored = match self.puzzle().filter(|_| is_builtin) {
                    Some(puzzle) => puzzle.adapt(&input),
                    None => Some(self.normalize(&input)?),
                };
                stored.map(|input| self.case(name, input)).transpose()
            };
            let Some(mut case) = read().with_context(|| shown(path))? else { continue };
            case.hidden = path.to_lowercase().starts_with("fixtures/hidden/");
            let saved = fixture.saved_output().filter(|_| !is_outdated);
            let is_answered = saved.is_some() || self.compiled_reference().is_some();
            if let Some(saved) = saved {
                self.answer(&mut case, saved);
            }
            if !is_answered && self.programs.reference.is_none() && self.compare != Compare::Rules {
                bail!(
                    "{} has no expected output. Write {} beside it, or name a solution with reference = \
                     \"FILE\"",
                    shown(path),
                    fixture.output_path().rsplit('/').next().unwrap_or_default()
                );
            }
            if cases.insert(name.clone(), (case, is_answered)).is_some() {
                bail!("{}: another fixture is also called `{name}`. Rename one of them", shown(path));
            }
        }
        Ok(cases)
    }
}
