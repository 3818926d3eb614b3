//! An exercise's cases: fixtures, generated ones, and what the settings say of each.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail};

use super::function_cases::CASES_FILE;
use super::{Compare, Exercise, Folder};
use crate::contract::Instance;
use crate::model::{Case, Expected, FunctionCase, Language};
use crate::puzzle::{Puzzle, SeededRng};
use crate::{sheet, text};

/// Fixed, so that a student's generated cases are the instructor's.
const DEFAULT_SEED: &str = "gradewright";

const INPUT_ENDINGS: [&str; 4] = ["in", "txt", "csv", "xlsx"];

/// The one group of an exercise that is all or nothing as a whole.
const EVERYTHING: &str = "all cases";

/// A file's text, whatever saved it. A workbook becomes comma-separated text.
pub fn read_input(bytes: &[u8]) -> Result<String> {
    Ok(match sheet::workbook_rows(bytes) {
        Some(rows) => rows?.iter().map(|row| row.join(",") + "\n").collect(),
        None => text::decode(bytes),
    })
}

/// If `path` is a case's input: the path without its ending, and the case's name.
fn fixture(path: &str) -> Option<(&str, &str)> {
    let (stem, ending) = path.rsplit_once('.')?;
    let is_input = path.starts_with("fixtures/") && INPUT_ENDINGS.contains(&ending.to_lowercase().as_str());
    is_input.then(|| (stem, stem.rsplit('/').next().unwrap_or(stem)))
}

/// Whether `name` fits a pattern in which `*` stands for any text. No sign stands for one character.
fn fits(pattern: &str, name: &str) -> bool {
    wildmatch::WildMatchPattern::<'*', '\0'>::new(pattern).matches(name)
}

/// A seed, and the cases that come from it.
pub struct Seeding {
    pub seed: String,
    prefix: &'static str,
    hidden: bool,
}

impl Exercise {
    /// An input in the stored form. A puzzle's may also be as the course's programs read it, size line and all.
    pub fn normalize(&self, input: &str) -> Result<String> {
        let Some(puzzle) = self.puzzle() else {
            let is_whole =
                input.is_empty() || input.ends_with('\n') || self.settings.exact_input == Some(true);
            return Ok(if is_whole { input.to_owned() } else { format!("{input}\n") });
        };
        let contract = self.task.usual_contract();
        let as_read = match &self.task.example {
            _ if !self.states_a_contract() => None,
            Instance::Tower { pegs, .. } => {
                contract.read_disks(input).map(|disks| Instance::Tower { disks, pegs: pegs.clone() })
            }
            _ => contract.read_grid(input).map(Instance::Grid),
        };
        // A grid in the stored form may look like a course's input too, but lacks what that must have.
        let stored = match as_read.map(|instance| puzzle.stored(&instance)) {
            Some(Ok(stored)) => puzzle.normalize(&stored),
            Some(Err(cause)) => puzzle.normalize(input).map_err(|_| cause),
            None => puzzle.normalize(input),
        };
        stored.map_err(|cause| anyhow!(cause))
    }

    /// A case's input as a fixture: as the course's programs read it, unless that would lose a part of it.
    pub(super) fn fixture_text(&self, case: &Case) -> String {
        let as_read = self.task.usual_contract().program_input(&self.instance(case)).text;
        if self.normalize(&as_read).is_ok_and(|stored| stored == case.input) {
            as_read
        } else {
            case.input.clone()
        }
    }

    /// The reference's output, in the course's cells where it is a grid.
    pub fn printed_answer(&self, case: &Case) -> String {
        let contract = self.task.usual_contract();
        match self.compiled_reference() {
            Some(puzzle) if self.states_a_contract() => puzzle.worded_answer(&case.input, contract),
            _ => case.expected.clone(),
        }
    }

    /// The puzzle, unless the author's own reference replaces its answers.
    pub fn compiled_reference(&self) -> Option<&dyn Puzzle> {
        self.puzzle().filter(|_| self.programs.reference.is_none())
    }

    /// A public case of weight 1. Its `expected` is empty if only the author's reference can supply it.
    pub fn case(&self, name: &str, input: String) -> Result<Case> {
        let mut expected = Bounded(Vec::new(), (self.task.limits.output_mb << 20) as usize);
        if let Some(puzzle) = self.compiled_reference() {
            let advice = "its answer is longer than a program may print. Use a smaller input, or raise limits.output_mb";
            puzzle.solve(&input, &mut expected).map_err(|_| anyhow!(advice))?;
        }
        let mut case = Case::new(name, input);
        if self.is_function_exercise() {
            case.call = Some(FunctionCase { arguments: self.read_arguments(&case.input)?, expected: None });
            return Ok(case);
        }
        self.answer(&mut case, text::decode(&expected.0));
        Ok(case)
    }

    /// Gives a case its expected output.
    pub fn answer(&self, case: &mut Case, expected: String) {
        let said = expected.trim().to_lowercase();
        let is_nothing = ["", "0", "none"].contains(&said.as_str()) || said.starts_with("no ");
        case.empty_answer = self.puzzle().map_or(is_nothing, |puzzle| puzzle.has_empty_answer(&case.input));
        if let Some(call) = &mut case.call {
            let expected = Expected::of_output(&expected);
            case.empty_answer = expected.is_empty();
            call.expected = Some(expected);
        }
        case.expected = expected;
    }

