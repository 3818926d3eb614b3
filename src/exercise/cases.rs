//! An exercise's list of cases: its fixtures and the generated ones, in order.

use std::collections::BTreeMap;

use anyhow::Result;

use super::Exercise;
use crate::model::{Case, Expected, Language};
use crate::puzzle::{Promises, Puzzle, SeededRng};

/// Fixed, so that a student's generated cases are the instructor's.
const DEFAULT_SEED: &str = "gradewright";

/// The one group of an exercise that is all or nothing as a whole.
const EVERYTHING: &str = "all cases";

/// A seed, and the cases that come from it.
pub struct Seeding {
    pub seed: String,
    prefix: &'static str,
    hidden: bool,
    /// How many cases to make, if not as many as usual.
    pub count: Option<usize>,
}

impl Seeding {
    /// A puzzle makes a few inputs at a time. One comes twice only if there are too few to choose from.
    fn inputs(&self, puzzle: &dyn Puzzle) -> Vec<String> {
        let mut rng = SeededRng::new(&self.seed);
        let mut inputs = puzzle.generate(&mut rng);
        let count = self.count.unwrap_or(inputs.len());
        for round in 0.. {
            if inputs.len() >= count {
                break;
            }
            let mut more = puzzle.generate(&mut rng);
            more.retain(|input| round > count || !inputs.contains(input));
            inputs.append(&mut more);
        }
        inputs.truncate(count);
        inputs
    }
}

impl Exercise {
    pub fn has_seed(&self) -> bool {
        self.seedings().iter().any(|seeding| seeding.hidden)
    }

    /// A measure of what a case takes the reference: its steps, or else how much it reads and prints.
    pub fn work(&self, case: &Case) -> usize {
        let steps = self.puzzle().and_then(|puzzle| puzzle.search_steps(&case.input));
        steps.unwrap_or(case.input.len() + case.expected.len())
    }

    /// `--seed` replaces the fixed seed; the `seed` setting adds to it.
    pub fn seedings(&self) -> Vec<Seeding> {
        let usual = match &self.seed {
            Some(seed) => {
                let hidden = seed != DEFAULT_SEED;
                let count = self.settings.hidden_cases.filter(|_| hidden && self.settings.seed.is_none());
                Some(Seeding { seed: seed.clone(), prefix: "random", hidden, count })
            }
            None => (self.settings.builtin_cases != Some(false)).then(|| Seeding {
                seed: DEFAULT_SEED.to_owned(),
                prefix: "random",
                hidden: false,
                count: None,
            }),
        };
        let secret = self.settings.seed.iter().map(|seed| Seeding {
            seed: format!("secret {seed}"),
            prefix: "secret",
            hidden: true,
            count: self.settings.hidden_cases,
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
            let inputs: Vec<&str> =
                cases.values().map(|(case, _): &(Case, bool)| case.input.as_str()).collect();
            let promised = self.puzzle().filter(|puzzle| *puzzle.promises() != Promises::NONE);
            for (number, input) in
                (1..).zip(promised.map(|puzzle| puzzle.top_up(&inputs)).unwrap_or_default())
            {
                let name = format!("extra-{number}");
                cases.insert(name.clone(), (self.case(&name, input)?, self.compiled_reference().is_some()));
            }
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
        let generate = |seeding: &Seeding| self.puzzle().map(|it| seeding.inputs(it)).unwrap_or_default();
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
            let signature = of_driver.or_else(|| Some(self.signature(language)?.summary(language, "")));
            self.task.signatures.extend(signature.map(|signature| (language, signature)));
        }
    }
}