    /// Where the expected output of one of its own fixtures is kept.
    pub fn output_file(&self, case: &str) -> Option<String> {
        let has_own_outputs = self.path.is_some() || self.has_builtin_task();
        let stem = self
            .own
            .all()
            .filter_map(|(path, _)| fixture(path))
            .find(|(_, name)| *name == case && has_own_outputs)?
            .0;
        let kattis = format!("{stem}.ans");
        Some(if self.own.get(&kattis).is_some() { kattis } else { format!("{stem}.out") })
    }

    /// `--seed` replaces the fixed seed; the `seed` setting adds to it.
    pub fn seedings(&self) -> Vec<Seeding> {
        let usual = match &self.seed {
            Some(seed) => {
                Some(Seeding { seed: seed.clone(), prefix: "random", hidden: seed != DEFAULT_SEED })
            }
            None => (self.settings.builtin_cases != Some(false)).then(|| Seeding {
                seed: DEFAULT_SEED.to_owned(),
                prefix: "random",
                hidden: false,
            }),
        };
        let secret = self.settings.seed.iter().map(|seed| Seeding {
            seed: format!("secret {seed}"),
            prefix: "secret",
            hidden: true,
        });
        usual.into_iter().chain(secret).collect()
    }

    pub(super) fn load_cases(&mut self) -> Result<()> {
        let mut cases = BTreeMap::new();
        if let Some(puzzle) = self.puzzle() {
            self.task.example = puzzle.instance(&puzzle.generate(&mut SeededRng::new(DEFAULT_SEED))[0]);
        }
        let (builtin, instructors) = self.folders();
        if self.settings.builtin_cases != Some(false) {
            cases.extend(self.fixtures(builtin, true)?);
        }
        if let Some(folder) = instructors {
            cases.extend(self.fixtures(folder, false)?);
        }
        self.unanswered =
            cases.iter().filter(|(_, (_, answered))| !answered).map(|(name, _)| name.clone()).collect();
        self.cases = cases.into_values().map(|(case, _)| case).collect();
        if self.programs.generator.is_some() {
            // Only `grading` can run the generator. It calls `add_generated`.
            return Ok(());
        }
        let generate = |seeding: &Seeding| {
            self.puzzle()
                .map(|puzzle| puzzle.generate(&mut SeededRng::new(&seeding.seed)))
                .unwrap_or_default()
        };
        let generated = self.seedings().into_iter().map(|seeding| (generate(&seeding), seeding)).collect();
        self.add_generated(generated)
    }

    /// Adds the inputs made from each seed, then puts all cases in order and applies the settings to them.
    pub fn add_generated(&mut self, generated: Vec<(Vec<String>, Seeding)>) -> Result<()> {
        for (inputs, seeding) in generated {
            for (index, input) in inputs.into_iter().enumerate() {
                let name = format!("{}-{}", seeding.prefix, index + 1);
                if self.cases.iter().all(|case| case.name != name) {
                    self.cases.push(Case { hidden: seeding.hidden, ..self.case(&name, input)? });
                    self.unanswered.extend(self.compiled_reference().is_none().then_some(name));
                }
            }
        }
        let mut cases = std::mem::take(&mut self.cases);
        let size = |case: &Case| {
            self.puzzle().map_or(case.input.len() + case.expected.len(), |puzzle| puzzle.size(&case.input))
        };
        cases.sort_by_cached_key(|case| (size(case), case.name.clone()));
        self.cases = self.arrange(cases)?;
        self.unanswered.retain(|name| self.cases.iter().any(|case| case.name == *name));
        if self.settings.all_or_nothing == Some(true) {
            self.cases.iter_mut().for_each(|case| case.group = Some(EVERYTHING.to_owned()));
            self.all_or_nothing = [EVERYTHING.to_owned()].into();
        }
        // Hidden cases go last, so that their place tells nothing of their size.
        self.cases.sort_by_key(|case| case.hidden);
        self.describe_function();
        Ok(())
    }

    /// Completes the task with what only the cases can tell: the types of a function's arguments.
    fn describe_function(&mut self) {
        let returns =
            |case: &&Case| case.call.as_ref().is_some_and(|call| call.expected != Some(Expected::Raises));
        let fullest = self.cases.iter().filter(returns).max_by_key(|case| (!case.hidden, case.input.len()));
        if let Some(case) = fullest {
            self.task.example = self.instance(case);
        }
        for language in Language::ALL {
            let of_driver = self.task.drivers.get(&language).map(|driver| self.filled(&driver.signature));
            let signature = of_driver.or_else(|| Some(self.signature(language)?.summary(language)));
            self.task.signatures.extend(signature.map(|signature| (language, signature)));
        }
    }

    /// Each case in a folder's `fixtures/`, and whether it has its expected output.
    fn fixtures(&self, folder: &Folder, is_builtin: bool) -> Result<BTreeMap<String, (Case, bool)>> {
        let shown = |path: &str| self.path.as_deref().unwrap_or("".as_ref()).join(path).display().to_string();
        let mut cases = BTreeMap::new();
        if let Some(bytes) = folder.get(CASES_FILE) {
            cases = self.function_cases(bytes).with_context(|| shown(CASES_FILE))?;
            // A built-in's answers are those of its own reference.
            let is_outdated = is_builtin && self.layers.instructors().contains_key("reference");
            cases.values_mut().for_each(|(_, is_answered)| *is_answered &= !is_outdated);
        }
        for (path, bytes) in folder.all() {
            let Some((stem, name)) = fixture(path) else { continue };
            let read = || -> Result<Case> {
                let input = read_input(bytes)?;
                match self.puzzle().filter(|_| is_builtin) {
                    Some(puzzle) => self.case(name, puzzle.adapt(&input)),
                    None => self.case(name, self.normalize(&input)?),
                }
            };
            let mut case = read().with_context(|| shown(path))?;
            case.hidden = path.to_lowercase().starts_with("fixtures/hidden/");
            // A built-in's `.out` is for its own settings and its own reference.
            let is_current =
                !is_builtin || (self.kind.is_none() && !self.layers.instructors().contains_key("reference"));
            let saved = ["out", "ans"]
                .iter()
                .find_map(|ending| folder.get(&format!("{stem}.{ending}")))
                .filter(|_| is_current);
            if let Some(saved) = saved {
                self.answer(&mut case, text::decode(saved));
            }
            let answered = saved.is_some() || self.compiled_reference().is_some();
            if !answered && self.programs.reference.is_none() && self.compare != Compare::Rules {
                bail!(
                    "{} has no expected output. Write {name}.out beside it, or name a solution with reference = \"FILE\"",
                    shown(path)
                );
            }
            if cases.insert(name.to_owned(), (case, answered)).is_some() {
                bail!("{}: another fixture is also called `{name}`. Rename one of them", shown(path));
            }
        }
        Ok(cases)
    }

    /// Applies `[cases]` and `[groups]`.
    fn arrange(&self, mut cases: Vec<Case>) -> Result<Vec<Case>> {
        let names: Vec<String> = cases.iter().map(|case| case.name.clone()).collect();
        let known = |key: &[&str], pattern: &str| match names.iter().any(|name| fits(pattern, name)) {
            true => Ok(()),
            false => Err(self.layers.complain(key, &text::unknown("case", pattern, &names))),
        };
        let weight = |key: &[&str], weight: Option<f64>| match weight {
            Some(weight) if !(0.0..=1e6).contains(&weight) => {
                Err(self.layers.complain(key, "a weight is a number from 0 to 1000000"))
            }
            _ => Ok(weight),
        };
        // Patterns first, so that a case's own name has the last word.
        let mut single: Vec<_> = self.settings.cases.iter().collect();
        single.sort_by_key(|(pattern, _)| !pattern.contains('*'));
        let mut dropped = BTreeMap::new();
        for (pattern, settings) in single {
            known(&["cases", pattern], pattern)?;
            for case in cases.iter_mut().filter(|case| fits(pattern, &case.name)) {
                case.weight = weight(&["cases", pattern, "weight"], settings.weight)?.unwrap_or(case.weight);
                case.hidden = settings.hidden.unwrap_or(case.hidden);
                dropped.extend(settings.drop.map(|drop| (case.name.clone(), drop)));
            }
        }
        cases.retain(|case| dropped.get(&case.name) != Some(&true));
        for (name, group) in &self.settings.groups {
            let key = ["groups", name, "cases"];
            group.cases.0.iter().try_for_each(|pattern| known(&key, pattern))?;
            let members: Vec<&mut Case> = cases
                .iter_mut()
                .filter(|case| group.cases.0.iter().any(|pattern| fits(pattern, &case.name)))
                .collect();
            let total: f64 = members.iter().map(|case| case.weight).sum();
            let share = weight(&["groups", name, "weight"], group.weight)?
                .filter(|_| total > 0.0)
                .map_or(1.0, |weight| weight / total);
            for case in members {
                if let Some(other) = case.group.replace(name.clone()) {
                    return Err(self.layers.complain(
                        &key,
                        &format!(
                            "`{}` is already in the group `{other}`. A case can be in one group only",
                            case.name
                        ),
                    ));
                }
                case.weight *= share;
            }
        }
        if cases.iter().all(|case| case.weight == 0.0) {
            return Err(self.layers.complain(&["builtin_cases"], "the exercise has no case that counts. Put an input in its fixtures folder, such as fixtures/small.in, or list a function's calls in cases.json"));
        }
        Ok(cases)
    }
}

/// A buffer that refuses to grow past its size.
struct Bounded(Vec<u8>, usize);

impl std::io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if self.0.len() + bytes.len() > self.1 {
            return Err(std::io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_star_stands_for_any_text() {
        assert!(super::fits("hampton*", "hampton") && super::fits("*-é*s", "3-édisks"));
        assert!(!super::fits("hampton", "hampton-reversed") && !super::fits("a*b", "abc"));
    }
}
